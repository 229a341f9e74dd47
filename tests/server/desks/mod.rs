//! Desks, rosters, cards, plans and tests. Each scenario runs on a state file, and on two nodes that share PostgreSQL.

mod access;
mod admin;
mod aids;
mod cards;
mod lists;
mod plans;
mod recordings;
mod review;
mod rosters;
mod tests;

use std::net::SocketAddr;

use serde_json::{Value, json};

use crate::support::state::{State, way_back};
use crate::support::web::request;
use crate::support::{Client, Server, eventually};

/// Has each scenario be a test on either kind of database.
macro_rules! scenarios {
    ($($file:ident :: $name:ident,)*) => {
        mod sqlite {
            $(#[test]
            fn $name() {
                let state = super::State::new();
                super::$file::$name(&super::School::on(state.path().to_str().unwrap(), 1, &[]));
            })*
        }

        #[cfg(feature = "postgres")]
        mod postgres {
            $(#[test]
            #[ignore = "needs PostgreSQL"]
            fn $name() {
                let database = crate::support::postgres::Postgres::start();
                super::$file::$name(&super::School::on(&database.url(), 2, &["--node", "127.0.0.1:0"]));
            })*
        }
    };
}

scenarios! {
    access::each_route_takes_only_its_own_teachers_secret_from_its_own_page,
    access::a_desks_link_is_replaced_in_two_steps,
    access::a_class_comes_to_one_desk_by_its_link_and_leaves_it_when_that_is_replaced,
    admin::classes_and_pupils_are_listed_and_found_with_their_guests,
    admin::a_link_gives_back_a_class_or_its_desk,
    admin::a_class_is_handed_to_another_desk_and_the_old_one_is_erased,
    admin::an_export_has_all_of_one_pupil_and_nothing_of_another,
    admin::a_pupil_is_erased_from_a_lesson_in_play_and_from_their_earlier_class,
    admin::a_class_is_erased_under_its_lesson_and_no_save_brings_it_back,
    aids::only_their_own_child_is_told_of_aids_and_a_mark_is_out_of_the_words_asked,
    aids::a_word_that_the_clock_cuts_short_does_not_count_for_a_child_with_no_clock,
    recordings::only_its_teacher_and_a_pupil_who_has_been_dealt_its_word_get_a_recording,
    recordings::a_test_sends_no_text_of_a_word_that_has_been_recorded,
    recordings::what_is_not_sound_is_refused_and_the_old_take_stays,
    review::a_teacher_sees_a_childs_review_and_can_drop_a_word_or_turn_it_off,
    cards::a_card_leads_to_the_lesson_and_the_homework_as_one_child,
    cards::a_roster_keeps_guests_out_until_they_are_let_in,
    cards::a_replaced_card_stops_working_everywhere_and_the_marks_stay,
    cards::homework_is_set_whole_or_not_at_all_and_deleted_alone,
    lists::a_stale_copy_never_overwrites_or_deletes_a_list,
    plans::a_week_opens_by_itself_and_each_child_has_their_groups_list,
    plans::a_plan_is_saved_whole_over_its_own_version_and_loses_no_mark,
    plans::the_years_end_erases_the_pupils_and_keeps_the_plan,
    tests::nothing_that_a_pupil_is_sent_tells_right_from_wrong_until_the_end,
    tests::a_test_closes_the_practice_of_its_words_and_opens_again_for_the_absent,
    tests::a_clue_shows_no_other_word_of_its_test_and_an_unfinished_mark_is_out_of_all,
    tests::marks_from_paper_can_be_changed_and_never_replace_what_was_typed,
    tests::a_finish_outlasts_an_added_word_and_the_report_says_what_was_shown,
    rosters::loading_a_roster_again_adds_the_new_and_loses_no_mark,
    rosters::a_child_moves_with_their_card_and_marks_and_is_erased_from_both_classes,
    rosters::the_earlier_of_two_first_attempts_stands_after_a_merge,
    rosters::a_new_card_or_a_merge_in_mid_round_leaves_each_attempt_with_its_word,
    rosters::an_erased_pupil_is_not_saved_again_by_their_room,
}

/// Servers on one database, and where that is. Teachers' rooms are on the first, and desks and pupils use the last.
pub struct School(Vec<(Server, SocketAddr)>, String);

/// A desk's secret, and one of its classes.
pub struct Class {
    secret: String,
    path: String,
    code: String,
    token: String,
}

