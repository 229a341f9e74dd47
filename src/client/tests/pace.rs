//! The pause between rounds, holding the clock, and the order of the words.

use super::*;

const WORDS: [&str; 6] = ["one", "two", "three", "four", "five", "six"];

/// The answers of a match of `rounds`, each of which the `host` stops.
fn answers(host: &mut Player, rounds: usize) -> Vec<String> {
    host.run(&[&format!("/set rounds {rounds}")]);
    let play = |_| {
        host.run(&["/start", "/stop"]);
        host.room()["results"]["solution"].as_str().unwrap().into()
    };
    (0..rounds).map(play).collect()
}

#[tokio::test(start_paused = true)]
async fn a_pause_lasts_as_long_as_it_is_set_to() {
    let world = World::new("cat");
    let ([mut teacher, mut pupil], _) = world.room("/class", Format::Json);
    teacher.run(&["/set rounds 9", "/set pause 0", "/start"]);
    pupil.run(&["cat"]);
    assert_eq!(pupil.events(), "finished started");

    teacher.run(&["/set lock on"]);
    assert_eq!(teacher.ask("/set pause 20")["code"], "round_in_progress");
    teacher.run(&["/finish", "/set pause 20", "/start", "/stop"]);
    wait(19.9).await;
    assert_eq!(pupil.room()["phase"], "pause");
    wait(0.2).await;
    assert_eq!(pupil.room()["round"], 2);

    // It applies to the pause in progress.
    teacher.run(&["/stop", "/set pause off"]);
    wait(500.0).await;
    let room = pupil.room();
    assert!(room["phase"] == "pause" && room["seconds_left"].is_null());
    assert_eq!(teacher.ask("/start")["round"], 3);

    // A match that nobody will move on does not keep its members connected for ever.
    teacher.run(&["/stop"]);
    pupil.hear();
    wait(601.0).await;
    assert!(pupil.is_dismissed());
}

#[tokio::test(start_paused = true)]
async fn a_held_clock_stands_still_until_it_is_let_go_or_the_host_moves_on() {
    let world = World::new("cat");
    let ([mut teacher, mut pupil], _) = world.room("/class", Format::Json);
    assert_eq!(teacher.ask("/hold")["code"], "no_round");
    teacher.run(&["/set rounds 3", "/start"]);
    assert_eq!(pupil.ask("/hold")["code"], "not_host");
    wait(30.0).await;
    teacher.run(&["/hold", "/hold"]);
    assert_eq!(pupil.events(), "clock_held");
    wait(200.0).await;
    let hit = pupil.ask("c");
    assert!(hit["seconds_left"] == 60 && hit["counting"] == false && hit["held"] == true);

    teacher.run(&["/hold off"]);
    wait(59.9).await;
    assert_eq!(pupil.events(), "clock_released");
    wait(0.2).await;
    assert_eq!(pupil.events(), "finished");

    teacher.run(&["/hold"]);
    wait(60.0).await;
    assert_eq!(teacher.ask("/start")["counting"], true);
    teacher.run(&["/hold", "/stop"]);
    wait(6.1).await;
    assert_eq!(pupil.room()["round"], 3);
}

#[tokio::test(start_paused = true)]
async fn a_listed_order_is_the_lists_own_and_goes_on_from_match_to_match() {
    let world = World::stored(&WORDS.join("\n"));
    let ([mut host], _) = world.room("/room", Format::Json);
    host.run(&["/set order listed"]);
    assert_eq!(answers(&mut host, 4), WORDS[..4]);
    assert_eq!(answers(&mut host, 3), ["five", "six", "one"]);

    // The order of adding outlasts random deals and a restart.
    host.run(&["/set order random"]);
    WORDS
        .iter()
        .rev()
        .for_each(|word| host.run(&[&format!("/add {word}")]));
    answers(&mut host, 9);
    let way_back = host.way_back();
    let world = world.restart([host], "cat");
    let (mut host, _) = world.back(&way_back);
    host.run(&["/set order listed"]);
    assert!(answers(&mut host, 6).iter().eq(WORDS.iter().rev()));
}

#[tokio::test(start_paused = true)]
async fn a_seed_gives_the_same_words_in_any_room_and_only_the_host_knows_it() {
    let world = World::new(&WORDS.join("\n"));
    let ([mut host, mut guest], _) = world.room("/room", Format::Json);
    assert_eq!(
        host.ask("/set order 987654321")["settings"]["order"],
        "987654321"
    );
    host.run(&["/start"]);
    let heard = guest.hear() + &guest.say("/set") + &guest.say("/who");
    assert!(heard.matches(r#""order":"seeded""#).count() == 3 && !heard.contains("987654321"));
    host.run(&["/stop"]);

    // A seed is a promise: this order must not change from one release to the next.
    let first = answers(&mut host, 6);
    assert_eq!(first, ["five", "one", "four", "two", "six", "three"]);
    assert_eq!(answers(&mut host, 4), first[..4]);
    let ([mut other], _) = world.room("/room", Format::Json);
    WORDS
        .iter()
        .for_each(|word| other.run(&[&format!("/add {word}")]));
    other.run(&["/set order 987654321"]);
    assert_eq!(answers(&mut other, 6), first);
    other.run(&["/set order 987654322"]);
    assert_ne!(answers(&mut other, 6), first);

    host.drop_out();
    wait(61.0).await;
    let room = guest.room();
    assert!(room["code"].is_string() && room["settings"]["order"] == "seeded");
}

#[tokio::test(start_paused = true)]
async fn a_held_clock_is_still_held_when_the_last_pupil_has_finished() {
    for pause in ["/set pause 6", "/set pause 0"] {
        let world = World::new("cat");
        let ([mut teacher, mut pupil], _) = world.room("/class", Format::Json);
        teacher.run(&["/set rounds 2", pause, "/start", "/hold"]);
        pupil.run(&["cat"]);
        wait(100.0).await;
        let waiting = teacher.ask("/ping");
        assert!(waiting["phase"] == "pause" && waiting["held"] == true);
        teacher.run(&["/hold off"]);
        wait(6.1).await;
        assert_eq!(pupil.ask("/ping")["expect"], "guess");
    }
}
