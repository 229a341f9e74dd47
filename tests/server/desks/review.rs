//! A child's review, as their teacher has it.

use super::plans::spell;
use super::*;

pub fn a_teacher_sees_a_childs_review_and_can_drop_a_word_or_turn_it_off(school: &School) {
    let class = school.class(&["Ann", "Bo"]);
    school.set(&class, &["owl", "cat", "hen"]);
    spell(&mut school.child(&class, 0, 1), &["oul", "cat", "hn"]);
    let review = |class, pupil| {
        columns(
            &school.get(class, &format!("/pupils/{pupil}/review")),
            &["word", "rights"],
        )
    };
    assert_eq!(
        [review(&class, 1001), review(&class, 1002)],
        [json!([["owl", 0], ["hen", 0]]), json!([])]
    );

    let start = format!("POST {}/pupils/1001/review", class.path);
    school.call(&start, &class.secret, json!({ "word": "owl" }));
    assert_eq!(review(&class, 1001), json!([["hen", 0]]));
    assert_eq!(school.marks(&class, 1)[0], json!(["unfinished", 1, 3]));
    let view = school.edit(&class, json!({ "action": "review", "is_on": false }));
    assert_eq!(view["has_review"], false);

    let next = school.class_on(&class.secret, &[]);
    school.edit(
        &class,
        json!({ "action": "move", "pupil": 1001, "to": next.path["/classes/".len()..] }),
    );
    assert_eq!(review(&next, 1001), json!([["hen", 0]]));
}
