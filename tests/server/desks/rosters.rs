//! What a teacher does to a roster.

use super::*;
use crate::support::state::stop;

/// Has the `school` compare the export `file` with the roster of `class`.
fn compare(school: &School, class: &Class, file: &str) -> Value {
    let (_, body) = request(school.0[0].1, "POST /read?roster=true", "", file.as_bytes());
    let read: Value = serde_json::from_slice(&body).unwrap();
    assert!(!read.to_string().contains("secret"), "{read}");
    school.call(
        &format!("POST {}/matches", class.path),
        &class.secret,
        read["pupils"].clone(),
    )
}

/// The action that saves what has been `compared`, and has those who are missing leave.
fn update(compared: &Value) -> Value {
    json!({ "action": "update", "revision": compared["revision"], "pupils": compared["pupils"], "leavers": compared["missing"] })
}

pub fn loading_a_roster_again_adds_the_new_and_loses_no_mark(school: &School) {
    let class = school.class(&[]);
    let long = "é".repeat(58);
    let first = format!(
        "ID,First Name,Last Name,Password\n7,Ann,Lee,secret\n,Bo,Day,secret\n9,C,{long},secret"
    );
    let saving = update(&compare(school, &class, &first));
    school.edit(&class, saving.clone());
    assert_eq!(
        school.refusal(
            &format!("POST {}/pupils", class.path),
            &class.secret,
            saving
        ),
        "stale"
    );
    let mut setter = school.set(&class, &["owl"]);
    for place in 0..3 {
        run(&mut school.child(&class, place, 1), &["/start", "owl"]);
    }
    let cards = [0, 1, 2].map(|place| school.card(&class, place));

    let compared = compare(
        school,
        &class,
        "Surname;Forename;UPN\nOrr;Di;10\nday;bo;8\nAsh;Ann;7",
    );
    assert_eq!(compared["missing"], json!([1003]));
    let saved = school.edit(&class, update(&compared));
    assert_eq!(
        columns(&saved["pupils"], &["id", "card"]),
        json!([
            ["7", cards[0]],
            ["8", cards[1]],
            ["9", null],
            ["10", school.card(&class, 3)]
        ])
    );
    assert_eq!(
        columns(
            &setter.ask_json("/report")["players"],
            &["name", "first_try", "left"]
        ),
        json!([
            ["Ann Ash", 1, false],
            ["bo day", 1, false],
            [format!("C {long}"), 1, true],
            ["Di Orr", 0, false]
        ])
    );

    let many = Vec::from_iter((0..198).map(|number| json!({ "name": format!("Kit {number}") })));
    let action =
        json!({ "action": "update", "revision": saved["revision"], "pupils": many, "leavers": [] });
    assert_eq!(
        school.refusal(
            &format!("POST {}/pupils", class.path),
            &class.secret,
            action
        ),
        "roster_full"
    );
    assert_eq!(school.get(&class, "")["pupils"], saved["pupils"]);
}

pub fn a_child_moves_with_their_card_and_marks_and_is_erased_from_both_classes(school: &School) {
    let old = school.class(&["Ann"]);
    let new = school.class_on(&old.secret, &["Bo"]);
    let mut setters = [school.set(&old, &["owl"]), school.set(&new, &["cat"])];
    let card = school.card(&old, 0);
    run(&mut school.child(&old, 0, 1), &["/start", "owl"]);
    school.edit(
        &old,
        json!({ "action": "move", "pupil": 1001, "to": new.path["/classes/".len()..] }),
    );
    assert_eq!(school.card(&new, 1), card);
    run(&mut school.child(&new, 1, 1), &["/start", "cat"]);
    assert_eq!(
        [
            school.marks(&old, 1)[0].take(),
            school.marks(&new, 1)[1].take()
        ],
        [(); 2].map(|()| json!(["finished", 1, 1]))
    );
    let elsewhere = |secret| {
        school.call(&format!("GET {}/markbook", new.path), secret, Value::Null)["pupils"][1]["elsewhere"].take()
    };
    assert_eq!(
        elsewhere(&new.secret),
        json!({ &old.path["/classes/".len()..]: 1001 })
    );
    assert_eq!(elsewhere(&new.token), json!({}));

    let renaming = json!({ "revision": school.get(&new, "")["revision"], "pupils": [{ "number": 1002, "name": "Anna" }], "missing": [] });
    school.edit(&new, update(&renaming));
    let mut reported = || {
        json!(
            setters
                .each_mut()
                .map(|client| columns(&client.ask_json("/report")["players"], &["name", "left"]))
        )
    };
    assert_eq!(
        reported(),
        json!([[["Anna", true]], [["Bo", false], ["Anna", false]]])
    );
    school.edit(&new, json!({ "action": "erase", "pupil": 1002 }));
    assert_eq!(reported(), json!([[], [["Bo", false]]]));
    assert_eq!(
        school.bot(&format!("/resume {card}")).1["code"],
        "unknown_token"
    );
}

