//! `admin`, beside servers that are running and with none.

use super::*;
use crate::old_files::{SCHOOL, fresh};
use crate::support::state::stop;
use crate::support::{BINARY, finish};

impl School {
    /// The exit code of `admin` with these `arguments`, and what it prints on each stream.
    fn try_admin(&self, arguments: &[&str]) -> (i32, String, String) {
        let mut command = std::process::Command::new(BINARY);
        command
            .env("SUDO_USER", "tech")
            .args(["admin", "--state", &self.1])
            .args(arguments);
        finish(&mut command, &std::env::temp_dir())
    }

    #[track_caller]
    fn admin(&self, arguments: &[&str]) -> String {
        let (code, output, error) = self.try_admin(arguments);
        assert_eq!(code, 0, "{error}");
        output
    }

    /// The objects that it prints with `--json`.
    #[track_caller]
    fn admin_json(&self, arguments: &[&str]) -> Value {
        let output = self.admin(&[arguments, &["--json"]].concat());
        output
            .lines()
            .map(|line| serde_json::from_str::<Value>(line).unwrap())
            .collect()
    }

    /// The id of the first pupil who is found by `name`, once their room has been saved.
    fn id_of(&self, name: &str) -> String {
        text(&eventually(|| self.admin_json(&["find", name]).get(0).cloned())["id"])
    }

    fn log(&self) -> Value {
        columns(&self.admin_json(&["log"]), &["action", "subject", "by"])
    }
}

/// These `columns` of the rows of an `export` that are such a `record`.
fn rows_of(export: &str, record: &str, columns: &[&str]) -> Value {
    let mut reader = csv::Reader::from_reader(export.strip_prefix('\u{feff}').unwrap().as_bytes());
    let headings = reader.headers().unwrap().clone();
    let place = |name: &str| headings.iter().position(|heading| heading == name).unwrap();
    let rows = reader
        .records()
        .map(Result::unwrap)
        .filter(|row| &row[0] == record);
    rows.map(|row| Value::from_iter(columns.iter().map(|name| &row[place(name)])))
        .collect()
}

/// A guest in the room of `class`, who has typed this `name`.
fn guest(school: &School, class: &Class, name: &str) -> Client {
    school.edit(class, json!({ "action": "guests", "admitted": true }));
    let mut guest = eventually(|| {
        let (client, reply) = school.bot(&format!("/join {}", class.code));
        (reply["event"] != "error").then_some(client)
    });
    run(&mut guest, &[&format!("/name {name}")]);
    guest
}

pub fn classes_and_pupils_are_listed_and_found_with_their_guests(school: &School) {
    let class = school.class(&["Zoë O’Neil", "Łukasz Lee", "مُحَمَّد"]);
    let pupil = json!({ "number": 1002, "name": "Łukasz Lee", "id": "X-4417" });
    school.edit(&class, json!({ "action": "update", "revision": school.get(&class, "")["revision"], "pupils": [pupil], "leavers": [] }));
    let _guest = guest(school, &class, "ZOE");
    let (mut setter, homework) = school.bot("/homework");
    run(&mut setter, &["/set title Week 2", "/add owl"]);
    run(
        &mut school.bot(&format!("/join {}", text(&homework["code"]))).0,
        &["/name zoey"],
    );

    let found = |name| columns(&school.admin_json(&["find", name]), &["name", "kind"]);
    let all = json!([["ZOE", "guest"], ["Zoë O’Neil", "pupil"], ["zoey", "guest"]]);
    let sorted = |mut value: Value| {
        value.as_array_mut().unwrap().sort_by_key(Value::to_string);
        value
    };
    eventually(|| (sorted(found("zöe")) == all).then_some(()));
    assert_eq!(found("o'neil, zoe"), json!([["Zoë O’Neil", "pupil"]]));
    assert_eq!(
        [found("LUK"), found("x44")],
        [(); 2].map(|()| json!([["Łukasz Lee", "pupil"]]))
    );
    assert_eq!(found("محمد"), json!([["مُحَمَّد", "pupil"]]));
    assert_eq!(found("nobody"), json!([]));
    assert_eq!(school.try_admin(&["find", "%"]).0, 1);

    let desk = school.call("GET /desk", &class.secret, Value::Null)["id"].take();
    let classes = school.admin_json(&["classes"]);
    let expected = json!([
        [class.code, "Owls", desk, 4],
        [homework["code"], "Week 2", null, 1]
    ]);
    assert_eq!(
        sorted(columns(&classes, &["code", "name", "desk", "pupils"])),
        sorted(expected)
    );
    let day = |field: &str| {
        time::OffsetDateTime::parse(
            &format!("{}T00:00:00Z", text(&classes[0][field])),
            &time::format_description::well_known::Rfc3339,
        )
        .unwrap()
    };
    assert_eq!((day("erasure_due") - day("last_use")).whole_days(), 400);
    assert_eq!(
        columns(&school.admin_json(&["desks"]), &["desk", "classes"]),
        json!([[desk, [class.code]]])
    );
    assert_eq!(school.log(), json!([]));
}

