//! The games on offer: each is a rule value and a voice under a name.

use std::sync::Arc;

use crate::game::{Rules, rules};
use crate::voice::{self, Voice};
use crate::words::{Library, WordList};

/// One entry of the menu.
pub struct Game {
    /// What `--game`, `/game` and JSON call it.
    pub name: &'static str,
    pub title: &'static str,
    pub blurb: &'static str,
    pub rules: &'static Rules,
    pub voice: &'static dyn Voice,
}

/// The menu. Challenge codes hold a game's number, so a new game goes at the end.
pub static GAMES: &[Game] = &[
    Game {
        name: "hidden",
        title: "Hidden Word",
        blurb: "find the word in as few tries as you can",
        rules: &rules::HIDDEN,
        voice: &voice::hidden::Hidden,
    },
    Game {
        name: "hangman",
        title: "Hangman",
        blurb: "solve a phrase from its clue",
        rules: &rules::HANGMAN,
        voice: &voice::hangman::Hangman,
    },
    Game {
        name: "letterbox",
        title: "Letterbox",
        blurb: "find the word before your seventh miss",
        rules: &rules::LETTERBOX,
        voice: &voice::letterbox::Letterbox,
    },
];

impl Game {
    /// Hangman, which `/daily` and `/room` play for someone who has not chosen.
    pub fn fallback() -> &'static Self {
        &GAMES[1]
    }

    /// The game that a player means by `typed`: its number, name or title.
    pub fn named(typed: &str) -> Option<&'static Self> {
        let squeezed = |text: &str| text.replace([' ', '-', '.'], "").to_lowercase();
        let typed = squeezed(typed);
        GAMES.iter().find(|game| {
            typed == game.name
                || typed == squeezed(game.title)
                || typed == game.number().to_string()
        })
    }

    /// The game with this number on the menu.
    pub fn numbered(number: u64) -> Option<&'static Self> {
        GAMES.iter().find(|game| game.number() == number)
    }

    /// The game's number on the menu, from 1.
    pub fn number(&self) -> u64 {
        GAMES
            .iter()
            .take_while(|game| game.name != self.name)
            .count() as u64
            + 1
    }

    /// The list to play: `chosen`, if `library` still has it, else the game's default.
    pub fn list<'a>(
        &self,
        library: &'a Library,
        chosen: Option<&Arc<WordList>>,
    ) -> &'a Arc<WordList> {
        chosen
            .and_then(|list| library.current(list.info()))
            .unwrap_or_else(|| library.default_list(self.rules.usual_list, self.rules.gives_clue))
    }
}
