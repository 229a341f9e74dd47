//! Homework is marked again when a word, its accepted answers or a setting changes.

use serde_json::json;

use super::homework::{pupil, reported, set};
use super::*;

/// The teacher of homework with one `word`, and a pupil who has typed each of `attempts` for it.
fn after<const N: usize>(world: &World, word: &str, attempts: [&str; N]) -> (Player, [Player; N]) {
    let (teacher, join) = set(world, &[word]);
    let pupils = attempts.map(|attempt| {
        let mut pupil = pupil(world, &join, "Kit");
        pupil.run(&["/start", attempt]);
        pupil
    });
    (teacher, pupils)
}

/// Each pupil's first mark for the one word, once the `teacher` has sent `line`.
#[track_caller]
fn marks_after(teacher: &mut Player, line: &str) -> Value {
    teacher.run(&[line]);
    let marks = reported(teacher, "first_marks");
    marks
        .as_array()
        .unwrap()
        .iter()
        .map(|row| row[0].clone())
        .collect()
}

#[test]
fn equal_attempts_have_equal_marks_whoever_has_sent_a_line_since() {
    let world = World::stored("ox");
    let (mut teacher, [mut ann, _bob]) = after(&world, "colour", ["color", "color"]);
    assert_eq!(
        marks_after(&mut teacher, "/replace 1 color"),
        json!([true, true])
    );
    ann.run(&["/who"]);
    assert_eq!(
        marks_after(&mut teacher, "/replace 1 colour"),
        json!([false, false])
    );
}

#[test]
fn a_mark_is_against_the_corrected_word_and_the_teacher_can_accept_the_other() {
    let world = World::stored("ox");
    let (mut teacher, [mut copier, _speller]) = after(&world, "recieve", ["recieve", "receive"]);
    assert_eq!(teacher.ask("/replace 1 receive")["corrected"], true);
    assert_eq!(marks_after(&mut teacher, "/ping"), json!([false, true]));
    assert_eq!(copier.ask("/who")["homework"]["first_try"], 0);
    assert_eq!(
        marks_after(&mut teacher, "/accept 1 recieve"),
        json!([true, true])
    );
    assert_eq!(copier.ask("/who")["homework"]["first_try"], 1);
    assert_eq!(
        teacher.ask("/report")["words"][0]["accepted"],
        json!(["recieve"])
    );
    assert_eq!(
        marks_after(&mut teacher, "/reject 1 recieve"),
        json!([false, true])
    );
}

#[test]
fn an_accepted_answer_is_right_from_then_on_and_only_a_teacher_can_give_one() {
    let world = World::stored("ox");
    let (mut teacher, join) = set(&world, &["grey"]);
    let way_back = teacher.way_back();
    let mut kit = pupil(&world, &join, "Kit");
    kit.run(&["/start"]);
    assert_eq!(kit.ask("/accept 1 x")["code"], "not_host");
    teacher.run(&["/accept #1 gray"]);
    assert_eq!(kit.ask("gray")["event"], "right_spelling");
    assert_eq!(
        ["/accept", "/accept 1", "/accept 2 a"].map(|line| teacher.ask(line)["code"].take()),
        ["missing_argument", "missing_argument", "unknown_entry"]
    );
    (1..20).for_each(|n| teacher.run(&[&format!("/accept 1 gray{n}")]));
    assert_eq!(teacher.ask("/accept 1 more")["code"], "list_full");
    let words = world.kill("ox").back(&way_back).0.ask("/words");
    assert_eq!(words["entries"][0]["accepted"][0], "gray");
}

#[test]
fn another_word_under_the_same_number_is_asked_afresh() {
    let world = World::stored("ox");
    let (mut teacher, join) = set(&world, &["cat"]);
    let [mut done, mut slow] = ["Done", "Slow"].map(|name| pupil(&world, &join, name));
    done.run(&["/start", "cat"]);
    let step = slow.ask("/start")["step"].take();
    assert_eq!(teacher.ask("/replace 1 necessary")["corrected"], false);
    assert_eq!(slow.ask(&format!("/at {step} cat"))["code"], "too_late");
    assert_eq!(
        reported(&mut teacher, "first_marks"),
        json!([[null], [null]])
    );
    for pupil in [&mut done, &mut slow] {
        assert_eq!(pupil.ask("/start")["say"], "necessary");
        pupil.run(&["necessary"]);
    }
    assert_eq!(
        reported(&mut teacher, "first_marks"),
        json!([[true], [true]])
    );
    assert_eq!(
        teacher.ask("/replace 1 needed / necessary")["corrected"],
        true
    );
}

#[test]
fn a_changed_setting_marks_everything_again_at_once() {
    let world = World::stored("ox");
    let (mut teacher, _pupils) = after(&world, "Zoë", ["Zoë", "Zoe", "zoë"]);
    for (line, marks) in [
        ("/set capitals off", [true, false, true]),
        ("/set accents loose", [true, true, true]),
        ("/set capitals on", [true, true, false]),
        ("/set accents strict", [true, false, false]),
    ] {
        assert_eq!(marks_after(&mut teacher, line), json!(marks), "{line}");
    }
}

#[test]
fn only_what_was_accepted_can_be_taken_back_and_a_rescue_for_it_ends() {
    let world = World::stored("ox");
    let (mut teacher, [mut kit]) = after(&world, "colour", ["color."]);
    teacher.run(&["/accept 1 color."]);
    assert_eq!(kit.ask("/start")["event"], "homework_done");
    for line in ["/reject 1 colour", "/reject 1 culler"] {
        assert_eq!(teacher.ask(line)["code"], "unknown_entry");
    }
    assert_eq!(marks_after(&mut teacher, "/reject 1 Color"), json!([false]));
}

#[test]
fn two_words_with_one_answer_each_get_their_own_marks_back() {
    let world = World::stored("ox");
    let (mut teacher, join) = set(&world, &[]);
    let adding = ["/add Money|bank", "/add River|bank"];
    teacher.run(&adding);
    pupil(&world, &join, "Kit").run(&["/start", "bank", "/start", "bnak"]);
    let before = teacher.ask("/report")["words"].take();
    teacher.run(&["/clear"]);
    teacher.run(&adding);
    assert_eq!(teacher.ask("/report")["words"], before);
}

#[test]
fn a_new_clue_gives_no_fresh_board() {
    let world = World::stored("ox");
    let (mut teacher, join) = set(&world, &["cat"]);
    teacher.run(&["/set spell off"]);
    let mut kit = pupil(&world, &join, "Kit");
    kit.run(&["/start", "z"]);
    teacher.run(&["/replace 1 A pet|cat"]);
    assert_eq!(kit.ask("x")["misses"], 2);
}