pub fn a_link_gives_back_a_class_or_its_desk(school: &School) {
    let class = school.class(&["Ann"]);
    let in_class = school.set(&class, &["owl"]).ask_json("/who")["homework"]["code"].take();
    let homework = school.bot("/homework").1;
    for code in [class.code.to_lowercase(), text(&homework["code"])] {
        let link = &school.admin_json(&["link", &code])[0];
        let (mut teacher, reply) = school.bot(&way_back(link));
        assert_eq!(reply["event"], "resumed", "{reply}");
        run(&mut teacher, &["/set lock on"]);
    }
    let printed = school.admin(&["link", &class.code, "--url", "https://words.example.org"]);
    assert!(
        printed.contains(&format!(
            " https://words.example.org/#class={}\n",
            class.token
        )),
        "{printed}"
    );
    let refusal = school.try_admin(&["link", &text(&in_class)]).2;
    assert!(
        refusal.ends_with(&format!(
            "homework in the class {}. Give that code\n",
            class.code
        )),
        "{refusal}"
    );

    let link = &school.admin_json(&["link", "--desk", &class.code])[0];
    let desk = school.call("GET /desk", &text(&link["secret"]), Value::Null);
    assert_eq!(desk, school.call("GET /desk", &class.secret, Value::Null));
    assert_eq!(
        school.log()[3],
        json!(["link", format!("desk {}", text(&desk["id"])), "tech"])
    );
}

pub fn a_class_is_handed_to_another_desk_and_the_old_one_is_erased(school: &School) {
    let class = school.class(&["Ann"]);
    let left_behind = school.class_on(&class.secret, &["Bo"]);
    let heir = school.class(&[]);
    let homeworks_token = school.set(&class, &["owl"]).ask_json("/resume");
    run(&mut school.child(&class, 0, 1), &["/start", "owl"]);
    let sound = recordings::tone(1, 800);
    recordings::record(school, &class, ["owl", "A+clue"], &sound);
    recordings::record(school, &class, ["cat", ""], &sound);
    let mut teacher = school.teacher(&class);

    school.admin(&["move", &class.code, "--to", &heir.code]);
    while teacher.object()["event"] != "goodbye" {}
    let start = format!("GET {}", class.path);
    assert_eq!(
        school.refusal(&start, &class.secret, Value::Null),
        "not_yours"
    );
    assert_eq!(
        school.refusal(&start, &class.token, Value::Null),
        "unknown_secret"
    );
    assert_eq!(
        school.bot(&way_back(&homeworks_token)).1["code"],
        "unknown_token"
    );

    let erased = &school.admin_json(&["erase", "--desk", &left_behind.code, "--yes"])[0];
    assert_eq!(
        columns(&erased["classes"], &["code", "pupils"]),
        json!([[left_behind.code, 1]])
    );
    assert_eq!(
        school.refusal("GET /desk", &class.secret, Value::Null),
        "unknown_secret"
    );
    let moved = Class {
        secret: heir.secret,
        ..class
    };
    assert_eq!(school.marks(&moved, 1), json!([["finished", 1, 1]]));
    assert_eq!(
        school.bot(&way_back(&school.get(&moved, ""))).1["event"],
        "resumed"
    );
    let recording =
        |entry| recordings::fetch(school, &format!("/desk/recording?{entry}"), &moved.secret);
    assert_eq!(
        (
            recording("word=owl&clue=A+clue"),
            recording("word=cat&clue=").0
        ),
        ((200, sound), 404)
    );
}

