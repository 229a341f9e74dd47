//! Who may use a desk's routes, and how many desks there can be.

use super::*;
use crate::support::folder;

pub fn each_route_takes_only_its_own_teachers_secret_from_its_own_page(school: &School) {
    let class = school.class(&["Ann"]);
    let other = school.class(&[]);
    let homeworks_token = text(&school.set(&class, &["owl"]).ask_json("/resume")["token"]);
    school.edit(&class, json!({ "action": "guests", "admitted": true }));
    let guests_token = text(&school.bot(&format!("/join {}", class.code)).1["token"]);
    let of_desk = [
        "POST /desk/link",
        "PUT /desk/link",
        "GET /desk/backup",
        "PUT /desk/backup",
        "GET /desk/lists",
        "PUT /desk/lists/a?version=0",
        "DELETE /desk/lists/a?version=0",
        "POST /desk/recordings",
        "GET /desk/recording?word=owl&clue=",
        "PUT /desk/recording?word=owl&clue=",
        "DELETE /desk/recording?word=owl&clue=",
        "GET /desk/recording/lesson?word=owl&clue=",
        "POST /desk/classes",
        "POST /desk/adopted",
        "POST /desk/homework",
    ];
    let of_class = [
        "GET *",
        "PUT */name",
        "GET */report",
        "POST */matches",
        "POST */pupils",
        "GET */pupils/1001/review",
        "POST */pupils/1001/review",
        "GET */plan",
        "PUT */plan",
        "GET */lists/hello",
        "GET */markbook",
        "POST */homework/1/actions",
        "POST */homework",
        "POST */homework/1",
    ];
    let of_class = of_class.map(|route| route.replace('*', &class.path));
    let of_class = Vec::from_iter(of_class.iter().map(String::as_str));
    let all = [&of_desk[..], &of_class, &["GET /desk"]].concat();

    let card = school.card(&class, 0);
    let elsewhere = "Origin: http://elsewhere.test\r\n";
    let anyones = [&all[..], &["POST /desks", "POST /desks/own", "POST /qr"]].concat();
    let trials: [(&str, &str, &[&str], u16); 10] = [
        ("", "", &all, 401),
        (&card, "", &all, 401),
        (&class.code, "", &all, 401),
        (&guests_token, "", &all, 401),
        (&homeworks_token, "", &all, 401),
        ("2222333344445555AAAA", "", &all, 401),
        (&class.token, "", &of_desk, 403),
        (&other.token, "", &of_class, 403),
        (&other.secret, "", &of_class, 403),
        (&class.secret, elsewhere, &anyones, 403),
    ];
    // A wrong secret is answered late, so each is tried on all its routes at once.
    let web = school.0.last().unwrap().1;
    for (secret, headers, routes, status) in trials {
        let headers = format!("Hangman-Secret: {secret}\r\n{headers}");
        std::thread::scope(|scope| {
            for route in routes {
                let headers = &headers;
                scope.spawn(move || {
                    let (head, _) = request(web, route, headers, b"{}");
                    assert_eq!(head[9..12], status.to_string(), "{route} with {headers}");
                });
            }
        });
    }

    let alone = school.call("GET /desk", &class.token, Value::Null);
    assert_eq!(
        json!([alone["id"], columns(&alone["classes"], &["name", "cards"])]),
        json!([null, [["Owls", 1]]])
    );
    let second = school.class_on(&class.secret, &[]);
    let moving =
        |to: &Class| json!({ "action": "move", "pupil": 1001, "to": to.path["/classes/".len()..] });
    let start = format!("POST {}/pupils", class.path);
    assert_eq!(
        school.refusal(&start, &class.token, moving(&second)),
        "not_yours"
    );
    assert_eq!(
        school.refusal(&start, &class.secret, moving(&other)),
        "unknown_room"
    );
}

pub fn a_desks_link_is_replaced_in_two_steps(school: &School) {
    let old = school.class(&[]).secret;
    let new = text(&school.call("POST /desk/link", &old, Value::Null)["secret"]);
    let desk = school.call("GET /desk", &old, Value::Null);
    school.call("PUT /desk/link", &new, Value::Null);
    assert_eq!(school.call("GET /desk", &new, Value::Null), desk);
    assert_eq!(
        school.refusal("GET /desk", &old, Value::Null),
        "unknown_secret"
    );
}

