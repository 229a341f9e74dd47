//! A teacher's recordings.

use super::*;

/// A WAV file of this many `seconds`, at this `level`.
pub fn tone(seconds: u32, level: i16) -> Vec<u8> {
    let format = hound::WavSpec {
        channels: 1,
        sample_rate: 16_000,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut file = Vec::new();
    let mut writer = hound::WavWriter::new(std::io::Cursor::new(&mut file), format).unwrap();
    (0..seconds * 16_000).for_each(|_| writer.write_sample(level).unwrap());
    writer.finalize().unwrap();
    file
}

/// The status and the body that answer `start`, with this `secret` and `body`.
fn exchange(school: &School, start: &str, secret: &str, body: &[u8]) -> (u16, Vec<u8>) {
    let (head, body) = request(
        school.0.last().unwrap().1,
        start,
        &format!("Hangman-Secret: {secret}\r\n"),
        body,
    );
    (head[9..12].parse().unwrap(), body)
}

pub fn fetch(school: &School, path: &str, secret: &str) -> (u16, Vec<u8>) {
    exchange(school, &format!("GET {path}"), secret, b"")
}

/// Sends `file` as the recording of an entry, and returns any refusal.
pub fn record(school: &School, class: &Class, [word, clue]: [&str; 2], file: &[u8]) -> Value {
    let start = format!("PUT /desk/recording?word={word}&clue={clue}");
    let (status, body) = exchange(school, &start, &class.secret, file);
    serde_json::from_slice::<Value>(&body).map_or(status.into(), |mut json| {
        json.get_mut("code").map(Value::take).into()
    })
}

pub fn only_its_teacher_and_a_pupil_who_has_been_dealt_its_word_get_a_recording(school: &School) {
    let [class, other] = [(); 2].map(|()| school.class(&["Ann", "Bo"]));
    let [owl, cat] = [800, 900].map(|level| tone(1, level));
    let mut teacher = school.set(&class, &["owl", "cat", "hen"]);
    school.set(&other, &["owl"]);
    assert_eq!(record(school, &class, ["owl", "A+clue"], &owl), Value::Null);
    assert_eq!(
        record(school, &class, ["+cat", "A++clue"], &cat),
        Value::Null
    );
    let entries = json!([["owl", "A clue"], ["owl", ""], ["cat", "A clue"]]);
    assert_eq!(
        school.call("POST /desk/recordings", &class.secret, entries),
        json!([true, false, true])
    );
    let path = "/desk/recording?word=owl&clue=A+clue";
    assert_eq!(fetch(school, path, &class.secret), (200, owl.clone()));
    assert_eq!(fetch(school, path, &other.secret).0, 404);

    let in_play = |secret: &str, board: &Value| {
        fetch(
            school,
            &format!("/recording?work=1&step={}", board["step"]),
            secret,
        )
    };
    let card = school.card(&class, 0);
    let mut ann = school.child(&class, 0, 1);
    assert_eq!(in_play(&card, &ann.ask_json("/who")).0, 404);
    let first = run(&mut ann, &["/start"]);
    assert_eq!(
        (&first["recording"], in_play(&card, &first)),
        (&json!(true), (200, owl.clone()))
    );
    run(&mut school.child(&other, 0, 1), &["/start"]);
    let strangers = [
        school.card(&class, 1),
        school.card(&other, 0),
        class.code.clone(),
        String::new(),
    ];
    assert_eq!(
        strangers.map(|secret| in_play(&secret, &first).0),
        [404, 404, 401, 401]
    );
    let second = run(&mut ann, &["owl", "/start"]);
    assert_eq!(
        (in_play(&card, &first).0, in_play(&card, &second)),
        (404, (200, cat))
    );
    let third = run(&mut ann, &["cat", "/start"]);
    assert_eq!(
        (third.get("recording"), in_play(&card, &third).0),
        (None, 404)
    );

    school.edit(&class, json!({ "action": "guests", "admitted": true }));
    let code = text(&teacher.ask_json("/who")["homework"]["code"]);
    let (mut guest, joined) = school.bot(&format!("/join {code}"));
    let dealt = run(&mut guest, &["/start"]);
    assert_eq!(in_play(&text(&joined["token"]), &dealt), (200, owl));
    school.call(&format!("DELETE {path}"), &class.secret, Value::Null);
    assert_eq!(in_play(&text(&joined["token"]), &dealt).0, 404);
}

pub fn a_test_sends_no_text_of_a_word_that_has_been_recorded(school: &School) {
    let class = school.class(&["Ann", "Bo"]);
    let mut teacher = school.set(&class, &[]);
    let lines = [
        "/add The owl hoots.|owl",
        "/add A cat saw owls.|cat",
        "/add My hen saw a cat.|hen",
    ];
    run(&mut teacher, &lines);
    run(
        &mut teacher,
        &["/set kind test", "/set speech en-GB", "/set opens now"],
    );
    record(school, &class, ["owl", "The+owl+hoots."], &tone(1, 800));
    let heard = |place| {
        let mut child = school.child(&class, place, 1);
        [(); 3].map(|()| {
            let board = run(&mut child, &["/start"]);
            run(&mut child, &["/pass"]);
            json!([board["say"], board["sentence"], board["recording"]])
        })
    };
    assert_eq!(
        json!(heard(0)),
        json!([
            [null, null, true],
            ["cat", null, null],
            ["hen", "My hen saw a cat.", null]
        ])
    );
    assert_eq!(
        school.act(&class, 1, json!({ "open": { "is_read_out": true } })),
        Value::Null
    );
    assert_eq!(json!(heard(1)), json!(vec![[(); 3]; 3]));
}

pub fn what_is_not_sound_is_refused_and_the_old_take_stays(school: &School) {
    let class = school.class(&[]);
    let files = [
        tone(15, 800),
        b"<html>".into(),
        tone(16, 800),
        tone(1, 0),
        tone(40, 800),
    ];
    let refusals = files
        .each_ref()
        .map(|file| record(school, &class, ["owl", ""], file));
    assert_eq!(
        json!(refusals),
        json!([null, "not_sound", "sound_too_long", "silent", 413])
    );
    assert_eq!(record(school, &class, ["123", ""], &files[0]), "bad_puzzle");
    assert!(fetch(school, "/desk/recording?word=owl&clue=", &class.secret).1 == files[0]);
}

#[test]
fn a_full_desk_gives_up_only_the_recordings_that_nothing_has() {
    let state = State::new();
    let school = School::on(state.path().to_str().unwrap(), 1, &[]);
    let class = school.class(&[]);
    school.set(&class, &["owl"]);
    let list = json!({ "rows": [{ "puzzle": "cat ", "clue": "" }] });
    school.call("PUT /desk/lists/1?version=0", &class.secret, list);
    let entries = [
        ["owl", "A clue"],
        ["cat", ""],
        ["hen", ""],
        ["pig", ""],
        ["yak", ""],
    ];
    let save = |at: usize| {
        record(
            &school,
            &class,
            [entries[at][0], &entries[at][1].replace(' ', "+")],
            &tone(15, 800),
        )
    };
    assert_eq!(
        json!([save(0), save(1), save(2)]),
        json!([null, null, null])
    );

    // Sending 128 MiB would take minutes, so the desk is only told that it has them.
    let database = rusqlite::Connection::open(state.path()).unwrap();
    database
        .execute("UPDATE desks SET sound_bytes = 128 << 20", [])
        .unwrap();
    assert_eq!(save(3), Value::Null);
    let kept = || school.call("POST /desk/recordings", &class.secret, json!(entries));
    assert_eq!(kept(), json!([true, true, false, true, false]));
    database
        .execute(
            "UPDATE recordings SET sound = zeroblob(64 << 20) WHERE answer IN ('owl', 'cat')",
            [],
        )
        .unwrap();
    database
        .execute("UPDATE desks SET sound_bytes = 128 << 20", [])
        .unwrap();
    assert_eq!(save(4), "desk_full");

    // Deleting a list can be undone, so its recordings go only after a day.
    school.call("DELETE /desk/lists/1?version=1", &class.secret, Value::Null);
    school.call("GET /desk", &class.secret, Value::Null);
    assert_eq!(kept(), json!([true, true, false, false, false]));
    database
        .execute(
            "UPDATE recordings SET unused_since = unused_since - 86400",
            [],
        )
        .unwrap();
    school.call("GET /desk", &class.secret, Value::Null);
    assert_eq!(kept(), json!([true, false, false, false, false]));
}
