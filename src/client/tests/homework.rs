//! Homework: setting it, doing it, changing it, and its report.

use serde_json::json;

use super::*;

/// A teacher who has set `words`, and the line that joins their homework.
pub fn set(world: &World, words: &[&str]) -> (Player, String) {
    let (mut teacher, opened) = world.back("/homework");
    words
        .iter()
        .for_each(|word| teacher.run(&[&format!("/add Clue|{word}")]));
    teacher.run(&["/set speech en-GB"]);
    (
        teacher,
        format!("/join {}", opened["code"].as_str().unwrap()),
    )
}

pub fn pupil(world: &World, join: &str, name: &str) -> Player {
    let mut pupil = world.back(join).0;
    pupil.run(&[&format!("/name {name}")]);
    pupil
}

/// Has `pupil` spell the next word rightly, unless it is one that they `miss`. Returns the word.
pub fn spell_next(pupil: &mut Player, miss: &[&str]) -> Option<String> {
    let word = pupil.ask("/start")["say"].as_str()?.to_owned();
    if miss.contains(&&*word) {
        pupil.run(&[&format!("{word}x")]);
    }
    pupil.run(&[&word]);
    Some(word)
}

/// One field of each pupil in the report.
pub fn reported(teacher: &mut Player, field: &str) -> Value {
    column(&teacher.ask("/report")["players"], field)
}

#[test]
fn a_missed_word_returns_until_it_is_right_or_has_had_three_tries() {
    let world = World::stored("ox");
    let (mut teacher, join) = set(&world, &["aa", "bb", "cc", "dd", "ee", "ff"]);
    let mut kit = pupil(&world, &join, "Kit");
    let mut dealt = Vec::from_iter([(); 2].map(|()| spell_next(&mut kit, &["aa", "bb"]).unwrap()));
    dealt.extend(std::iter::from_fn(|| spell_next(&mut kit, &["aa"])));
    assert_eq!(dealt.join(" "), "aa bb cc dd aa bb ee ff aa");
    let done = kit.ask("/start");
    let progress = ["words", "first_try", "learned", "left"].map(|field| &done["homework"][field]);
    assert_eq!(
        json!([done["event"], progress]),
        json!(["homework_done", [6, 4, 5, 0]])
    );
    assert_eq!(
        done["results"][1],
        json!({ "puzzle": "bb", "attempt": "bbx", "first_try": false, "learned": true })
    );

    let report = teacher.ask("/report");
    let line = &report["players"][0];
    assert_eq!(
        column(&report["words"], "missed"),
        json!([1, 1, 0, 0, 0, 0])
    );
    assert_eq!(
        json!([
            line["attempts"],
            line["first_try"],
            line["learned"],
            line["late"],
            line["finished"].is_string()
        ]),
        json!([["aax", "bbx", "cc", "dd", "ee", "ff"], 4, 5, false, true])
    );
    assert!(
        !teacher
            .say("/report csv")
            .contains(line["token"].as_str().unwrap())
    );
}

#[test]
fn leaving_a_second_window_and_a_kill_give_no_second_first_attempt() {
    let world = World::stored("ox");
    let (mut teacher, join) = set(&world, &["aa", "bb", "cc"]);
    let mut kit = pupil(&world, &join, "Kit");
    let way_back = kit.way_back();
    let of_teacher = teacher.way_back();
    let step = kit.ask("/start")["step"].take();
    let (mut window, state) = world.back(&way_back);
    assert_eq!(
        json!([state["name"], state["expect"]]),
        json!(["Kit", "spelling"])
    );
    kit.run(&["ax", "/leave", &join]);
    assert_eq!(kit.ask("/start")["attempt"], "ax");
    assert_eq!(window.ask("aa")["event"], "right_answer");
    window.run(&["/start"]);
    assert_eq!(kit.ask(&format!("/at {step} aa"))["code"], "too_late");
    window.run(&["/stop", "/start", "cx", "/quit"]);

    let world = world.kill("ox");
    assert_eq!(world.back(&way_back).1["expect"], "guess");
    let mut teacher = world.back(&of_teacher).0;
    assert_eq!(
        reported(&mut teacher, "attempts"),
        json!([["ax", null, "cx"]])
    );
    assert_eq!(
        reported(&mut teacher, "first_marks"),
        json!([[false, false, false]])
    );
}

