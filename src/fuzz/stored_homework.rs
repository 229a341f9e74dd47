//! The conversion of homework that was stored as records: its assignment, its register and its pupils.

use std::sync::Arc;

use super::stage;
use crate::game::Step;
use crate::homework::{Action, Done, Homework, PupilAction, Request, Response, TeacherAction};
use crate::render::{self, Format, MessageKind};
use crate::rules::Setting;
use crate::school::{Date, ReportForm};
use crate::session::{Event, Message, Prompt, View};
use crate::store::upgrade::Converted;

/// Checks that the records in `bytes` are refused, or give homework that can be played, corrected and
/// reported on. Returns whether they were taken.
pub fn stored_homework(bytes: &[u8]) -> bool {
    let Some(Converted::Homework(mut homework, _)) = stage::convert(0.., bytes) else {
        return false;
    };
    let step = Step::default();
    apply(&mut homework, Request::Join { name: None, step });
    let first = homework
        .assignment
        .items
        .first()
        .map_or(1, |item| item.number);
    for action in script(first) {
        for token in homework.tokens.keys().copied().collect::<Vec<_>>() {
            if let Some(snapshot) = apply(&mut homework, Request::Resume(token)).snapshot {
                tell(apply(
                    &mut homework,
                    Request::Act(snapshot.into(), action.clone()),
                ));
            }
        }
    }
    true
}

/// What everyone tries, in homework whose `first` word has this number.
fn script(first: u32) -> Vec<Action> {
    use PupilAction::{GiveUp, Guess, Hint, Start};
    use TeacherAction::{Accept, Add, Admit, Kick, Remove, Replace, Report, Set};
    let moves = [
        Start,
        Guess("owl".into()),
        Guess("e".into()),
        Hint,
        GiveUp,
        Start,
    ];
    let moves = moves.map(|action| Action::Pupil { step: None, action });
    let edits = [
        Replace(first, "owl".into(), String::new()),
        Accept(first, "oul".into()),
        Set(Setting::Accents, "loose".into()),
        Add(0, "cat".into(), "hibou/chouette".into()),
        Remove(first),
        Kick("#2".into()),
        Admit(String::new()),
        Report(ReportForm::Plain),
    ];
    [&moves[..], &edits.map(Action::Teacher), &moves].concat()
}

/// The response of `homework` to `request`.
fn apply(homework: &mut Homework, request: Request) -> Response {
    homework.apply(&request, Date(1_800_000_000), &mut rand::rng())
}

/// Checks that both renderers can write the report or the board in `response`.
fn tell(response: Response) {
    let pupil = response
        .snapshot
        .as_ref()
        .and_then(|snapshot| snapshot.pupil());
    let view = View {
        prompt: Prompt::Guess,
        board: pupil.and_then(|pupil| pupil.drill.board().map(Arc::clone)),
        ..View::default()
    };
    let event = match response.result {
        Ok(Done::Report(report)) => {
            render::gradebook::csv(&report);
            Event::Report {
                report,
                form: ReportForm::Plain,
            }
        }
        _ => Event::Dealt,
    };
    let message = Message { event, view };
    let mut output = Vec::new();
    for format in [Format::Text, Format::Json] {
        render::write_message(format, MessageKind::Reply, &message, &mut output);
    }
    assert!(str::from_utf8(&output).is_ok());
}

#[test]
fn no_number_in_stored_homework_is_too_large_or_too_small() {
    super::try_extreme_numbers("stored_homework", stored_homework);
}