pub fn the_earlier_of_two_first_attempts_stands_after_a_merge(school: &School) {
    let class = school.class(&["Ann"]);
    school.edit(&class, json!({ "action": "guests", "admitted": true }));
    let mut setter = school.set(&class, &["owl", "cat"]);
    let mut teacher = school.teacher(&class);
    let codes = [
        class.code.clone(),
        text(&setter.ask_json("/who")["homework"]["code"]),
    ];
    let [mut in_lesson, mut in_homework] = codes.map(|code| school.bot(&format!("/join {code}")).0);
    run(&mut teacher, &["/start"]);
    run(&mut in_lesson, &["/name ann", "owl"]);
    run(&mut in_homework, &["/name anne", "/start", "oul", "owl"]);
    let mut ann = school.child(&class, 0, 1);
    run(&mut ann, &["/start", "owl", "/start", "cat"]);

    let guests = eventually(|| {
        Some(columns(
            &school.get(&class, "")["guests"],
            &["number", "name"],
        ))
        .filter(|row| row[1].is_array())
    });
    assert_eq!(guests, json!([[2, "ann"], [1002, "anne"]]));
    for guest in [2, 1002] {
        school.edit(
            &class,
            json!({ "action": "merge", "guest": guest, "into": 1001 }),
        );
    }
    assert_eq!(
        columns(
            &setter.ask_json("/report")["players"],
            &["name", "attempts", "first_try", "learned"]
        ),
        json!([["Ann", ["oul", "cat"], 1, 2]])
    );
    school.await_report(&class, &["name", "first_marks"], json!([["Ann", [true]]]));
    assert_eq!(in_homework.ask_json("/start")["event"], "removed");
    assert_eq!(ann.ask_json("/start")["event"], "homework_done");
    let merge = json!({ "action": "merge", "guest": 1001, "into": 2 });
    assert_eq!(
        school.refusal(&format!("POST {}/pupils", class.path), &class.secret, merge),
        "unknown_player"
    );
}

pub fn an_erased_pupil_is_not_saved_again_by_their_room(school: &School) {
    let class = school.class(&["Ann", "Bo"]);
    let mut teacher = school.teacher(&class);
    run(&mut teacher, &["/guests on"]);
    let guest = school.bot(&format!("/join {}", class.code)).0;
    let mut players = [
        school.child(&class, 0, 0),
        guest,
        school.child(&class, 1, 0),
    ];
    run(&mut teacher, &["/start"]);
    for player in &mut players {
        run(player, &["owl"]);
    }
    for pupil in [1001, 2] {
        school.edit(&class, json!({ "action": "erase", "pupil": pupil }));
    }
    players[..2]
        .iter_mut()
        .for_each(|player| hear(player, "removed"));
    run(&mut teacher, &["/start"]);
    run(&mut players[2], &["owl"]);
    school.await_report(&class, &["name", "solved"], json!([["Bo", 2]]));
    assert_eq!(school.get(&class, "")["guests"], json!([]));
    let unknown = json!({ "action": "erase", "pupil": 3 });
    assert_eq!(
        school.refusal(
            &format!("POST {}/pupils", class.path),
            &class.secret,
            unknown
        ),
        "unknown_player"
    );
}

#[test]
fn nothing_of_an_erased_child_stays_in_the_file_though_their_room_was_put_away() {
    let state = State::new();
    let start = || School::on(state.path().to_str().unwrap(), 1, &[]);
    let mut school = start();
    let class = school.class(&[]);
    let others = String::from_iter((0..60).map(|number| format!("Kit {number},k{number}\n")));
    let file = format!("Name,ID,Password\nWilhelmina Quist,X4417,secret\n{others}");
    school.edit(&class, update(&compare(&school, &class, &file)));
    let mut teacher = school.teacher(&class);
    let mut child = school.child(&class, 0, 0);
    run(&mut teacher, &["/start"]);
    run(&mut child, &["owl"]);
    stop(school.0.remove(0).0);
    assert!(state.has("Wilhelmina") && state.has("X4417"));

    let mut school = start();
    school.edit(&class, json!({ "action": "erase", "pupil": 1001 }));
    stop(school.0.remove(0).0);
    assert!(!state.has("Wilhelmina") && !state.has("X4417") && state.has("Kit 59"));
}

pub fn a_new_card_or_a_merge_in_mid_round_leaves_each_attempt_with_its_word(school: &School) {
    let class = school.class(&["Ann", "Bo", "Cy"]);
    let mut teacher = school.teacher(&class);
    run(&mut teacher, &["/guests on"]);
    let mut guest = school.bot(&format!("/join {}", class.code)).0;
    let [mut ann, _slow] = [0, 2].map(|place| school.child(&class, place, 0));
    run(&mut teacher, &["/start hen", "/stop", "/start"]);
    run(&mut guest, &["/name bo", "oul"]);
    run(&mut ann, &["owl"]);
    eventually(|| school.get(&class, "")["guests"].get(0).cloned());
    school.edit(&class, json!({ "action": "new_card", "pupil": 1001 }));
    school.edit(
        &class,
        json!({ "action": "merge", "guest": 2, "into": 1002 }),
    );
    hear(&mut ann, "removed");
    hear(&mut guest, "removed");
    let mut ann = school.child(&class, 0, 0);
    assert_eq!(ann.ask_json("owl")["code"], "waiting");
    run(&mut teacher, &["/stop", "/start cat", "/stop"]);
    // The marks are in the order of the rounds, and the attempts in that of the words, hardest first.
    let attempts = json!([
        ["Ann", [false, true, false], [null, null, "owl"]],
        ["Bo", [false, false, null], [null, null, "oul"]],
        ["Cy", [false, false, false], [null, null, null]]
    ]);
    school.await_report(&class, &["name", "marks", "attempts"], attempts);
    assert_eq!(school.get(&class, "")["guests"], json!([]));
}
