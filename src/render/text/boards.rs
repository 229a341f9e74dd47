//! What every game says alike about a board, around its own wording.

use super::{Writer, homework, wording};
use crate::drill::Activity;
use crate::game::{Board, DailyResult, Outcome, Verdict};
use crate::room::Notice;
use crate::school::Team;
use crate::session::{Event, HomeworkEvent, View};
use crate::text::counted;

/// Says how the guess `typed` fared.
pub fn verdict(typed: &str, verdict: Verdict, view: &View, out: &mut Writer) {
    match (verdict, &view.board) {
        (Verdict::Letter(verdict), Some(board)) => {
            wording(view.game).verdict(typed, verdict, board, out)
        }
        (Verdict::RightSpelling, _) => out.line("That is spelt right."),
        (Verdict::WrongSpelling, Some(board)) if board.outcome().is_some() => out.line("Good try."),
        (Verdict::WrongSpelling, _) => {
            out.line("That is not how it is spelt. Find it letter by letter.")
        }
        (Verdict::WrongAnswer, _) => out.line("Sorry, that is not the answer."),
        (Verdict::RepeatedAnswer, _) if view.turn.is_some() => {
            out.line("That answer has just been tried.")
        }
        (Verdict::RepeatedAnswer, _) => out.line("You have just tried that answer."),
        _ => {}
    }
}

/// Shows the board as it is shown after `event`, and whose turn it is. Returns whether it did.
pub fn after(event: &Event, view: &View, out: &mut Writer) -> bool {
    let Some(board) = &view.board else {
        return false;
    };
    let wording = wording(view.game);
    let is_finished = board.outcome().is_some();
    match event {
        // These change nothing, and a screen reader would read the board all over again.
        Event::Refused(_) | Event::Pong => return false,
        Event::Notice(Notice::Finished(_)) if board.outcome() != Some(Outcome::Won) => {
            comparison(board, out);
            return false;
        }
        Event::Notice(Notice::Started(..)) if board.is_covered() => covered(board, view, out),
        Event::Notice(_) if board.is_covered() => return false,
        _ if board.is_covered() && !is_finished => covered(board, view, out),
        Event::Guessed {
            verdict: Verdict::WrongSpelling,
            ..
        } if is_finished => aftermath(board, view, out),
        Event::Dealt if is_finished => ending(board, view, out),
        Event::Dealt
        | Event::Homework(HomeworkEvent::Left | HomeworkEvent::Closed | HomeworkEvent::Gone)
        | Event::Started(..)
        | Event::Notice(Notice::Started(..))
        | Event::Left { .. }
        | Event::Removed(_) => opening(board, view, out),
        Event::Guessed { .. } if is_finished => ending(board, view, out),
        // Between rounds, a room's results tell how the last one ended.
        Event::Resumed { .. }
            if is_finished && view.is_in_room() && board.outcome() == Some(Outcome::OutOfTime) =>
        {
            return false;
        }
        Event::Resumed { .. } if is_finished => ending(board, view, out),
        Event::Homework(HomeworkEvent::Resumed) if is_finished => return false,
        Event::Resumed { .. } | Event::Joined { .. } | Event::Homework(HomeworkEvent::Resumed) => {
            if let Some(clue) = board.clue() {
                out.text("The clue is: ").line(clue);
            }
            wording.board(board, out);
        }
        Event::Notice(Notice::Moved(_)) if !is_finished => wording.board(board, out),
        Event::Notice(Notice::TurnPassed) => {}
        Event::Notice(_) => return false,
        _ if view.prompt.is_for_move() || view.turn.is_some() => wording.board(board, out),
        _ => return false,
    }
    turn(view, out);
    true
}

