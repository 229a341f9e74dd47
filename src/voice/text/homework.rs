//! Homework in plain text.

use super::{Writer, way_back};
use crate::drill::{Activity, Learning};
use crate::homework::{EntryNumber, Seat};
use crate::school::WorkKind;
use crate::session::HomeworkEvent;
use crate::text::counted;

/// Writes the lines that tell of `event`, after which the player has this `seat`.
pub fn write(event: &HomeworkEvent, seat: Option<&Seat>, out: &mut Writer) {
    let Some(seat) = seat else {
        return out
            .text(match event {
                HomeworkEvent::Closed => "You have deleted the homework.",
                HomeworkEvent::Gone => "You no longer have a place in that homework.",
                _ => "You have left the homework, and your place in it is kept.",
            })
            .line(" Here is a puzzle of your own.");
    };
    match event {
        HomeworkEvent::Opened => {
            if seat.needs_cards {
                out.line("Your homework is open. Pupils show their cards, and type /work.");
            } else {
                out.line("Your homework is open. Pupils connect and type:");
                out.say(format_args!("/join {}", seat.code));
            }
            out.line("Off the projector, type /resume and keep the line that it shows. It brings you back.");
            out.line("Type /add for each word, /set for the title and the due date, and /report for the marks.");
        }
        HomeworkEvent::Joined if seat.token.is_card() => {
            standing(seat, out);
            if seat.pupil().is_some_and(|pupil| !pupil.drill.has_worked()) {
                out.line("Type /start for each word.");
                offer_learning(seat, out);
            }
        }
        HomeworkEvent::Joined => {
            standing(seat, out);
            way_back(seat.token, out);
            out.line("Type /name NAME to tell your teacher who you are, and /start for each word.");
            offer_learning(seat, out);
        }
        HomeworkEvent::Resumed => {
            match seat.pupil().and_then(|pupil| pupil.name.as_ref()) {
                Some(name) => out.say(format_args!("Welcome back, {name}.")),
                None if seat.is_teacher() => out.line("Welcome back."),
                None => out.line("Welcome back. Type /name NAME to tell your teacher who you are."),
            }
            standing(seat, out);
        }
        // Its board tells it all.
        HomeworkEvent::Uncovered => {}
        HomeworkEvent::Taken => {
            out.line("Your answer is in.");
            progress(seat, out);
        }
        HomeworkEvent::TestEnded => {
            out.line("The test has ended, and its pupils can see their marks.");
            out.line(
                "Type /report for all of them, or /set opens now to open it again for the absent.",
            );
        }
        HomeworkEvent::Finished(_) if seat.hides_marks() => progress(seat, out),
        HomeworkEvent::Finished(words) if seat.is_in_test() => marked(seat, words, out),
        HomeworkEvent::Finished(words) => finished(seat, words, out),
        HomeworkEvent::Words(entries) => {
            out.say(format_args!(
                "The homework has {}.",
                counted(entries.len(), "word", "words")
            ));
            for entry in entries {
                let bar = if entry.clue.is_empty() { "" } else { "|" };
                let [clue, answer] =
                    [&entry.clue, &entry.answer].map(|part| part.replace('|', "\\|"));
                out.say(format_args!("{}. {clue}{bar}{answer}", entry.number));
                for spelling in &entry.accepted {
                    out.say(format_args!("  Also right: {spelling}"));
                }
            }
        }
        HomeworkEvent::Replaced {
            number,
            is_correction: true,
        } => out.say(format_args!(
            "You have corrected word {number}. It keeps its marks."
        )),
        HomeworkEvent::Replaced { number, .. } => out.say(format_args!(
            "Word {number} is another word now, so every pupil is asked it."
        )),
        HomeworkEvent::Accepted(number) => out.say(format_args!(
            "That is now right for word {number}. Its attempts are marked again."
        )),
        HomeworkEvent::Rejected(number) => out.say(format_args!(
            "That is no longer accepted for word {number}. Its attempts are marked again."
        )),
        HomeworkEvent::Removed(number) => out.say(format_args!("You have removed word {number}.")),
        HomeworkEvent::Restored(number) => {
            out.say(format_args!("You have put back word {number}."))
        }
        HomeworkEvent::Kicked(name) => out.say(format_args!(
            "You have removed {name}. The homework is locked until you type /set lock off."
        )),
        _ => standing(seat, out),
    }
}

