//! Members who are away and have never played, and those who are removed while away.

use serde_json::json;

use super::*;

/// Has `count` players send `join` and drop. Returns the last one's way back.
fn haunt(world: &World, join: &str, count: usize) -> String {
    let ghosts = (0..count).map(|_| world.back(join).0.drop_out());
    Vec::from_iter(ghosts).pop().unwrap()
}

#[tokio::test(start_paused = true)]
async fn they_count_for_nothing_and_hold_nobody_up() {
    let world = World::new("ox");
    let ([mut teacher, mut pupil, mut other], join) = world.room("/class", Format::Json);
    haunt(&world, &join, 197);
    wait(15.0).await;
    assert_eq!(teacher.ask("/start")["racers"], 2);
    pupil.run(&["ox"]);
    other.run(&["z", "ox"]);
    let results = teacher.room()["results"].take();
    assert_eq!(
        json!([results["played"], column(&results["standings"], "points")]),
        json!([2, [2, 1]])
    );
    assert_eq!(world.back(&join).1["event"], "joined");
}

#[test]
fn a_sweep_removes_them_all_and_locks_nothing() {
    let world = World::new("ox");
    let ([mut teacher, mut played, mut present], join) = world.room("/class", Format::Json);
    teacher.run(&["/start"]);
    played.run(&["z"]);
    teacher.run(&["/stop"]);
    drop(played);
    let way_back = haunt(&world, &join, 20);
    assert_eq!(present.ask("/sweep")["code"], "not_host");
    assert_eq!(teacher.ask("/sweep")["removed"], 20);
    assert_eq!(
        column(&teacher.room()["members"], "number"),
        json!([1, 2, 3])
    );
    let (mut ghost, refusal) = world.back(&way_back);
    assert_eq!(
        json!([refusal["code"], refusal["removed"]]),
        json!(["unknown_token", "no_show"])
    );
    ghost.run(&[&join]);
}

#[test]
fn a_check_says_whether_a_token_has_a_place_in_a_room_and_moves_nobody() {
    let world = World::new("ox");
    let ([mut teacher, mut pupil], join) = world.room("/class", Format::Json);
    let (_other, other_join) = world.room::<1>("/class", Format::Json);
    let way_back = pupil.way_back();
    let check = |join: &str| {
        let reply = world
            .back(&format!("/check {} {}", &way_back[8..], &join[6..]))
            .1;
        json!([reply["found"], reply["removed"]])
    };
    assert_eq!(
        [check(&join), check(&other_join)],
        [json!([true, null]), json!([false, null])]
    );
    assert_eq!(pupil.ask("/ping")["in_room"], true);
    drop(pupil);
    teacher.run(&["/kick #2"]);
    assert_eq!(check(&join), json!([false, "kicked"]));
    assert_eq!(world.back(&way_back).1["removed"], "kicked");
}
