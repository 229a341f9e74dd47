//! Homework in plain text.

use super::{Writer, way_back};
use crate::drill::{Activity, Learning};
use crate::homework::{EntryNumber, HomeworkSnapshot};
use crate::school::WorkKind;
use crate::session::HomeworkEvent;
use crate::text::counted;

/// Writes the lines that tell of `event`, after which the player has this `snapshot`.
pub fn write(event: &HomeworkEvent, snapshot: Option<&HomeworkSnapshot>, out: &mut Writer) {
    let Some(snapshot) = snapshot else {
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
            if snapshot.needs_cards {
                out.line("Your homework is open. Pupils show their cards, and type /work.");
            } else {
                out.line("Your homework is open. Pupils connect and type:");
                out.line_fmt(format_args!("/join {}", snapshot.code));
            }
            out.line("Off the projector, type /resume and keep the line that it shows. It brings you back.");
            out.line("Type /add for each word, /set for the title and the due date, and /report for the marks.");
        }
        HomeworkEvent::Joined if snapshot.token.is_card() => {
            standing(snapshot, out);
            if snapshot
                .pupil()
                .is_some_and(|pupil| !pupil.drill.has_worked())
            {
                out.line("Type /start for each word.");
                offer_learning(snapshot, out);
            }
        }
        HomeworkEvent::Joined => {
            standing(snapshot, out);
            way_back(snapshot.token, out);
            out.line("Type /name NAME to tell your teacher who you are, and /start for each word.");
            offer_learning(snapshot, out);
        }
        HomeworkEvent::Resumed => {
            match snapshot.pupil().and_then(|pupil| pupil.name.as_ref()) {
                Some(name) => out.line_fmt(format_args!("Welcome back, {name}.")),
                None if snapshot.is_teacher() => out.line("Welcome back."),
                None => out.line("Welcome back. Type /name NAME to tell your teacher who you are."),
            }
            standing(snapshot, out);
        }
        // Its board tells it all.
        HomeworkEvent::Uncovered => {}
        HomeworkEvent::Taken => {
            out.line("Your answer is in.");
            progress(snapshot, out);
        }
        HomeworkEvent::TestEnded => {
            out.line("The test has ended, and its pupils can see their marks.");
            out.line(
                "Type /report for all of them, or /set opens now to open it again for the absent.",
            );
        }
        HomeworkEvent::Finished(_) if snapshot.hides_marks() => progress(snapshot, out),
        HomeworkEvent::Finished(words) if snapshot.is_in_test() => marked(snapshot, words, out),
        HomeworkEvent::Finished(words) => finished(snapshot, words, out),
        HomeworkEvent::Words(entries) => {
            out.line_fmt(format_args!(
                "The homework has {}.",
                counted(entries.len(), "word", "words")
            ));
            for entry in entries {
                let bar = if entry.clue.is_empty() { "" } else { "|" };
                let [clue, answer] =
                    [&entry.clue, &entry.answer].map(|part| part.replace('|', "\\|"));
                out.line_fmt(format_args!("{}. {clue}{bar}{answer}", entry.number));
                for spelling in &entry.accepted {
                    out.line_fmt(format_args!("  Also right: {spelling}"));
                }
            }
        }
        HomeworkEvent::Replaced {
            number,
            is_correction: true,
        } => out.line_fmt(format_args!(
            "You have corrected word {number}. It keeps its marks."
        )),
        HomeworkEvent::Replaced { number, .. } => out.line_fmt(format_args!(
            "Word {number} is another word now, so every pupil is asked it."
        )),
        HomeworkEvent::Accepted(number) => out.line_fmt(format_args!(
            "That is now right for word {number}. Its attempts are marked again."
        )),
        HomeworkEvent::Rejected(number) => out.line_fmt(format_args!(
            "That is no longer accepted for word {number}. Its attempts are marked again."
        )),
        HomeworkEvent::Removed(number) => {
            out.line_fmt(format_args!("You have removed word {number}."))
        }
        HomeworkEvent::Restored(number) => {
            out.line_fmt(format_args!("You have put back word {number}."))
        }
        HomeworkEvent::Kicked(name) => out.line_fmt(format_args!(
            "You have removed {name}. The homework is locked until you type /set lock off."
        )),
        _ => standing(snapshot, out),
    }
}

/// Tells the teacher the `number` of a word that they have added, perhaps for the second time.
pub fn added(number: EntryNumber, is_repeat: bool, out: &mut Writer) {
    let result = if is_repeat {
        "That was there already"
    } else {
        "Added"
    };
    out.line_fmt(format_args!("{result}, as word {number}."));
}