pub fn an_export_has_all_of_one_pupil_and_nothing_of_another(school: &School) {
    let class = school.class(&["=Ann, \"A\"", "Quokka"]);
    school.set(&class, &["owl"]);
    school.edit(
        &class,
        json!({ "action": "aid", "aids": [[1001, { "large": true }]] }),
    );
    run(
        &mut school.child(&class, 0, 1),
        &["/start", "oul", "o", "z"],
    );
    school.edit(
        &class,
        json!({ "action": "group", "names": [[2, "Red"]], "members": [[1001, 2]] }),
    );
    run(&mut school.child(&class, 1, 1), &["/start", "owwl"]);
    let mut teacher = school.teacher(&class);
    let mut players = [0, 1].map(|place| school.child(&class, place, 0));
    run(&mut teacher, &["/start"]);
    players
        .iter_mut()
        .for_each(|player| drop(run(player, &["owl"])));

    let id = school.id_of("ann");
    let export = eventually(|| {
        Some(school.admin(&["export", "--pupil", &id])).filter(|export| {
            export.contains("attempt,") && rows_of(export, "attempt", &[]).get(1).is_some()
        })
    });
    let attempts = rows_of(
        &export,
        "attempt",
        &["name", "kind", "word", "clue", "typed", "right"],
    );
    let name = "'=Ann, \"A\"";
    assert_eq!(
        attempts,
        json!([
            [name, "homework", "owl", "A clue", "oul", "0"],
            [name, "lesson", "owl", "A bird", "owl", "1"]
        ])
    );
    assert_eq!(
        rows_of(&export, "roster", &["details"]),
        json!([["group: Red, aids: {\"large\":true}, has_card: 1"]])
    );
    assert!(
        export.contains("latest_word: owl, latest_guesses: o z"),
        "{export}"
    );
    let secrets = [school.card(&class, 0), class.token.clone()];
    assert!(
        !export.contains("Quokka")
            && !export.contains("owwl")
            && !secrets.iter().any(|secret| export.contains(secret))
    );

    let whole = school.admin(&["export", "--class", &class.code]);
    assert_eq!(
        rows_of(&whole, "pupil", &["name"]),
        json!([[name], ["Quokka"]])
    );
    assert_eq!(
        rows_of(&whole, "attempt", &["typed"]),
        json!([["oul"], ["owl"], ["owwl"], ["owl"]])
    );
    assert_eq!(
        rows_of(&whole, "word", &["clue"]),
        json!([["A clue"], ["A bird"]])
    );
    assert_eq!(
        rows_of(&whole, "word for lessons", &["word"]),
        json!([["owl"]])
    );
    assert!(!secrets.iter().any(|secret| whole.contains(secret)));
    assert_eq!(
        school.log()[0],
        json!(["export", format!("pupil {id}"), "tech"])
    );
}

pub fn a_pupil_is_erased_from_a_lesson_in_play_and_from_their_earlier_class(school: &School) {
    let earlier = school.class(&["Ann"]);
    let class = school.class_on(&earlier.secret, &["Bo"]);
    school.set(&earlier, &["owl"]);
    run(&mut school.child(&earlier, 0, 1), &["/start", "owl"]);
    school.edit(
        &earlier,
        json!({ "action": "move", "pupil": 1001, "to": class.path["/classes/".len()..] }),
    );
    let card = school.card(&class, 1);
    let mut teacher = school.teacher(&class);
    let mut players = [
        school.child(&class, 1, 0),
        guest(school, &class, "Kit"),
        school.child(&class, 0, 0),
    ];
    run(&mut teacher, &["/start"]);
    run(&mut players[0], &["owl"]);

    let id = format!("{}-1001", earlier.code);
    assert_eq!(
        school.admin(&["erase", "--pupil", &id]),
        format!(
            "This would erase:\n  the pupil {id} \"Ann\" in \"Owls\", with 1 attempt\n  \
             the pupil {}-1002 \"Ann\" in \"Owls\", with 0 attempts\nNothing has changed. To erase it, add --yes.\n",
            class.code
        )
    );
    assert_eq!(
        (school.card(&class, 1), school.log()),
        (card.clone(), json!([]))
    );

    for id in [id, school.id_of("kit")] {
        school.admin(&["erase", "--pupil", &id, "--yes"]);
    }
    players[..2]
        .iter_mut()
        .for_each(|player| hear(player, "removed"));
    assert_eq!(players[1].ask_json("/name")["name"], Value::Null);
    run(&mut players[2], &["owl"]);
    school.await_report(&class, &["name", "solved"], json!([["Bo", 1]]));
    assert_eq!(
        [
            school.admin_json(&["find", "ann"]),
            school.admin_json(&["find", "kit"])
        ],
        [json!([]), json!([])]
    );
    assert_eq!(school.marks(&earlier, 1), json!([]));
    assert_eq!(
        school.bot(&format!("/resume {card}")).1["code"],
        "unknown_token"
    );
    assert!(!school.admin(&["log"]).contains("Ann") && school.log().as_array().unwrap().len() == 2);
}