pub fn a_class_comes_to_one_desk_by_its_link_and_leaves_it_when_that_is_replaced(school: &School) {
    let [first, second] = [(); 2].map(|()| school.desk());
    let names = |secret| {
        columns(
            &school.call("GET /desk", secret, Value::Null)["classes"],
            &["name"],
        )
    };
    for (command, name) in [("/class", json!("Owls")), ("/homework", json!("Week 1"))] {
        let (mut teacher, opened) = school.0[0].0.bot(command);
        run(&mut teacher, &["/set title Week 1"]);
        let adoption = json!({ "token": opened["token"], "name": "Owls" });
        school.call("POST /desk/adopted", &first, adoption.clone());
        school.call("POST /desk/adopted", &first, adoption.clone());
        assert_eq!(
            school.refusal("POST /desk/adopted", &second, adoption.clone()),
            "on_other_desk"
        );
        assert_eq!(
            [names(&first), names(&second)],
            [json!([[name]]), json!([])]
        );
        run(&mut teacher, &["/newtoken"]);
        assert_eq!(names(&first), json!([]));
        assert_eq!(
            school.refusal("POST /desk/adopted", &first, adoption),
            "unknown_token"
        );
    }

    // A colleague cannot take a class from the desk that made it. Its homework's old token ends.
    let class = school.class_on(&first, &[]);
    let old = way_back(&school.set(&class, &["owl"]).ask_json("/resume"));
    let new = run(&mut school.teacher(&class), &["/newtoken"]);
    assert_eq!(school.get(&class, "")["token"], new["token"]);
    assert_eq!(school.bot(&old).1["code"], "unknown_token");
    let fresh = school.call(
        &format!("POST {}/homework/1", class.path),
        &first,
        Value::Null,
    );
    assert_eq!(school.bot(&way_back(&fresh)).1["homework"]["words"], 1);
}

#[test]
fn a_desk_and_each_class_need_the_teachers_key_and_no_secret_is_stored() {
    let state = State::new();
    let key = folder(&[("key", "sesame")]);
    let flags = [
        "--teacher-key-file",
        &key.path().join("key").display().to_string(),
    ]
    .map(String::from);
    let school = School::on(
        state.path().to_str().unwrap(),
        1,
        &flags.each_ref().map(String::as_str),
    );
    assert_eq!(school.refusal("POST /desks", "", json!({})), "needs_key");
    let secret = text(&school.call("POST /desks", "", json!({ "key": "sesame" }))["secret"]);
    for start in ["POST /desk/classes", "POST /desk/homework"] {
        let mut document = json!({ "name": "Owls", "settings": {}, "key": "barley" });
        assert_eq!(
            school.refusal(start, &secret, document.clone()),
            "needs_key"
        );
        document["key"] = "sesame".into();
        school.call(start, &secret, document);
    }
    assert!(state.has("Owls") && !state.has(&secret));
}

#[test]
fn one_address_makes_only_so_many_desks_and_a_desk_has_only_so_many_classes() {
    let state = State::new();
    let school = School::on(state.path().to_str().unwrap(), 1, &[]);
    let secret = school.desk();
    let until_refused = |start, secret| {
        let mut answers = (0..).map(|made| {
            (
                made,
                school.refusal(start, secret, json!({ "name": "Owls" })),
            )
        });
        json!(answers.find(|(_, code)| !code.is_null()))
    };
    assert_eq!(
        until_refused("POST /desk/classes", &secret),
        json!([100, "desk_full"])
    );
    assert_eq!(
        until_refused("POST /desks", ""),
        json!([411, "daily_limit"])
    );
}

#[test]
fn with_no_database_there_are_no_desks_or_cards() {
    let (server, web) = crate::support::web::with_web(&[]);
    let school = School(vec![(server, web)], String::new());
    assert_eq!(school.refusal("POST /desks", "", json!({})), "needs_state");
    let mut teacher = school.bot("/class").0;
    for line in ["/pupil Ann", "/guests on", "/work", "/homework"] {
        assert_eq!(teacher.ask_json(line)["code"], "needs_state", "{line}");
    }
}