/// Tells a pupil of the learning step, if there is one.
fn offer_learning(snapshot: &HomeworkSnapshot, out: &mut Writer) {
    if snapshot.has_learning {
        out.line("To learn the words first, type /learn. To play with them, type /game hangman.");
    }
}

/// Shows a `word` that is to be learnt.
pub fn look(word: &str, snapshot: &HomeworkSnapshot, out: &mut Writer) {
    let position = snapshot.position.unwrap_or_default();
    out.line_fmt(format_args!(
        "Word {position} of {}. Look at it, and say it: {word}",
        snapshot.words
    ));
    out.line("Then hide it with your hand, type /cover, and write it.");
}

/// Tells a pupil what they can do now that a word is over, which they `have_missed` or have not.
pub fn after_word(snapshot: &HomeworkSnapshot, have_missed: bool, out: &mut Writer) {
    if have_missed && (snapshot.copies || snapshot.activity() == Activity::Write) {
        out.line("To write it again, hide it with your hand and type /cover.");
    }
    match snapshot.activity() {
        Activity::Game => out.line(
            "That was for no mark. Type /game and its name for another, or /start to practise.",
        ),
        Activity::Write if snapshot.has_learning && !have_missed => {
            out.line("Type /learn for the next word to learn, or /start to practise.")
        }
        Activity::Write if have_missed => out.line("Or type /start to practise."),
        _ => progress(snapshot, out),
    }
}

/// Tells a pupil who has finished a word how far they have got.
fn progress(snapshot: &HomeworkSnapshot, out: &mut Writer) {
    if snapshot.is_in_test() {
        return progress_in_test(snapshot, out);
    }
    let next = if snapshot.progress.left > 0 {
        "the next word"
    } else {
        "how you did"
    };
    out.line_fmt(format_args!(
        "You have learned {} of {}. Type /start for {next}.",
        snapshot.progress.learned, snapshot.words
    ));
}

/// Like `progress`, with nothing that tells right from wrong.
fn progress_in_test(snapshot: &HomeworkSnapshot, out: &mut Writer) {
    if snapshot.has_ended {
        out.line("The test has ended. Type /start for your marks.");
    } else if snapshot.progress.left == 0 {
        out.line("You have done every word. When your teacher has ended the test, type /start for your marks.");
    } else {
        let left = counted(snapshot.progress.left, "word", "words");
        out.line_fmt(format_args!(
            "You have {left} left. Type /start for the next."
        ));
    }
}

/// Names the homework, and says how far the player of `snapshot` has got.
fn standing(snapshot: &HomeworkSnapshot, out: &mut Writer) {
    let title = snapshot
        .title
        .as_ref()
        .map(|title| format!(", {title},"))
        .unwrap_or_default();
    let words = counted(snapshot.words, "word", "words");
    let kind = if snapshot.is_in_test() {
        "test"
    } else {
        "homework"
    };
    if snapshot.kind == WorkKind::Review {
        out.line_fmt(format_args!(
            "This review has {words} that you have met before. It is no mark."
        ));
    } else {
        out.line_fmt(format_args!(
            "This {kind}{title} has {words}, and is due at {}.",
            snapshot.due
        ));
    }
    match snapshot.pupil() {
        None if snapshot.needs_cards => {}
        None => out.line_fmt(format_args!("Pupils can type: /join {}", snapshot.code)),
        Some(pupil) if pupil.drill.has_worked() => progress(snapshot, out),
        Some(_) => {}
    }
}

/// Tells a pupil their marks for these `words` of a test.
fn marked(snapshot: &HomeworkSnapshot, words: &[Learning], out: &mut Writer) {
    out.line_fmt(format_args!(
        "You spelt {} of {} right.",
        snapshot.progress.first_try, snapshot.words
    ));
    for word in words.iter().filter(|word| !word.first.is_right) {
        let typed = word
            .first
            .typed()
            .map(|typed| format!(", which you spelt {typed}"));
        out.line_fmt(format_args!(
            "Still to practise: {}{}",
            word.puzzle,
            typed.unwrap_or_default()
        ));
    }
}

/// Tells a pupil what they have learned of these `words`.
fn finished(snapshot: &HomeworkSnapshot, words: &[Learning], out: &mut Writer) {
    let progress = snapshot.progress;
    let all = counted(snapshot.words, "word", "words");
    out.line_fmt(format_args!(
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
