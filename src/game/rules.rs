//! How the games differ.

/// Everything that sets a game apart, other than its wording.
#[derive(Debug)]
pub struct Rules {
    /// The miss that loses the round, if any does.
    pub lives: Option<u32>,
    /// Whether every round has a clue: the entry's, or else its list's name.
    pub gives_clue: bool,
    /// Whether `*` gives up.
    pub may_give_up: bool,
    /// Whether the game opens by asking which list to play.
    pub asks_for_list: bool,
    /// The list that the game is played on unless the player chooses another.
    pub usual_list: &'static str,
}

pub const HIDDEN: Rules = Rules {
    lives: None,
    gives_clue: false,
    may_give_up: true,
    asks_for_list: true,
    usual_list: "hiddenWords.txt",
};

pub const HANGMAN: Rules = Rules {
    lives: None,
    gives_clue: true,
    may_give_up: false,
    asks_for_list: false,
    usual_list: "puzzles.txt",
};

pub const LETTERBOX: Rules = Rules {
    lives: Some(7),
    gives_clue: false,
    may_give_up: false,
    asks_for_list: false,
    usual_list: "words.txt",
};
