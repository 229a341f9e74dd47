//! The reading of stored homework: its assignment, its register and its pupils.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::homework::{self, Assignment, Pupil, Register};
use crate::hub::records::encode;
use crate::room::Denial;
use crate::school::Date;
use crate::session::{Event, Message, Prompt, View};
use crate::voice::{self, Format, MessageKind};

const TODAY: Date = Date(1_800_000_000);

/// Checks that the records in `bytes` are refused, or give homework that can be played, corrected,
/// reported on and stored again. Returns whether they were taken.
pub fn stored_homework(bytes: &[u8]) -> bool {
    let Some((mut assignment, mut register, mut pupils)) = read(bytes) else {
        return false;
    };
    for correction in ["owl", "hibou/chouette"] {
        for pupil in &mut pupils {
            pupil.catch_up(&assignment);
            let _ = register.begin_work(pupil.number);
            work(pupil, &assignment);
            store_again(pupil);
        }
        for as_csv in [false, true] {
            let report = homework::report(&assignment, &pupils).into();
            tell(Event::Report { report, as_csv }, View::default());
        }
        if let Some(first) = assignment.entries().first().map(|entry| entry.number) {
            assignment.replace(first, correction, "").unwrap();
        }
        let _ = assignment
            .add("cat", correction)
            .map(|(number, _)| assignment.remove(number));
        let _ = register
            .new_number()
            .map(|number| register.add_waiting(number));
        let values = assignment.values();
        tell(
            Event::Settings {
                values,
                changed: None,
            },
            View::default(),
        );
    }
    store_again(&assignment);
    store_again(&register);
    true
}

/// The records in `bytes`, unless one does not decode.
fn read(bytes: &[u8]) -> Option<(Assignment, Register, Vec<Pupil>)> {
    let mut records = super::records_in(bytes);
    Some((
        rmp_serde::from_slice(records.next()?).ok()?,
        rmp_serde::from_slice(records.next()?).ok()?,
        records
            .map(|record| rmp_serde::from_slice(record).ok())
            .collect::<Option<_>>()?,
    ))
}

/// Has `pupil` try every kind of move on two words, and be shown each result.
fn work(pupil: &mut Pupil, assignment: &Assignment) {
    for typed in ["owl", "e", "hint", "give up", "friend", "give up"] {
        let _ = pupil.start(assignment, TODAY);
        let guessed = |verdict| Event::Guessed { typed, verdict };
        let event = pupil.play(TODAY, |board| match typed {
            "hint" => board
                .hint()
                .map(|letter| Event::Hinted { letter })
                .map_err(Denial::NoHint),
            "give up" => Ok(guessed(board.give_up())),
            _ => board.guess(typed).map(guessed).map_err(Denial::Slip),
        });
        let view = View {
            prompt: Prompt::Guess,
            board: pupil.board().cloned(),
            ..View::default()
        };
        tell(event.unwrap_or(Event::Dealt), view);
    }
    assert!(pupil.learning(assignment).len() >= pupil.progress(assignment).learned);
}

/// Checks that both voices make text of `event`.
fn tell(event: Event, view: View) {
    let (message, mut output) = (Message { event, view }, Vec::new());
    for format in [Format::Text, Format::Json] {
        voice::tell(format, MessageKind::Reply, &message, &mut output);
    }
    assert!(str::from_utf8(&output).is_ok());
}

/// Checks that the record of `value` can be read.
fn store_again<T: Serialize + DeserializeOwned>(value: &T) {
    rmp_serde::from_slice::<T>(&encode(value)).unwrap();
}

#[test]
fn no_number_in_stored_homework_is_too_large_or_too_small() {
    super::try_extreme_numbers("stored_homework", stored_homework);
}
