//! Messages as JSON, one object a line. `protocol.md` defines the fields.

mod happening;
mod report;
mod room;

use serde::Serialize;

use self::happening::Happening;
use super::{Kind, LINE_END, text};
use crate::game::{Board, Outcome, Square};
use crate::session::{Message, Prompt};
use crate::words::glyphs;

/// One line of output: what happened, the whole visible state, and what is expected next.
#[derive(Serialize)]
struct Object<'a> {
    r#type: Kind,
    #[serde(flatten)]
    happening: Happening<'a>,
    game: Option<&'static str>,
    in_room: bool,
    list: Option<&'a str>,
    clue: Option<&'a str>,
    mask: Option<Vec<Option<&'a str>>>,
    guesses: Option<Vec<&'a str>>,
    missed: Option<Vec<&'a str>>,
    alphabet: Option<&'a str>,
    available: Option<Vec<&'a str>>,
    scripts: Option<Vec<&'static str>>,
    tries: Option<u32>,
    misses: Option<u32>,
    misses_left: Option<u32>,
    outcome: Option<&'static str>,
    answer: Option<&'a str>,
    daily: Option<String>,
    share: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    turn: Option<u64>,
    expect: &'static str,
}

/// Appends one object.
pub fn tell(kind: Kind, Message { event, view }: &Message, output: &mut Vec<u8>) {
    let board = view.board.as_deref();
    let object = Object {
        r#type: kind,
        happening: Happening::of(event, view),
        game: (board.is_some() || view.prompt == Prompt::List).then_some(view.game.rules().name),
        in_room: view.in_room,
        list: board.map(|board| board.list().name()),
        clue: board.and_then(Board::clue),
        mask: board.map(|board| board.squares().map(Square::shown).collect()),
        guesses: board.map(|board| board.guesses().collect()),
        missed: board.map(|board| board.missed().collect()),
        alphabet: board.map(|board| board.alphabet().spelling()),
        available: board.map(|board| board.available_runs().flat_map(glyphs).collect()),
        scripts: board.map(|board| board.alphabet().unlisted().collect()),
        tries: board.map(Board::tries),
        misses: board.map(Board::misses),
        misses_left: board.and_then(Board::misses_left),
        outcome: board.and_then(Board::outcome).map(Outcome::name),
        answer: board.and_then(Board::answer),
        daily: view.day.map(|day| day.to_string()),
        share: view.daily_result.as_deref().map(text::result_to_share),
        turn: view.turn.as_ref().map(|turn| turn.number),
        expect: match view.prompt {
            Prompt::Game => "game",
            Prompt::List => "list",
            Prompt::Guess => "guess",
            Prompt::PlayAgain => "play_again",
            Prompt::Waiting => "wait",
            Prompt::Closed => "nothing",
        },
    };
    // Strings and numbers always serialize, and writing to memory cannot fail.
    let _ = serde_json::to_writer(&mut *output, &object);
    output.extend_from_slice(LINE_END.as_bytes());
}