/// Says whose turn it is on a shared board.
fn turn(view: &View, out: &mut Writer) {
    let team = view.teams.as_ref().and_then(|teams| teams.turn);
    match (&view.turn, team.map(Team::name)) {
        (Some(_), _) if view.is_awaited => out.line("It is your turn."),
        (Some(turn), None) => out.line_fmt(format_args!("It is {}'s turn.", turn.name)),
        (Some(turn), Some(team)) => {
            out.line_fmt(format_args!("It is {}'s turn, for the {team}.", turn.name))
        }
        (None, Some(team)) => out.line_fmt(format_args!("It is the {team}' turn.")),
        (None, None) => {}
    }
}

/// Gives all that there is of a covered `board`: its clue, and in a test its number. A word that is to be learnt
/// is shown.
fn covered(board: &Board, view: &View, out: &mut Writer) {
    match view
        .homework
        .as_deref()
        .map(|snapshot| (snapshot, &snapshot.word_to_learn))
    {
        Some((snapshot, Some(word))) => return homework::look(word, snapshot, out),
        Some((snapshot, None)) if snapshot.activity() == Activity::Write => return,
        _ => {}
    }
    if let Some(snapshot) = view
        .homework
        .as_ref()
        .filter(|snapshot| snapshot.is_in_test())
        && let Some(position) = snapshot.position
    {
        out.line_fmt(format_args!(
            "Word {position} of {}. If you do not know it, type /pass.",
            snapshot.words
        ));
    }
    match board.clue().filter(|&clue| clue != board.list().name()) {
        Some(clue) => out.text("The clue is: ").line(clue),
        None => out.line("This word has no clue, so someone has to say it."),
    }
}

/// Puts a wrong attempt beside the right spelling, once the player may know that.
fn comparison(board: &Board, out: &mut Writer) {
    if let (Some(attempt), Some(answer), Some(position)) =
        (board.attempt(), board.answer(), board.first_difference())
    {
        out.text("You typed:   ").line(&attempt.text);
        out.text("It is spelt: ").line(answer);
        out.line_fmt(format_args!("They first differ at character {position}."));
    }
}

/// Introduces a new round.
fn opening(board: &Board, view: &View, out: &mut Writer) {
    if let Some(day) = view.day {
        out.line_fmt(format_args!(
            "The daily puzzle for {day}, from {}.",
            board.list().name()
        ));
    }
    if let Some(clue) = board.clue().filter(|_| !view.game.rules().gives_clue) {
        out.text("The clue is: ").line(clue);
    }
    wording(view.game).opening(board, out);
}

/// Tells how the round ended.
fn ending(board: &Board, view: &View, out: &mut Writer) {
    let cause = if board.outcome() == Some(Outcome::GaveUp) {
        "You gave up."
    } else {
        "You are out of guesses."
    };
    match board.answer() {
        Some(answer) if board.outcome() == Some(Outcome::Won) => {
            wording(view.game).victory(answer, board, out)
        }
        Some(answer) => out.text(cause).text(" The word was: ").line(answer),
        None => out
            .text(cause)
            .line(" The answer comes when the round ends."),
    }
    aftermath(board, view, out);
}

/// Tells what follows the end of a round.
fn aftermath(board: &Board, view: &View, out: &mut Writer) {
    comparison(board, out);
    if let Some(snapshot) = &view.homework {
        homework::after_word(
            snapshot,
            board.is_spelt() && board.outcome() != Some(Outcome::Won),
            out,
        );
    }
    if let Some(result) = &view.daily_result {
        out.line(&result_to_share(result));
    }
}

/// A daily result in one line that tells nothing of the answer, not even its length.
pub fn result_to_share(result: &DailyResult) -> String {
    let DailyResult {
        day, game, list, ..
    } = result;
    let solved = if result.is_solved {
        "solved"
    } else {
        "not solved"
    };
    let misses = misses_in_words(result.misses);
    let hints = counted(result.hints.into(), "hint", "hints");
    format!(
        "Daily {} {day} ({}): {solved}, {misses}, {hints}",
        game.rules().title,
        list.name()
    )
}

/// "1 miss" or "2 misses".
pub fn misses_in_words(misses: u32) -> String {
    counted(misses as usize, "miss", "misses")
}
