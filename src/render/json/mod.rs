//! Messages as JSON, one object a line. `protocol.md` defines the fields.

mod events;
mod homework;
mod object;
mod report;
mod room;

use self::events::EventFields;
use self::object::{Keyword, Letters, Object};
use super::{LINE_END, MessageKind, text};
use crate::game::{Board, Outcome, Speech, Square};
use crate::school::{Report, ReportForm};
use crate::session::{Message, Prompt, View};

/// Appends one object: what happened, the whole visible state, and what is expected next.
pub fn write_message(kind: MessageKind, Message { event, view }: &Message, output: &mut Vec<u8>) {
    let kind = match kind {
        MessageKind::Reply => "reply",
        MessageKind::Notice => "notice",
    };
    let mut object = Object::open(output);
    object.field("type", Keyword(kind));
    object.fields_of(&EventFields::new(event, view));
    let has_game = view.board.is_some() || view.prompt == Prompt::List;
    object.field("game", has_game.then_some(Keyword(view.game.rules().name)));
    object.field("in_room", view.is_in_room());
    board_fields(view.board.as_deref(), &mut object);
    if let Some(board) = view.board.as_deref().filter(|board| board.is_spelt()) {
        spelling_fields(board, view, &mut object);
    }
    last_fields(view, &mut object);
    object.close();
    output.extend_from_slice(LINE_END.as_bytes());
}

/// A `report` in this `form`, with the fields that the reply to `/report` has for it.
pub fn report(report: &Report, form: ReportForm) -> Vec<u8> {
    serde_json::to_vec(&EventFields::of_report(report, form)).unwrap_or_default()
}

/// Writes what the player may see of their `board`, or a null for each part of it.
fn board_fields(board: Option<&Board>, object: &mut Object) {
    object.field("list", board.map(|board| board.list().name()));
    object.field("clue", board.and_then(Board::clue));
    object.array(
        "mask",
        board
            .filter(|board| !board.is_covered())
            .map(|board| board.squares().map(Square::shown)),
    );
    object.array("guesses", board.map(Board::guesses));
    object.array("missed", board.map(Board::missed));
    object.field("alphabet", board.map(|board| board.alphabet().spelling()));
    object.array(
        "available",
        board.map(|board| board.available_runs().map(Letters)),
    );
    object.array("scripts", board.map(|board| board.alphabet().unlisted()));
    object.field("tries", board.map(Board::tries));
    object.field("misses", board.map(Board::misses));
    object.field("misses_left", board.and_then(Board::misses_left));
    object.field("outcome", board.and_then(Board::outcome).map(Outcome::name));
    object.field("answer", board.and_then(Board::answer));
}

/// Writes what only a `board` that is spelt has, with what the player of `view` may hear of it.
fn spelling_fields(board: &Board, view: &View, object: &mut Object) {
    object.field("speech", board.speech().map(Speech::as_str));
    let dictation = view.dictation();
    object.field("say", dictation.as_ref().map(|dictation| &*dictation.word));
    if let Some(sentence) = dictation.and_then(|dictation| dictation.sentence) {
        object.field("sentence", &*sentence);
    }
    if view
        .homework
        .as_ref()
        .is_some_and(|snapshot| snapshot.recorded.is_some())
    {
        object.field("recording", true);
    }
    object.field("clueless", board.is_clueless());
    object.field("attempt", board.attempt().map(|attempt| &*attempt.text));
    object.field("spelt", board.attempt().map(|attempt| attempt.is_right));
}

/// Writes the daily puzzle's fields, those that only a room or homework has, and what is expected next.
fn last_fields(view: &View, object: &mut Object) {
    object.field("daily", view.day.map(|day| day.to_string()).as_deref());
    object.field(
        "share",
        view.daily_result
            .as_deref()
            .map(text::result_to_share)
            .as_deref(),
    );
    if let Some(board) = view.day.and(view.board.as_ref()) {
        object.field("progress", board.progress().as_deref());
    }
    if let Some(turn) = &view.turn {
        object.field("turn", turn.number);
        object.field("turn_name", turn.name.as_str());
    }
    if let Some(timing) = view.room {
        object.field("typed", view.is_typed);
        object.field("phase", Keyword(room::phase_name(timing.phase)));
        object.field("seconds_left", timing.seconds_left);
        object.field("counting", timing.is_counting_down);
        if view.is_unsaved {
            object.field("unsaved", true);
        }
        if timing.is_held {
            object.field("held", true);
        }
    }
    if let Some(teams) = &view.teams {
        object.fields_of(&room::TeamFields::from(&**teams));
    }
    if let Some(snapshot) = &view.homework {
        object.field("typed", view.is_typed);
        object.fields_of(&homework::Field::from(&**snapshot));
    }
    object.field("step", view.step);
    let expected = match view.prompt {
        Prompt::Game => "game",
        Prompt::List => "list",
        Prompt::Guess => "guess",
        Prompt::Spelling => "spelling",
        Prompt::PlayAgain => "play_again",
        Prompt::Waiting => "wait",
        Prompt::Closed => "nothing",
    };
    object.field("expect", Keyword(expected));
}