#[test]
fn a_pupil_learns_nothing_of_others_or_of_words_to_come_and_takes_over_nobody() {
    let world = World::stored("ox");
    let (mut teacher, join) = set(&world, &["aardvark", "zebra"]);
    spell_next(&mut pupil(&world, &join, "Quokka"), &[]);
    let (mut other, joined) = world.back(&join);
    let lines = "/who,/report,/report csv,/words,/list,/set,/kick #2,/erase #2,/clear,/close,/set lock on,/add a,/watch,/start,/challenge";
    let heard =
        String::from_iter(lines.split(',').map(|line| other.say(line))) + &joined.to_string();
    assert!(heard.contains("aardvark") && !heard.contains("zebra") && !heard.contains("Quokka"));
    assert_eq!(other.ask("/name quokka")["homework"]["learned"], 0);
    assert_eq!(
        reported(&mut teacher, "name_used_twice"),
        json!([true, true])
    );
    other.run(&["x"]);
    assert_eq!(other.ask("/name Other")["code"], "name_fixed");

    teacher.run(&["/set lock on"]);
    assert_eq!(world.back(&join).1["code"], "room_locked");
    assert_eq!(teacher.ask("/start")["code"], "not_pupil");
    let token = reported(&mut teacher, "token")[0].take();
    assert_eq!(
        world
            .back(&format!("/resume {}", token.as_str().unwrap()))
            .1["name"],
        "Quokka"
    );
    assert_eq!(
        world
            .back(&format!(
                "/check {} {}",
                token.as_str().unwrap(),
                &join[6..]
            ))
            .1["found"],
        true
    );
}

#[test]
fn words_can_be_corrected_added_and_removed_and_marks_stay_with_them() {
    let world = World::stored("ox");
    let (mut teacher, join) = set(&world, &["freind", "bb", "cc", "dd"]);
    let mut kit = pupil(&world, &join, "Kit");
    kit.run(&["/start", "friend", "/stop", "/start", "bx", "bb", "/start"]);
    teacher.run(&[
        "/replace 1 A pal|friend",
        "/remove 2",
        "/replace 3 ce",
        "/add ee",
    ]);
    assert_eq!(kit.ask("ce")["event"], "right_spelling");
    kit.run(&["/start"]);
    teacher.run(&["/remove #4"]);
    assert_eq!(kit.ask("dd")["code"], "waiting");
    assert_eq!(teacher.ask("/remove 4")["code"], "unknown_entry");
    assert_eq!(
        column(&teacher.ask("/words")["entries"], "number"),
        json!([1, 3, 5])
    );
    assert_eq!(
        reported(&mut teacher, "first_marks"),
        json!([[true, true, null]])
    );

    teacher.run(&["/clear", "/add ce", "/add bb"]);
    assert_eq!(reported(&mut teacher, "attempts"), json!([["bx", "ce"]]));
    (2..200).for_each(|n| teacher.run(&[&format!("/add w{n}")]));
    assert_eq!(teacher.ask("/add more")["code"], "list_full");
    assert_eq!(teacher.ask("/list a")["homework"]["words"], 1);
}

#[test]
fn it_can_be_plain_hangman() {
    let world = World::stored("ox");
    let (mut teacher, join) = set(&world, &["aa", "bb"]);
    teacher.run(&["/set spell off", "/set misses 1"]);
    let mut kit = pupil(&world, &join, "Kit");
    let dealt = kit.ask("/start");
    assert_eq!(
        json!([dealt["mask"], dealt["say"]]),
        json!([[null, null], null])
    );
    kit.run(&["z", "/start", "b", "/start", "a"]);
    assert_eq!(
        ["first_try", "learned"].map(|field| reported(&mut teacher, field)),
        [json!([1]), json!([2])]
    );
}

#[test]
fn it_takes_two_hundred_who_have_worked_and_those_who_only_joined_crowd_out_nobody() {
    let world = World::stored("ox");
    let (mut teacher, join) = set(&world, &["aa"]);
    let [mut thinking, mut erased, mut last] =
        ["Kit", "Pest", "Last"].map(|name| pupil(&world, &join, name));
    thinking.run(&["/start"]);
    teacher.run(&["/erase Pest"]);
    (0..350).for_each(|_| world.bot().run(&[&join]));
    assert_eq!(thinking.ask("aa")["event"], "right_spelling");
    assert_eq!(erased.ask("/start")["event"], "removed");
    (1..200).for_each(|_| world.bot().run(&[&join, "/start", "aa"]));
    last.run(&["/start"]);
    assert_eq!(
        [
            last.ask("aa")["code"].take(),
            world.back(&join).1["code"].take()
        ],
        ["room_full"; 2]
    );
    let learned = reported(&mut teacher, "learned");
    assert_eq!(
        learned
            .as_array()
            .unwrap()
            .iter()
            .filter(|count| **count == 1)
            .count(),
        200
    );
    teacher.run(&["/erase Kit"]);
    last.run(&["aa"]);
}

