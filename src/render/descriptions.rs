//! What a teacher is told of an entry's caveats, a setting's values and the server's lists.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::game::{Caveat, Misses};
use crate::rules::{Setting, Settings};
use crate::words::Library;

/// What a teacher is told of an entry about which there is this `caveat`.
pub fn caveat(caveat: Caveat) -> &'static str {
    match caveat {
        Caveat::NoClue => {
            "It has no clue, so it must be heard or shown, and it may sound like another word."
        }
        Caveat::ClueIsWord => {
            "Too little is left of its clue once the word is blanked, so it must be heard or shown."
        }
        Caveat::TellingClue => {
            "Its clue has something like the word, which may give the spelling away."
        }
        Caveat::SharedClue => {
            "Another word has the same clue. If either is right, write both as one: big; large."
        }
        Caveat::Commas => {
            "All of it must be typed. If each part is right alone, put semicolons for the commas."
        }
    }
}

/// The values that `setting` takes.
pub fn values_of(setting: Setting) -> String {
    match setting {
        Setting::Mode => "race, turns".into(),
        Setting::Host => "plays, watches".into(),
        Setting::Time => span(Settings::SECONDS) + " seconds, off",
        Setting::Misses => span(Misses::LIMITS) + ", off, game",
        Setting::Rounds => span(Settings::ROUNDS) + ", off",
        Setting::Teams => span(Settings::TEAMS) + ", off",
        Setting::Pause => span(Settings::PAUSES) + " seconds, off",
        Setting::Order => "random, listed, a number that seeds the shuffle".into(),
        Setting::Names => "shown, hidden".into(),
        Setting::Standings => "all, top, none".into(),
        Setting::Ties => "first, shared".into(),
        Setting::Lock | Setting::Spell | Setting::Learn => "on, off".into(),
        Setting::Rescue => "hangman, copy".into(),
        Setting::Speech => "a language such as en-GB, off".into(),
        Setting::Due => "an instant such as 2030-01-31T15:00:00Z".into(),
        Setting::Kind => "practice, test".into(),
        Setting::Opens => "an instant, now, off".into(),
        Setting::Accents => "loose, strict, the letters to keep apart".into(),
        Setting::Capitals => "auto, on, off".into(),
        Setting::Title => format!("up to {} characters, off", Settings::MAX_TITLE_LEN),
    }
}

/// `range` in words.
fn span(range: RangeInclusive<impl Display>) -> String {
    format!("{} to {}", range.start(), range.end())
}

/// The line that names every list.
pub fn list_names(library: &Library) -> String {
    let names: Vec<_> = library.lists().iter().map(|list| list.name()).collect();
    format!("Word lists: {}", names.join(", "))
}
