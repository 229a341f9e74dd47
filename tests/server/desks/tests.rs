//! Spelling tests, on devices and on paper.

use super::plans::{list, listed, save, spell, week};
use super::*;

pub fn nothing_that_a_pupil_is_sent_tells_right_from_wrong_until_the_end(school: &School) {
    let class = school.class(&["Kit", "Kit", "Absent", "Looked"]);
    let mut teacher = school.set(&class, &["owl", "friend", "cat"]);
    run(&mut teacher, &["/set kind test", "/set spell off"]);
    assert_eq!(listed(school, &class, 0), json!([]));
    assert_eq!(teacher.ask_json("/finish")["code"], "not_open");
    run(&mut teacher, &["/set opens now"]);

    let sit = |place, attempts: [&str; 3], in_json| {
        let mut child = school.0[0].0.connect();
        child.reply();
        let mut lines = vec![
            format!("/resume {}", school.card(&class, place)),
            "/work 1".into(),
        ];
        for attempt in attempts {
            let around = [
                "/start", "/hint", "/show", attempt, attempt, "/who", "/stats", "/work", "/report",
                "/work 1",
            ];
            lines.extend(around.map(String::from));
        }
        lines.extend(["/start", "/finish", "/set"].map(String::from));
        if in_json {
            child.ask_json("/json");
            lines
                .iter()
                .map(|line| child.ask_json(line).to_string())
                .collect::<String>()
        } else {
            lines.iter().map(|line| child.ask(line)).collect()
        }
    };
    let right = sit(0, ["owl", "friend", "cat"], true);
    assert_eq!(right, sit(1, ["oul", "/pass", "cat"], true));
    assert_eq!(right.matches("attempt_taken").count(), 3);
    assert!(
        !right.contains("owl") && !right.contains("friend"),
        "{right}"
    );
    assert_eq!(
        sit(0, ["a", "b", "c"], false),
        sit(1, ["a", "b", "c"], false)
    );
    assert_eq!(teacher.ask_json("/set kind practice")["code"], "kind_fixed");

    let mut looked = school.child(&class, 3, 1);
    run(&mut looked, &["/start"]);
    assert_eq!(teacher.ask_json("/finish")["event"], "test_ended");
    assert_eq!(
        [
            &looked.ask_json("owl")["code"],
            &looked.ask_json("/start")["code"]
        ],
        ["test_ended"; 2]
    );
    let marks = run(&mut school.child(&class, 1, 1), &["/start"]);
    assert_eq!(
        columns(&marks["results"], &["puzzle", "attempt", "first_try"]),
        json!([
            ["owl", "oul", false],
            ["friend", null, false],
            ["cat", "cat", true]
        ])
    );
    let report = teacher.ask_json("/report");
    assert_eq!(
        columns(&report["players"], &["first_try"]),
        json!([[3], [1], [null], [null]])
    );
    assert!(
        text(&teacher.ask_json("/report csv")["csv"])
            .ends_with("\"Absent\",,,0,,,,,\r\n\"Looked\",,,0,,,,,\r\n")
    );
    assert_eq!(
        school.marks(&class, 1),
        json!([
            ["finished", 3, 3],
            ["finished", 1, 3],
            ["missed", 0, 3],
            ["missed", 0, 3]
        ])
    );
}

pub fn a_test_closes_the_practice_of_its_words_and_opens_again_for_the_absent(school: &School) {
    let class = school.class(&["Ann", "Bo", "Cy"]);
    save(
        school,
        &class,
        &[week(1, 0, json!({ "0": list(&["owl", "cat"]) }))],
    );
    school.set(&class, &["hen"]);
    let mut practising = school.child(&class, 0, 1);
    spell(&mut practising, &["owl"]);
    let open = || {
        assert_eq!(
            school.act(&class, 2, json!({ "open": { "is_read_out": true } })),
            Value::Null
        )
    };
    let end = || assert_eq!(school.act(&class, 2, json!({ "end": {} })), Value::Null);
    let numbers = |place| {
        Value::from_iter(
            listed(school, &class, place)
                .as_array()
                .unwrap()
                .iter()
                .map(|row| row[0].clone()),
        )
    };
    open();
    for line in ["/start", "/who", "/show", "/work 1"] {
        let reply = practising.ask_json(line);
        assert_eq!(
            json!([reply["code"], reply["answer"]]),
            json!(["test_open", null])
        );
    }
    assert_eq!(numbers(0), json!([2, 3]));
    spell(&mut school.child(&class, 0, 2), &["owl", "kat"]);
    spell(&mut school.child(&class, 1, 2), &["owl"]);
    assert_eq!(numbers(0), json!([2, 3]));
    end();
    run(&mut practising, &["/start"]);
    assert_eq!(numbers(2), json!([1, 3]));
    assert_eq!(
        school.marks(&class, 2),
        json!([["finished", 1, 2], ["unfinished", 1, 2], ["missed", 0, 2]])
    );

    open();
    assert_eq!(
        [0, 1, 2].map(numbers),
        [json!([1, 2, 3]), json!([2, 3]), json!([2, 3])]
    );
    let mut ann = school.child(&class, 0, 2);
    assert_eq!(ann.ask_json("/start")["homework"]["first_try"], 1);
    assert_eq!(ann.ask_json("cat")["code"], "test_ended");
    spell(&mut school.child(&class, 1, 2), &["cat"]);
    let mut cy = school.child(&class, 2, 2);
    spell(&mut cy, &["oul", "cat"]);
    assert_eq!(cy.ask_json("/start")["results"], json!([]));
    end();
    assert_eq!(
        school.marks(&class, 2),
        json!([["finished", 1, 2], ["finished", 2, 2], ["finished", 1, 2]])
    );
}

