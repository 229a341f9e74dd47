//! What a child does with a card.

use super::*;

pub fn a_card_leads_to_the_lesson_and_the_homework_as_one_child(school: &School) {
    let class = school.class(&["Ann Lee", "Bo Day"]);
    let mut setter = school.set(&class, &["owl", "cat"]);
    let card = school.card(&class, 0);
    let typed = format!(
        "/resume {}-{} {}",
        &card[..4],
        &card[4..8],
        card[8..].to_lowercase()
    );
    let (mut ann, resumed) = school.bot(&typed);
    assert_eq!(
        json!([resumed["event"], resumed["name"], resumed["in_room"]]),
        json!(["resumed", "Ann Lee", false])
    );
    let listed = |ann: &mut Client| {
        columns(
            &ann.ask_json("/work")["items"],
            &["number", "kind", "title", "words", "left"],
        )
    };
    let homework = |left| json!([1, "practice", "Week 1", 2, left]);
    assert_eq!(listed(&mut ann), json!([homework(2)]));

    let mut teacher = school.teacher(&class);
    assert_eq!(
        listed(&mut ann),
        json!([[0, "lesson", "Owls", null, null], homework(2)])
    );
    let mut heard = vec![
        run(&mut ann, &["/work 1", "/start", "owl"]),
        run(&mut ann, &["/work 0"]),
    ];
    let mut bo = school.child(&class, 1, 0);
    run(&mut teacher, &["/set names shown", "/start"]);
    run(&mut bo, &["owl"]);
    let lines = [
        "oul",
        "owl",
        "/who",
        "/resume",
        "/newtoken",
        "/name Zed",
        "/work 1",
        "/resume",
        "/newtoken",
        "/name Zed",
        "/leave",
    ];
    heard.extend(lines.map(|line| ann.ask_json(line)));
    let codes = Value::from_iter(
        heard
            .iter()
            .filter_map(|message| message.get("code").cloned()),
    );
    assert_eq!(
        codes,
        json!([
            "has_card",
            "has_card",
            "name_fixed",
            "has_card",
            "has_card",
            "name_fixed"
        ])
    );
    let heard = json!(heard).to_string();
    assert!(
        !heard.contains(&card) && !heard.contains("Bo Day"),
        "{heard}"
    );
    assert!(!teacher.ask_json("/who").to_string().contains("Ann"));

    // She is one row in both reports, and reading them takes nothing from the projector.
    school.await_report(
        &class,
        &["number", "name", "first_marks"],
        json!([[1001, "Ann Lee", [false]], [1002, "Bo Day", [true]]]),
    );
    let report = setter.ask_json("/report");
    let rows = columns(
        &report["players"],
        &["number", "name", "first_try", "token"],
    );
    assert_eq!(
        rows,
        json!([[1001, "Ann Lee", 1, null], [1002, "Bo Day", 0, null]])
    );
    assert!(
        report["players"][0]["started"].is_string() && report["players"][1]["started"].is_null()
    );
    let book = eventually(|| {
        Some(school.get(&class, "/markbook")).filter(|page| page["columns"][1].is_object())
    });
    let marks = book["columns"].as_array().unwrap().iter();
    let mut marks = Vec::from_iter(marks.map(|mark| {
        json!([
            mark["kind"],
            mark["cells"]["1001"]["right"],
            mark["cells"]["1001"]["words"]
        ])
    }));
    marks.sort_by_key(Value::to_string);
    assert_eq!(json!(marks), json!([["lesson", 0, 1], ["practice", 1, 2]]));

    assert_eq!(teacher.ask_json("/homework")["event"], "homework_opened");
    assert_eq!(
        listed(&mut ann),
        json!([homework(1), [2, "practice", null, 0, 0]])
    );
    assert_eq!(
        run(
            &mut teacher,
            &[&format!("/resume {}", class.token), "/work 1"]
        )["homework"]["words"],
        2
    );
}