impl School {
    fn on(state: &str, nodes: usize, flags: &[&str]) -> Self {
        let start = |_| {
            let server =
                Server::hello(&[&["--web", "127.0.0.1:0", "--state", state], flags].concat());
            let web = server.next_address("web");
            (server, web)
        };
        Self((0..nodes).map(start).collect(), state.into())
    }

    /// The status and the document that answer `start`, with this `secret`, further `headers` and `body`.
    fn send(&self, start: &str, secret: &str, headers: &str, body: &Value) -> (u16, Value) {
        let headers =
            format!("Hangman-Secret: {secret}\r\nContent-Type: application/json\r\n{headers}");
        let body = if body.is_null() {
            String::new()
        } else {
            body.to_string()
        };
        let (head, body) = request(self.0.last().unwrap().1, start, &headers, body.as_bytes());
        (
            head[9..12].parse().unwrap(),
            serde_json::from_slice(&body).unwrap_or_default(),
        )
    }

    /// The document that answers `start`, which must succeed.
    #[track_caller]
    fn call(&self, start: &str, secret: &str, body: Value) -> Value {
        let (status, document) = self.send(start, secret, "", &body);
        assert_eq!(status, 200, "{start}: {document}");
        document
    }

    /// The code with which `start` is refused, if it is.
    fn refusal(&self, start: &str, secret: &str, body: Value) -> Value {
        match self.send(start, secret, "", &body) {
            (200, _) => Value::Null,
            (_, mut refusal) => refusal["code"].take(),
        }
    }

    fn desk(&self) -> String {
        text(&self.call("POST /desks", "", json!({}))["secret"])
    }

    /// A new class on the desk with this `secret`, which has these children.
    fn class_on(&self, secret: &str, names: &[&str]) -> Class {
        let made = self.call("POST /desk/classes", secret, json!({ "name": "Owls" }));
        let class = Class {
            secret: secret.into(),
            path: format!("/classes/{}", text(&made["id"])),
            code: text(&made["code"]),
            token: text(&made["token"]),
        };
        let pupils = Vec::from_iter(names.iter().map(|name| json!({ "name": name })));
        let update = json!({ "action": "update", "revision": made["revision"], "pupils": pupils, "leavers": [] });
        self.edit(&class, update);
        class
    }

    fn class(&self, names: &[&str]) -> Class {
        self.class_on(&self.desk(), names)
    }

    #[track_caller]
    fn get(&self, class: &Class, rest: &str) -> Value {
        self.call(
            &format!("GET {}{rest}", class.path),
            &class.secret,
            Value::Null,
        )
    }

    #[track_caller]
    fn edit(&self, class: &Class, action: Value) -> Value {
        self.call(
            &format!("POST {}/pupils", class.path),
            &class.secret,
            action,
        )
    }

    /// Sets these `words`, and returns the teacher in that homework.
    fn set(&self, class: &Class, words: &[&str]) -> Client {
        let words = Vec::from_iter(words.iter().map(|word| [word, "A clue"]));
        let plan = json!({ "settings": { "title": "Week 1" }, "words": words });
        let set = self.call(
            &format!("POST {}/homework", class.path),
            &class.secret,
            plan,
        );
        let start = format!("POST {}/homework/{}", class.path, set["number"]);
        self.bot(&way_back(&self.call(&start, &class.secret, Value::Null)))
            .0
    }

    fn bot(&self, line: &str) -> (Client, Value) {
        self.0.last().unwrap().0.bot(line)
    }

    /// The teacher of `class`, in its room, with a spelling lesson ready.
    fn teacher(&self, class: &Class) -> Client {
        let mut teacher = self.0[0].0.bot(&format!("/resume {}", class.token)).0;
        run(
            &mut teacher,
            &["/set spell on", "/set rounds off", "/add A bird|owl"],
        );
        teacher
    }

    /// The card of the child at this `place` on the roster of `class`.
    fn card(&self, class: &Class, place: usize) -> String {
        text(&self.get(class, "")["pupils"][place]["card"])
    }

    /// That child, in the work with this `number`.
    fn child(&self, class: &Class, place: usize, number: u32) -> Client {
        let mut child = self.bot(&format!("/resume {}", self.card(class, place))).0;
        run(&mut child, &[&format!("/work {number}")]);
        child
    }