pub fn marks_from_paper_can_be_changed_and_never_replace_what_was_typed(school: &School) {
    let class = school.class(&["Ann", "Bo", "Cy"]);
    save(
        school,
        &class,
        &[week(1, 0, json!({ "0": list(&["owl", "cat"]) }))],
    );
    let paper = |number, marks| school.act(&class, number, json!({ "paper": marks }));
    let all_right = json!({ "1": true, "2": true });
    assert_eq!(paper(1, json!({ "1001": all_right })), "not_a_test");
    assert_eq!(
        paper(2, json!({ "1001": all_right, "1002": { "1": true } })),
        "stale"
    );
    assert_eq!(
        school.marks(&class, 2),
        json!(vec![json!(["waiting", 0, 2]); 3])
    );
    assert_eq!(
        paper(
            2,
            json!({ "1001": all_right, "1002": { "1": true, "2": false }, "1003": {} })
        ),
        Value::Null
    );
    assert_eq!(
        school.marks(&class, 2),
        json!([["finished", 2, 2], ["finished", 1, 2], ["missed", 0, 2]])
    );

    school.act(&class, 2, json!({ "open": { "is_read_out": false } }));
    spell(&mut school.child(&class, 2, 2), &["oul"]);
    school.act(&class, 2, json!({ "end": {} }));
    assert_eq!(
        paper(
            2,
            json!({ "1001": {}, "1002": all_right, "1003": all_right })
        ),
        Value::Null
    );
    assert_eq!(
        school.marks(&class, 2),
        json!([["missed", 0, 2], ["finished", 2, 2], ["finished", 1, 2]])
    );
}

pub fn a_finish_outlasts_an_added_word_and_the_report_says_what_was_shown(school: &School) {
    let class = school.class(&["Ann"]);
    let mut teacher = school.set(&class, &["owl"]);
    run(&mut teacher, &["/add cat"]);
    let mut ann = school.child(&class, 0, 1);
    run(&mut ann, &["/start", "owl", "/start", "/show", "cat"]);
    let mut report = || {
        columns(
            &teacher.ask_json("/report")["players"],
            &["finished", "shown", "words"],
        )
    };
    let finished = report()[0][0].take();
    assert!(finished.is_string());
    assert_eq!(report(), json!([[finished, [false, true], 2]]));
    run(&mut teacher, &["/add hen", "/remove 1", "/restore 1"]);
    assert_eq!(
        columns(&teacher.ask_json("/words")["entries"], &["puzzle"]),
        json!([["owl"], ["cat"], ["hen"]])
    );
    assert_eq!(
        teacher.ask_json("/report")["players"][0]["finished"],
        finished
    );
    assert_eq!(school.marks(&class, 1), json!([["finished", 2, 2]]));
    assert_eq!(ann.ask_json("/who")["homework"]["left"], 1);

    let mut teacher = school.teacher(&class);
    run(&mut teacher, &["/clear", "/add yak"]);
    let mut ann = school.child(&class, 0, 0);
    run(&mut teacher, &["/start", "/show"]);
    run(&mut ann, &["yak"]);
    school.await_report(&class, &["shown"], json!([[[true]]]));
}

pub fn a_clue_shows_no_other_word_of_its_test_and_an_unfinished_mark_is_out_of_all(
    school: &School,
) {
    let class = school.class(&["Ann"]);
    let mut teacher = school.set(&class, &[]);
    let words = [
        "/add So she sings for us.|she",
        "/add Do so.|so",
        "/add Is it for me?|me",
    ];
    run(&mut teacher, &words);
    run(&mut teacher, &["/set kind test", "/set opens now"]);
    let mut ann = school.child(&class, 0, 1);
    assert_eq!(ann.ask_json("/start")["clue"], "… ___ sings for us.");
    run(&mut ann, &["she"]);
    run(&mut teacher, &["/finish"]);
    assert_eq!(ann.ask_json("/start")["homework"]["words"], 3);
    assert_eq!(school.marks(&class, 1), json!([["unfinished", 1, 3]]));
}