#[tokio::test(start_paused = true)]
async fn late_work_is_flagged() {
    let world = World::stored("ox");
    let (mut teacher, join) = set(&world, &["aa"]);
    let [mut early, mut late] = ["Early", "Late"].map(|name| pupil(&world, &join, name));
    spell_next(&mut early, &[]);
    wait(8.0 * DAY).await;
    spell_next(&mut late, &[]);
    assert_eq!(reported(&mut teacher, "late"), json!([false, true]));

    assert_eq!(teacher.ask("/set due Friday")["code"], "bad_setting");
    let due = teacher.ask("/set due 2999-01-31T16:00:00+01:00")["homework"]["due"].take();
    assert_eq!(
        json!([due, reported(&mut teacher, "late")]),
        json!(["2999-01-31T15:00:00Z", [false, false]])
    );
}

#[tokio::test(start_paused = true)]
async fn erasing_a_pupil_or_deleting_it_erases_the_names() {
    let world = World::stored("ox");
    let (mut teacher, join) = set(&world, &["aa"]);
    let names = ["Quokka", "Numbat", "Wombat"];
    let mut pupils = names.map(|name| {
        let mut pupil = world.bot();
        pupil.run(&[&format!("/name {name}"), "/resume"]);
        world.tick();
        pupil.run(&[&join, "/start", "aa"]);
        pupil
    });
    teacher.run(&["/erase #2", "/kick Numbat"]);
    assert_eq!(reported(&mut teacher, "left"), json!([true, false]));
    assert_eq!(pupils[1].ask("/start")["event"], "removed");
    for traces in [[false, true, true], [false; 3]] {
        world.rest(10.0).await;
        world.tick();
        assert_eq!(names.map(|name| has_trace(&world, name)), traces);
        teacher.say("/close");
    }
    assert_eq!(world.back(&join).1["code"], "unknown_room");
}

#[test]
fn it_needs_the_database_and_any_key() {
    assert_eq!(World::new("ox").back("/homework").1["code"], "needs_state");
    let world = World::stored("ox");
    world
        .0
        .hub
        .set_teacher_key(crate::hub::TeacherKey::new("secret").unwrap());
    assert_eq!(world.back("/homework").1["code"], "needs_key");
    let (mut teacher, opened) = world.back("/homework secret");
    let way_back = format!("/resume {}", opened["token"].as_str().unwrap());
    assert_eq!(teacher.way_back(), way_back);
    teacher.run(&["/newtoken", "/add aa"]);
    assert_eq!(world.back(&way_back).1["code"], "unknown_token");
}

#[test]
fn a_flood_of_joins_pushes_out_the_newest_and_the_nameless_first() {
    for flood in ["/ping", "/name Pest"] {
        let world = World::stored("ox");
        let join = set(&world, &["aa"]).1;
        let class = (0..30).map(|n| pupil(&world, &join, &format!("Pupil {n}")).drop_out());
        let class = Vec::from_iter(class);
        (0..300).for_each(|_| world.bot().run(&[&join, flood]));
        assert!(class.iter().all(|line| world.result(line) == "resumed"));
        pupil(&world, &join, "Last").run(&["/start", "aa"]);
    }
}

#[test]
fn a_kicked_pupil_stays_out_across_a_restart_until_they_are_let_back() {
    for opening in ["/homework", "/class"] {
        let world = World::stored("ox");
        let ([mut teacher, mut kit, mut sam], _) = world.room(opening, Format::Json);
        teacher.run(&["/add owl"]);
        kit.run(&["/name Kit"]);
        sam.run(&["/name Sam"]);
        let [of_teacher, of_kit, of_sam] = [&mut teacher, &mut kit, &mut sam].map(Player::way_back);
        assert_eq!(teacher.ask("/admit")["count"], 0);
        // The teacher deals in a class, and the pupil in homework.
        teacher.say("/start");
        kit.say("/start");
        kit.run(&["owl"]);
        teacher.say("/stop");
        teacher.run(&["/kick #2", "/kick #3"]);

        let world = world.restart([teacher, kit, sam], "ox");
        let removal = |line| world.back(line).1["removed"].take();
        assert_eq!([removal(&of_kit), removal(&of_sam)], ["kicked"; 2]);
        let mut teacher = world.back(&of_teacher).0;
        assert_eq!(teacher.ask("/report")["kicked"], 2);
        assert_eq!(teacher.ask("/admit Nobody")["code"], "unknown_player");
        assert_eq!(teacher.ask("/admit kit")["count"], 1);
        let (mut kit, state) = world.back(&of_kit);
        assert_eq!(
            json!([state["event"], state["name"], removal(&of_sam)]),
            json!(["resumed", "Kit", "kicked"])
        );
        assert_eq!(kit.ask("/admit")["code"], "not_host");
        assert_eq!(teacher.ask("/admit")["count"], 1);
        assert_eq!(world.result(&of_sam), "resumed");
        assert_eq!(reported(&mut teacher, "solved")[0], 1);
    }
}