    /// Has the server carry out `action` on the homework of `class` with this `number`. Returns any refusal.
    fn act(&self, class: &Class, number: u32, action: Value) -> Value {
        let start = format!("POST {}/homework/{number}/actions", class.path);
        self.refusal(&start, &class.secret, action)
    }

    /// Each pupil's state, mark and number of words in the homework with this `number`, or null with no cell.
    fn marks(&self, class: &Class, number: u32) -> Value {
        let page = self.get(class, &format!("/markbook?work={number}"));
        let mark = |pupil: &Value| {
            let cell = page["columns"][0]["cells"].get(pupil["number"].to_string());
            json!(cell.map(|cell| [&cell["state"], &cell["right"], &cell["words"]]))
        };
        page["pupils"]
            .as_array()
            .unwrap()
            .iter()
            .map(mark)
            .collect()
    }

    /// Waits until these `fields` of the players in the report on the lessons of `class` are as `expected`.
    #[track_caller]
    fn await_report(&self, class: &Class, fields: &[&str], expected: Value) {
        eventually(|| {
            let players = &self.get(class, "/report")["players"];
            let has_all = fields.iter().all(|field| players[0].get(field).is_some());
            (has_all && columns(players, fields) == expected).then_some(())
        });
    }
}

#[track_caller]
fn text(value: &Value) -> String {
    value.as_str().unwrap().into()
}

/// Sends each of `lines`, none of which may be refused, and returns the last reply.
#[track_caller]
fn run(client: &mut Client, lines: &[&str]) -> Value {
    let mut reply = Value::Null;
    for line in lines {
        reply = client.ask_json(line);
        assert_ne!(reply["event"], "error", "{line}: {reply}");
    }
    reply
}

/// These `fields` of each of `objects`.
#[track_caller]
fn columns(objects: &Value, fields: &[&str]) -> Value {
    let row = |object: &Value| {
        Value::from_iter(
            fields
                .iter()
                .map(|field| object.get(field).expect(field).clone()),
        )
    };
    objects.as_array().unwrap().iter().map(row).collect()
}

/// Waits until `client` hears of an `event`.
fn hear(client: &mut Client, event: &str) {
    while client.object()["event"] != event {}
}

#[cfg(feature = "postgres")]
#[test]
#[ignore = "needs PostgreSQL"]
fn a_desk_is_copied_to_postgres_with_its_lists_cards_and_marks() {
    let state = State::new();
    let path = state.path();
    let mut school = School::on(path.to_str().unwrap(), 1, &[]);
    let class = school.class(&["Ann Lee"]);
    school.set(&class, &["owl"]);
    run(&mut school.child(&class, 0, 1), &["/start", "oul"]);
    school.call(
        "PUT /desk/lists/1?version=0",
        &class.secret,
        json!({ "name": "Birds" }),
    );
    school.edit(
        &class,
        json!({ "action": "group", "names": [[2, "Red"]], "members": [[1001, 2]] }),
    );
    plans::save(
        &school,
        &class,
        &[plans::week(1, 0, json!({ "2": [["cat", ""]] }))],
    );
    recordings::record(
        &school,
        &class,
        ["owl", "A+clue"],
        &recordings::tone(1, 800),
    );
    let kept = |school: &School| {
        let lists = school.call("GET /desk/lists", &class.secret, Value::Null);
        [
            lists,
            school.get(&class, "")["pupils"].take(),
            school.marks(&class, 1),
            school.get(&class, "/plan"),
            school.get(&class, "")["groups"].take(),
            json!(recordings::fetch(
                school,
                "/desk/recording?word=owl&clue=A+clue",
                &class.secret
            )),
        ]
    };
    let before = kept(&school);
    crate::support::state::stop(school.0.remove(0).0);

    let database = crate::support::postgres::Postgres::start();
    let copied = crate::support::run(state.0.path(), &["copy", "state", &database.url()]);
    assert_eq!(copied.0, 0, "{copied:?}");
    let school = School::on(&database.url(), 1, &["--node", "127.0.0.1:0"]);
    assert_eq!(kept(&school), before);
    assert_eq!(before[5], json!((200, recordings::tone(1, 800))));
    assert_eq!(before[2], json!([["unfinished", 0, 1]]));
    assert_eq!(
        school.child(&class, 0, 1).ask_json("/who")["homework"]["words"],
        1
    );
}
