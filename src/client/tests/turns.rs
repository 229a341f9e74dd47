//! Whose turn it is on a shared board.

use serde_json::json;

use super::*;

/// A class of `N` with its teacher, in a round of turns with no time limit, and the line that joins it.
fn class_in_turns<const N: usize>(world: &World) -> ([Player; N], String) {
    let (mut class, join) = world.room("/class", Format::Json);
    class[0].run(&[
        "/set mode turns",
        "/set time off",
        "/set misses off",
        "/start",
    ]);
    (class, join)
}

#[tokio::test(start_paused = true)]
async fn turns_go_round_skip_the_absent_and_carry_on_into_the_next_round() {
    let ([mut teacher, mut a, b, mut c], _) = World::new("banana").room("/class", Format::Json);
    teacher.run(&[
        "/set mode turns",
        "/set time 10",
        "/set standings all",
        "/start",
    ]);
    assert_eq!(c.ask("a")["code"], "not_your_turn");
    assert_eq!(a.ask("a")["turn"], 3);
    drop(b);
    wait(5.0).await;
    assert_eq!(c.events(), "moved turn_passed");
    assert_eq!(
        [c.ask("a")["turn"].take(), teacher.ask("z")["turn"].take()],
        [4, 4]
    );
    wait(10.0).await;
    assert_eq!(a.objects().pop().unwrap()["expect"], "guess");
    a.run(&["x"]);
    assert_eq!(c.ask("banana")["misses"], 2);
    let standings = &teacher.room()["results"]["standings"];
    assert_eq!(
        [column(standings, "number"), column(standings, "points")],
        [json!([2, 4]), json!([3, 3])]
    );
    teacher.run(&["/start"]);
    a.run(&["banana"]);
    assert_eq!(teacher.ask("/start")["turn"], 4);
}

#[tokio::test(start_paused = true)]
async fn a_class_can_play_on_one_screen() {
    let ([mut teacher], _) = World::new("a").room("/class", Format::Json);
    assert_eq!(teacher.ask("/start")["code"], "nobody_to_race");
    teacher.run(&["/set mode turns", "/start Bird|owl", "o"]);
    wait(500.0).await;
    assert_eq!(teacher.room()["seconds_left"], Value::Null);
    assert_eq!(teacher.ask("owl")["outcome"], "won");
    assert_eq!(teacher.ask("/report")["words"][0]["solved"], 1);
}

#[test]
fn the_host_passes_a_turn_only_while_it_is_the_one_that_they_saw() {
    let ([mut teacher, mut first, mut second], _) = class_in_turns(&World::new("banana"));
    assert_eq!(first.ask("/pass")["code"], "not_host");
    let passed = teacher.ask("/pass #2");
    assert_eq!(
        json!([passed["event"], passed["turn"]]),
        json!(["passed", 3])
    );
    assert_eq!(second.objects().pop().unwrap()["expect"], "guess");
    let again = teacher.ask("/pass #2");
    assert_eq!(
        json!([again["code"], again["turn"]]),
        json!(["too_late", 3])
    );
    assert_eq!(teacher.ask("/pass")["turn"], 2);
    teacher.run(&["/stop"]);
    assert_eq!(teacher.ask("/pass")["code"], "no_turn");
}

#[test]
fn a_new_word_starts_after_a_pupil_who_sat_on_their_turn() {
    let ([mut teacher, _first, _second, _third], _) = class_in_turns(&World::new("banana"));
    let firsts = [(); 3].map(|()| {
        teacher.run(&["/stop"]);
        teacher.ask("/start")["turn"].take()
    });
    assert_eq!(firsts, [3, 4, 2]);
}

#[test]
fn a_newcomer_goes_last() {
    let world = World::new("banana");
    let ([_teacher, mut first, mut second, mut third], join) = class_in_turns(&world);
    first.run(&["c"]);
    second.run(&["d"]);
    let (_newcomer, _) = world.back(&join);
    assert_eq!(third.ask("e")["turn"], 2);
    assert_eq!(first.ask("f")["turn"], 3);
    assert_eq!(second.ask("g")["turn"], 5);
}

#[tokio::test(start_paused = true)]
async fn a_turn_waits_for_a_reload_but_no_longer() {
    let world = World::new("banana");
    let ([_teacher, first, mut second], _) = class_in_turns(&world);
    let way_back = first.drop_out();
    wait(4.9).await;
    let (first, resumed) = world.back(&way_back);
    assert_eq!(resumed["expect"], "guess");
    wait(60.0).await;
    assert_eq!(second.events(), "started");
    drop(first);
    wait(5.0).await;
    assert_eq!(second.events(), "turn_passed");
}
