//! What a teacher gives one child to help them.

use super::plans::{listed, spell};
use super::*;

pub fn only_their_own_child_is_told_of_aids_and_a_mark_is_out_of_the_words_asked(school: &School) {
    let class = school.class(&["Ann", "Bo"]);
    school.set(&class, &["owl", "cat", "hen", "pig"]);
    let aids = json!({ "large": true, "tint": true, "words": 2, "keys": "alphabet" });
    school.edit(&class, json!({ "action": "aid", "aids": [[1001, aids]] }));
    let told = [0, 1].map(|place| {
        school
            .bot(&format!("/resume {}", school.card(&class, place)))
            .1
    });
    assert_eq!(
        [told[0].get("aids"), told[1].get("aids")],
        [Some(&aids), None]
    );
    assert_eq!(listed(school, &class, 0), json!([[1, "practice", 2]]));

    let mut ann = school.child(&class, 0, 1);
    spell(&mut ann, &["oul", "cat"]);
    school.edit(&class, json!({ "action": "aid", "aids": [[1001, {}]] }));
    assert_eq!(school.marks(&class, 1)[0], json!(["unfinished", 1, 2]));
    spell(&mut ann, &["owl"]);
    assert_eq!(ann.ask_json("/start")["event"], "homework_done");
    spell(&mut school.child(&class, 1, 1), &["owl", "cat", "hen"]);
    let marks = json!([["finished", 1, 2], ["unfinished", 3, 4]]);
    assert_eq!(school.marks(&class, 1), marks);

    // No mark is lost or lowered when an aid is taken away, or is given late.
    school.edit(
        &class,
        json!({ "action": "aid", "aids": [[1001, {}], [1002, { "words": 2 }]] }),
    );
    assert_eq!(
        school.marks(&class, 1),
        json!([["finished", 1, 2], ["finished", 3, 3]])
    );
}

pub fn a_word_that_the_clock_cuts_short_does_not_count_for_a_child_with_no_clock(school: &School) {
    let class = school.class(&["Ann", "Bo"]);
    school.edit(
        &class,
        json!({ "action": "aid", "aids": [[1001, { "no_clock": true }]] }),
    );
    let mut teacher = school.teacher(&class);
    let [_ann, mut bo] = [0, 1].map(|place| school.child(&class, place, 0));
    assert!(!bo.ask_json("/who").to_string().contains("no_clock"));
    run(&mut teacher, &["/set time 5", "/start"]);
    hear(&mut teacher, "finished");
    run(&mut teacher, &["/finish"]);
    school.await_report(&class, &["played"], json!([[0], [1]]));
}