pub fn a_roster_keeps_guests_out_until_they_are_let_in(school: &School) {
    let class = school.class(&[]);
    let mut teacher = school.teacher(&class);
    let homework = text(&school.set(&class, &["owl"]).ask_json("/who")["homework"]["code"]);
    let joins = [&class.code, &homework].map(|code| format!("/join {code}"));
    let seats = joins.each_ref().map(|line| way_back(&school.bot(line).1));
    let results = || {
        Value::from_iter(
            joins
                .iter()
                .chain(&seats)
                .map(|line| school.bot(line).1["code"].take()),
        )
    };

    let added = teacher.ask_json("/pupil Ann Lee");
    assert_eq!(results(), Value::from(vec!["needs_card"; 4]));
    for join in &joins {
        assert_eq!(
            run(&mut school.bot(&way_back(&added)).0, &[join])["name"],
            "Ann Lee"
        );
    }
    run(&mut teacher, &["/guests on"]);
    assert_eq!(results(), Value::from(vec![Value::Null; 4]));
}

pub fn a_replaced_card_stops_working_everywhere_and_the_marks_stay(school: &School) {
    let class = school.class(&["Ann", "Bo"]);
    let mut setter = school.set(&class, &["owl", "cat"]);
    let _teacher = school.teacher(&class);
    let [old, bos] = [0, 1].map(|place| school.card(&class, place));
    let mut in_lesson = school.child(&class, 0, 0);
    let mut in_homework = school.child(&class, 0, 1);
    run(&mut in_homework, &["/start", "owl"]);

    school.edit(&class, json!({ "action": "new_card", "pupil": 1001 }));
    hear(&mut in_lesson, "removed");
    assert_eq!(in_homework.ask_json("/start")["event"], "removed");
    assert_eq!(in_lesson.ask_json("/work 0")["code"], "unknown_token");
    assert_eq!(
        school.bot(&format!("/resume {old}")).1["code"],
        "unknown_token"
    );
    assert_eq!(
        school.child(&class, 0, 1).ask_json("/who")["homework"]["learned"],
        1
    );
    assert_eq!(setter.ask_json("/erase Ann")["code"], "on_roster");

    assert_eq!(school.card(&class, 1), bos);
    school.edit(&class, json!({ "action": "new_cards" }));
    assert_ne!(school.card(&class, 1), bos);
}

pub fn homework_is_set_whole_or_not_at_all_and_deleted_alone(school: &School) {
    let class = school.class(&["Ann"]);
    let many = Vec::from_iter((0..201).map(|number| [format!("w{number}"), String::new()]));
    for start in [
        &format!("POST {}/homework", class.path),
        "POST /desk/homework",
    ] {
        for (plan, code) in [
            (json!({ "settings": {}, "words": many }), "list_full"),
            (
                json!({ "settings": {}, "words": [["owl", ""], ["12", ""]] }),
                "bad_puzzle",
            ),
            (json!({ "settings": { "due": "soon" } }), "bad_setting"),
        ] {
            assert_eq!(school.refusal(start, &class.secret, plan), code);
        }
    }
    assert_eq!(
        columns(
            &school.call("GET /desk", &class.secret, Value::Null)["classes"],
            &["name"]
        ),
        json!([["Owls"]])
    );

    let [mut first, _] = ["owl", "cat"].map(|word| school.set(&class, &[word]));
    for (number, word) in [(1, "owl"), (2, "cat")] {
        run(&mut school.child(&class, 0, number), &["/start", word]);
    }
    run(&mut first, &["/close"]);
    assert_eq!(
        columns(&school.get(&class, "")["homework"], &["number", "started"]),
        json!([[2, 1]])
    );
    let mut ann = school.child(&class, 0, 2);
    assert_eq!(ann.ask_json("/work 1")["code"], "unknown_work");
    assert_eq!(ann.ask_json("/start")["event"], "homework_done");
}