/// Tells the teacher the `number` of a word that they have added, perhaps for the second time.
pub fn added(number: EntryNumber, is_repeat: bool, out: &mut Writer) {
    let result = if is_repeat {
        "That was there already"
    } else {
        "Added"
    };
    out.say(format_args!("{result}, as word {number}."));
}

/// Tells a pupil of the learning step, if there is one.
fn offer_learning(seat: &Seat, out: &mut Writer) {
    if seat.has_learning {
        out.line("To learn the words first, type /learn. To play with them, type /game hangman.");
    }
}

/// Shows a `word` that is to be learnt, from this `seat`.
pub fn look(word: &str, seat: &Seat, out: &mut Writer) {
    let position = seat.position.unwrap_or_default();
    out.say(format_args!(
        "Word {position} of {}. Look at it, and say it: {word}",
        seat.words
    ));
    out.line("Then hide it with your hand, type /cover, and write it.");
}

/// Tells a pupil what they can do now that a word is over, which they `have_missed` or have not.
pub fn after_word(seat: &Seat, have_missed: bool, out: &mut Writer) {
    if have_missed && (seat.copies || seat.activity() == Activity::Write) {
        out.line("To write it again, hide it with your hand and type /cover.");
    }
    match seat.activity() {
        Activity::Game => out.line(
            "That was for no mark. Type /game and its name for another, or /start to practise.",
        ),
        Activity::Write if seat.has_learning && !have_missed => {
            out.line("Type /learn for the next word to learn, or /start to practise.")
        }
        Activity::Write if have_missed => out.line("Or type /start to practise."),
        _ => progress(seat, out),
    }
}

/// Tells a pupil who has finished a word how far they have got.
fn progress(seat: &Seat, out: &mut Writer) {
    if seat.is_in_test() {
        return progress_in_test(seat, out);
    }
    let next = if seat.progress.left > 0 {
        "the next word"
    } else {
        "how you did"
    };
    out.say(format_args!(
        "You have learned {} of {}. Type /start for {next}.",
        seat.progress.learned, seat.words
    ));
}

/// As `progress`, with nothing that tells right from wrong.
fn progress_in_test(seat: &Seat, out: &mut Writer) {
    if seat.has_ended {
        out.line("The test has ended. Type /start for your marks.");
    } else if seat.progress.left == 0 {
        out.line("You have done every word. When your teacher has ended the test, type /start for your marks.");
    } else {
        let left = counted(seat.progress.left, "word", "words");
        out.say(format_args!(
            "You have {left} left. Type /start for the next."
        ));
    }
}

/// Names the homework, and says how it stands for whoever has this `seat`.
fn standing(seat: &Seat, out: &mut Writer) {
    let title = seat
        .title
        .as_ref()
        .map(|title| format!(", {title},"))
        .unwrap_or_default();
    let words = counted(seat.words, "word", "words");
    let kind = if seat.is_in_test() {
        "test"
    } else {
        "homework"
    };
    if seat.kind == WorkKind::Review {
        out.say(format_args!(
            "This review has {words} that you have met before. It is no mark."
        ));
    } else {
        out.say(format_args!(
            "This {kind}{title} has {words}, and is due at {}.",
            seat.due
        ));
    }
    match seat.pupil() {
        None if seat.needs_cards => {}
        None => out.say(format_args!("Pupils can type: /join {}", seat.code)),
        Some(pupil) if pupil.drill.has_worked() => progress(seat, out),
        Some(_) => {}
    }
}

/// Tells a pupil their marks for these `words` of a test.
fn marked(seat: &Seat, words: &[Learning], out: &mut Writer) {
    out.say(format_args!(
        "You spelt {} of {} right.",
        seat.progress.first_try, seat.words
    ));
    for word in words.iter().filter(|word| !word.first.is_right) {
        let typed = word
            .first
            .typed()
            .map(|typed| format!(", which you spelt {typed}"));
        out.say(format_args!(
            "Still to practise: {}{}",
            word.puzzle,
            typed.unwrap_or_default()
        ));
    }
}

/// Tells a pupil what they have learned of these `words`.
fn finished(seat: &Seat, words: &[Learning], out: &mut Writer) {
    let (progress, all) = (seat.progress, counted(seat.words, "word", "words"));
    out.say(format_args!(
        "You have finished. Of {all}, you got {} right at once, and have learned {}.",
        progress.first_try, progress.learned
    ));
    for word in words.iter().filter(|word| !word.first.is_right) {
        out.text(if word.is_learned {
            "Now learned: "
        } else {
            "Still to practise: "
        })
        .line(&word.puzzle);
    }
}
