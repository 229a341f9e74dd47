//! The games, and how they differ.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::words::{Library, ListInfo, Puzzle, WordList};

/// One of the games. Challenge codes hold its number, so a new one goes at the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Game {
    Hidden = 1,
    /// What `/daily` and `/room` play for someone who has not chosen.
    #[default]
    Hangman,
    Letterbox,
}

/// Everything that sets a game apart, other than its wording.
pub struct Rules {
    /// What `--game`, `/game` and JSON call it.
    pub name: &'static str,
    pub title: &'static str,
    /// How many misses lose the round, if any number does.
    pub lives: Option<u8>,
    /// Whether every round has a clue: the entry's, or else its list's name.
    pub gives_clue: bool,
    /// Whether `*` gives up.
    pub may_give_up: bool,
    /// Whether the game opens by asking which list to play.
    pub asks_for_list: bool,
    /// The list that the game is played on unless the player chooses another.
    default_list: &'static str,
}

impl Game {
    /// The menu.
    pub const ALL: [Self; 3] = [Self::Hidden, Self::Hangman, Self::Letterbox];

    /// What sets this game apart.
    pub fn rules(self) -> &'static Rules {
        match self {
            Self::Hidden => &Rules {
                name: "hidden",
                title: "Hidden Word",
                lives: None,
                gives_clue: false,
                may_give_up: true,
                asks_for_list: true,
                default_list: "hiddenWords.txt",
            },
            Self::Hangman => &Rules {
                name: "hangman",
                title: "Hangman",
                lives: None,
                gives_clue: true,
                may_give_up: false,
                asks_for_list: false,
                default_list: "puzzles.txt",
            },
            Self::Letterbox => &Rules {
                name: "letterbox",
                title: "Letterbox",
                lives: Some(7),
                gives_clue: false,
                may_give_up: false,
                asks_for_list: false,
                default_list: "words.txt",
            },
        }
    }

    /// The game that a player means by `typed`: its number, name or title.
    pub fn from_name(typed: &str) -> Option<Self> {
        let squeezed = |text: &str| text.replace([' ', '-', '.'], "").to_lowercase();
        let typed = squeezed(typed);
        Self::ALL.into_iter().find(|game| {
            let Rules { name, title, .. } = game.rules();
            typed == *name || typed == squeezed(title) || typed == game.number().to_string()
        })
    }

    /// The game with this number on the menu.
    pub fn numbered(number: u128) -> Option<Self> {
        Self::ALL.into_iter().find(|game| game.number() == number)
    }

    /// The game's number on the menu, from 1.
    pub fn number(self) -> u128 {
        self as u128
    }

    /// The clue of `puzzle`, if this game gives clues or someone typed it along with the puzzle.
    pub(super) fn clue_of(self, puzzle: &Puzzle) -> Option<&str> {
        puzzle
            .clue()
            .filter(|_| self.rules().gives_clue || puzzle.is_typed())
    }

    /// The list to play: `chosen`, if `library` still has it, else the game's default.
    pub fn list<'a>(self, library: &'a Library, chosen: Option<&ListInfo>) -> &'a Arc<WordList> {
        let Rules {
            default_list,
            gives_clue,
            ..
        } = *self.rules();
        chosen
            .and_then(|list| library.current(list))
            .unwrap_or_else(|| library.default_list(default_list, gives_clue))
    }
}