pub fn a_class_is_erased_under_its_lesson_and_no_save_brings_it_back(school: &School) {
    let class = school.class(&["Ann"]);
    let other = school.class_on(&class.secret, &["Bo"]);
    let mut teacher = school.teacher(&class);
    let mut ann = school.child(&class, 0, 0);
    run(&mut teacher, &["/start"]);
    school.admin(&["erase", "--class", &class.code, "--yes"]);
    for client in [&mut teacher, &mut ann] {
        while !["closed", "goodbye"].contains(&client.object()["event"].as_str().unwrap()) {}
    }
    // This is saved no sooner than anything of the erased class would be.
    let _guest = guest(school, &other, "Kit");
    school.id_of("kit");
    assert_eq!(
        columns(&school.admin_json(&["classes"]), &["code"]),
        json!([[other.code]])
    );
    assert_eq!(
        school.bot(&format!("/resume {}", class.token)).1["code"],
        "unknown_token"
    );
}

#[test]
fn with_no_server_a_name_leaves_the_file_and_the_round_goes_on_without_it() {
    let state = State::new();
    let start = || School::on(state.path().to_str().unwrap(), 1, &["--keep-days", "30"]);
    let mut school = start();
    let class = school.class(&["Wilhelmina", "Bo"]);
    let mut teacher = school.teacher(&class);
    let mut players = [
        school.child(&class, 0, 0),
        guest(&school, &class, "Quokka"),
        school.child(&class, 1, 0),
    ];
    run(&mut teacher, &["/start"]);
    players
        .iter_mut()
        .for_each(|player| drop(run(player, &["oul"])));
    stop(school.0.remove(0).0);
    state.alter("UPDATE holders SET used_at = 1900000000");

    assert!(state.has("Wilhelmina") && state.has("Quokka"));
    for name in ["wilh", "quok"] {
        school.admin(&["erase", "--pupil", &school.id_of(name), "--yes"]);
    }
    assert!(!state.has("Wilhelmina") && !state.has("Quokka"));
    let desk = text(&school.admin_json(&["desks"])[0]["desk"]);
    assert_eq!(
        school.admin(&["classes"]),
        format!(
            "CODE      KIND   DESK              PUPILS  LAST USE    ERASURE DUE  NAME\n\
             {}  class  {desk}  1       2030-03-17  2030-04-16   Owls\n",
            class.code
        )
    );

    let school = start();
    let _teacher = school.bot(&format!("/resume {}", class.token));
    run(&mut school.child(&class, 0, 0), &["owl"]);
    school.await_report(&class, &["name", "attempts"], json!([["Bo", ["oul"]]]));
}

#[test]
fn no_database_is_made_by_mistake_and_an_older_one_is_read_without_being_converted() {
    let state = State::new();
    let school = School(Vec::new(), state.path().to_str().unwrap().into());
    for task in [&["classes"][..], &["erase", "--class", "22223333", "--yes"]] {
        let (code, _, said) = school.try_admin(task);
        assert!(code == 1 && said.contains("cannot find it"), "{said}");
    }
    assert_eq!(std::fs::read_dir(&state.0).unwrap().count(), 0);

    let state = fresh(SCHOOL.0);
    let school = School(Vec::new(), state.path().to_str().unwrap().into());
    let before = std::fs::read(state.path()).unwrap();
    let id = school.id_of("zoe");
    assert!(std::fs::read(state.path()).unwrap() == before);
    assert!(school.admin(&["export", "--pupil", &id]).contains("freind"));
}

#[cfg(feature = "postgres")]
#[test]
#[ignore = "needs PostgreSQL"]
fn an_empty_postgres_is_left_empty() {
    let database = crate::support::postgres::Postgres::start();
    let refusal = School(Vec::new(), database.url()).try_admin(&["classes"]).2;
    assert_eq!(
        refusal,
        "error: cannot use PostgreSQL: no server has used that database\n"
    );
    assert_eq!(
        database.query("SELECT count(*) FROM pg_tables WHERE schemaname = 'public'"),
        "0"
    );
}
