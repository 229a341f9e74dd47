//! Groups, and the plan that sets their weeks.

use std::time::UNIX_EPOCH;

use super::*;

/// The week with this `id` and these `lists`, which opens this many weeks from now, less a day.
pub fn week(id: u32, weeks_ahead: i64, lists: Value) -> Value {
    let today = UNIX_EPOCH.elapsed().unwrap().as_secs() as i64 / 86_400;
    let opens = (today + 7 * weeks_ahead - 1) * 86_400;
    json!({ "id": id, "title": format!("Week {id}"), "opens": opens, "due": opens + 5 * 86_400, "is_skipped": false, "lists": lists })
}

/// Saves a plan of `weeks` over this `version`, and returns any refusal.
fn save_over(school: &School, class: &Class, version: Value, weeks: &[Value]) -> Value {
    let plan = json!({ "zone": "Europe/London", "calendar": {}, "settings": { "accents": "strict" }, "weeks": weeks });
    let start = format!("PUT {}/plan", class.path);
    school.refusal(
        &start,
        &class.secret,
        json!({ "version": version, "plan": plan }),
    )
}

/// Saves a plan of `weeks`. The first has the homeworks 1 and 2, the second 3 and 4, and so on.
#[track_caller]
pub fn save(school: &School, class: &Class, weeks: &[Value]) {
    let version = school.get(class, "/plan")["version"].take();
    assert_eq!(save_over(school, class, version, weeks), Value::Null);
}

/// `words` as a list, each with itself in a clue.
pub fn list(words: &[&str]) -> Value {
    words
        .iter()
        .map(|word| json!([word, format!("Spell clue {}", word.len())]))
        .collect()
}

/// Has `child` type each of `attempts` at a word of its own, and give up any rescue.
pub fn spell(child: &mut Client, attempts: &[&str]) {
    for attempt in attempts {
        if run(child, &["/start", attempt])["event"] == "wrong_spelling" {
            run(child, &["/stop"]);
        }
    }
}

/// The number, the kind and the words of what is listed for the child at this `place`.
pub fn listed(school: &School, class: &Class, place: usize) -> Value {
    let mut child = school
        .bot(&format!("/resume {}", school.card(class, place)))
        .0;
    columns(
        &child.ask_json("/work")["items"],
        &["number", "kind", "words"],
    )
}

pub fn a_week_opens_by_itself_and_each_child_has_their_groups_list(school: &School) {
    let class = school.class(&["Ann", "Bo", "Cy", "Di"]);
    let names = json!([[1, "Snails"], [2, "Hares"], [3, "Moles"]]);
    let group = |members| {
        school.edit(
            &class,
            json!({ "action": "group", "names": names, "members": members }),
        )
    };
    group(json!([[1001, 1], [1002, 2], [1004, 3]]));
    let lists = json!({ "1": list(&["cat"]), "2": list(&["yacht", "queue"]) });
    save(
        school,
        &class,
        &[week(1, 0, lists.clone()), week(2, 1, lists)],
    );
    let practice = |words| json!([[1, "practice", words]]);
    assert_eq!(
        [0, 1, 2, 3].map(|place| listed(school, &class, place)),
        [practice(1), practice(2), practice(1), json!([])]
    );

    let mut bo = school.child(&class, 1, 1);
    let mut sent = String::new();
    for line in ["/work 2", "/work 3", "/work 4"] {
        assert_eq!(bo.ask_json(line)["code"], "unknown_work");
    }
    for line in [
        "/work 1", "/work", "/set", "/who", "/start", "yacht", "/words",
    ] {
        sent += &bo.ask_json(line).to_string();
    }
    assert!(!sent.contains("Hares") && !sent.contains("group"), "{sent}");
    school.edit(&class, json!({ "action": "guests", "admitted": true }));
    let token = school.call(
        &format!("POST {}/homework/3", class.path),
        &class.secret,
        Value::Null,
    );
    let (mut teacher, resumed) = school.bot(&way_back(&token));
    run(&mut bo, &["/leave"]);
    let join = format!("/join {}", text(&resumed["homework"]["code"]));
    assert_eq!(
        [&school.bot(&join).1["code"], &bo.ask_json(&join)["code"]],
        ["not_open"; 2]
    );
    assert_eq!(teacher.ask_json("/add owl")["code"], "in_plan");

    // Bo has begun a list, and is tested on it. Ann has not.
    group(json!([[1001, 2], [1002, 1]]));
    assert_eq!(
        school.act(&class, 2, json!({ "open": { "is_read_out": false } })),
        Value::Null
    );
    assert_eq!(
        [0, 1].map(|place| listed(school, &class, place)),
        [(); 2].map(|()| json!([[2, "test", 2]]))
    );
    assert_eq!(
        school.marks(&class, 1),
        json!([
            ["waiting", 0, 2],
            ["unfinished", 1, 2],
            ["waiting", 0, 1],
            null
        ])
    );
}

pub fn a_plan_is_saved_whole_over_its_own_version_and_loses_no_mark(school: &School) {
    let class = school.class(&["Ann", "Bo"]);
    let with = |words: &[&str]| week(1, 0, json!({ "0": list(words) }));
    let second = week(2, 1, json!({ "0": list(&["owl"]) }));
    let unfit = week(2, 1, json!({ "0": list(&["12"]) }));
    assert_eq!(
        save_over(school, &class, json!(0), &[with(&["cat"]), unfit]),
        "bad_puzzle"
    );
    assert_eq!(
        save_over(school, &class, json!(0), &[with(&["cat"]), with(&["dog"])]),
        "bad_plan"
    );
    assert_eq!(school.get(&class, "")["homework"], json!([]));
    save(
        school,
        &class,
        &[with(&["freind", "cat", "colour"]), second.clone()],
    );
    assert_eq!(save_over(school, &class, json!(0), &[]), "stale");
    spell(&mut school.child(&class, 0, 1), &["friend", "cat", "color"]);
    spell(&mut school.child(&class, 1, 1), &["friend", "cat"]);

    // One change is a correction, and the other is another word.
    let mut first = with(&["friend", "hat", "colour"]);
    first["corrections"] = json!([{ "group": 0, "old": "freind", "new": "friend" }]);
    save(school, &class, &[first.clone(), second.clone()]);
    assert_eq!(
        school.marks(&class, 1),
        json!([["unfinished", 1, 3], ["unfinished", 1, 3]])
    );
    let token = school.call(
        &format!("POST {}/homework/1", class.path),
        &class.secret,
        Value::Null,
    );
    run(&mut school.bot(&way_back(&token)).0, &["/accept 3 color"]);
    assert_eq!(
        school.get(&class, "/markbook?work=2")["columns"][0]["items"][2]["accepted"],
        json!(["color"])
    );

    // A week that is put back stays open once it has begun, and one that is skipped does not.
    for field in ["opens", "due"] {
        first[field] = second[field].clone();
    }
    save(school, &class, &[first.clone()]);
    assert_eq!(listed(school, &class, 0), json!([[1, "practice", 3]]));
    first["is_skipped"] = json!(true);
    save(school, &class, &[first]);
    assert_eq!(listed(school, &class, 0), json!([]));
    save(school, &class, &[]);
    assert_eq!(
        columns(&school.get(&class, "")["homework"], &["number", "week"]),
        json!([[1, null]])
    );
    assert_eq!(school.marks(&class, 1)[0], json!(["unfinished", 2, 3]));
}

pub fn the_years_end_erases_the_pupils_and_keeps_the_plan(school: &School) {
    let class = school.class(&["Ann"]);
    school.edit(&class, json!({ "action": "group", "names": [[1, "Red"]] }));
    school.edit(&class, json!({ "action": "guests", "admitted": true }));
    let weeks = [week(1, 0, json!({ "1": list(&["cat"]) }))];
    save(school, &class, &weeks);
    spell(&mut school.child(&class, 0, 1), &["cat"]);
    let mut teacher = school.teacher(&class);
    let mut guest = eventually(|| {
        Some(school.bot(&format!("/join {}", class.code)))
            .filter(|joined| joined.1["event"] == "joined")
    })
    .0;
    run(&mut guest, &["/name Guest"]);
    run(&mut teacher, &["/start"]);
    run(&mut guest, &["owl"]);
    school.await_report(
        &class,
        &["name", "solved"],
        json!([["Guest", 1], ["Ann", 0]]),
    );
    let card = school.card(&class, 0);

    let left = school.edit(&class, json!({ "action": "end_year" }));
    assert_eq!(
        json!([
            left["pupils"],
            left["guests"],
            left["homework"],
            left["groups"]
        ]),
        json!([[], [], [], { "1": "Red" }])
    );
    hear(&mut guest, "removed");
    assert_eq!(
        school.bot(&format!("/resume {card}")).1["code"],
        "unknown_token"
    );
    assert_eq!(
        school.get(&class, "/markbook"),
        json!({ "pupils": [], "columns": [], "next": null })
    );
    assert_eq!(school.get(&class, "/plan")["plan"]["weeks"], json!(weeks));
    save(school, &class, &weeks);
    assert_eq!(
        columns(&school.get(&class, "")["homework"], &["kind", "words"]),
        json!([["test", 1], ["practice", 1]])
    );
}
