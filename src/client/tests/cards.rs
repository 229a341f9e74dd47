//! Cards and guests, over the weeks of a class.

use serde_json::json;

use super::homework::reported;
use super::*;
use crate::school::Date;

/// Adds a pupil with this `name`, and returns the line that shows their card.
pub fn add(teacher: &mut Player, name: &str) -> String {
    let added = teacher.ask(&format!("/pupil {name}"));
    format!("/resume {}", added["token"].as_str().unwrap())
}

/// A new connection of the child with this `card`, in the lesson.
fn in_lesson(world: &World, card: &str) -> Player {
    let mut child = world.back(card).0;
    child.run(&["/work 0"]);
    child
}

#[tokio::test(start_paused = true)]
async fn guests_who_join_afresh_each_week_never_fill_the_class_and_keep_their_marks() {
    let mut world = World::stored("ox");
    let ([teacher], join) = world.room("/class", Format::Json);
    let way_back = teacher.drop_out();
    for week in 0..16 {
        let mut teacher = world.back(&way_back).0;
        let mut guests = [(); 30].map(|()| world.bot());
        for guest in &mut guests {
            guest.run(&[&format!("/name Week {week}"), &join]);
        }
        teacher.run(&["/start"]);
        guests.iter_mut().for_each(|guest| guest.run(&["ox"]));
        teacher.run(&["/finish"]);
        world = world.restart(guests.into_iter().chain([teacher]), "ox");
        wait(7.0 * DAY).await;
    }
    let mut teacher = world.back(&way_back).0;
    assert_eq!(reported(&mut teacher, "solved"), json!(vec![1; 480]));
    assert_eq!(reported(&mut teacher, "name")[0], "Week 0");
    assert_eq!(
        reported(&mut teacher, "left"),
        Value::from_iter((0..480).map(|place| place < 281))
    );
}

#[tokio::test(start_paused = true)]
async fn a_card_keeps_its_place_in_a_round_through_leaving_and_a_restart() {
    let world = World::stored("ox");
    let ([mut teacher], _) = world.room("/class", Format::Json);
    let cards = ["Ann", "Bo"].map(|name| add(&mut teacher, name));
    let [mut ann, bo] = cards.each_ref().map(|card| in_lesson(&world, card));
    teacher.run(&["/start"]);
    ann.run(&["o", "/leave"]);
    assert_eq!(ann.ask("/name")["name"], Value::Null);
    let way_back = teacher.way_back();
    let world = world.restart([teacher, ann, bo], "ox");

    let mut ann = world.back(&cards[0]).0;
    assert_eq!(ann.ask("/work")["items"], json!([]));
    let mut teacher = world.back(&way_back).0;
    assert_eq!(ann.ask("/work 0")["mask"], json!(["o", null]));
    ann.run(&["x"]);
    teacher.run(&["/finish"]);
    assert_eq!(reported(&mut teacher, "solved"), json!([1, 0]));
}

#[tokio::test(start_paused = true)]
async fn a_lock_admits_cards_and_a_kick_lasts_until_it_is_undone_or_the_lesson_ends() {
    let world = World::stored("ox");
    let ([mut teacher], _) = world.room("/class", Format::Json);
    let [ann, bo] = ["Ann", "Bo"].map(|name| add(&mut teacher, name));
    let mut ann = in_lesson(&world, &ann);
    for undoing in ["/admit", "/finish"] {
        teacher.run(&["/kick #1001"]);
        assert_eq!(ann.ask("/work 0")["code"], "kept_out");
        in_lesson(&world, &bo);
        teacher.run(&[undoing]);
        assert_eq!(ann.ask("/work 0")["event"], "joined");
    }
}

#[tokio::test(start_paused = true)]
async fn erasing_by_name_looks_at_the_roster_and_the_room_together() {
    let world = World::stored("ox");
    let ([mut teacher, mut guest], _) = world.room("/class", Format::Json);
    guest.run(&["/name ann"]);
    let cards = ["Ann", "Bo"].map(|name| add(&mut teacher, name));
    assert_eq!(teacher.ask("/erase Ann")["code"], "unknown_player");
    teacher.run(&["/erase bo", "/erase #2"]);
    assert_eq!(
        cards.map(|card| world.result(&card)),
        ["resumed", "unknown_token"]
    );
    assert_eq!(reported(&mut teacher, "name"), json!(["Ann"]));
}

#[tokio::test(start_paused = true)]
async fn a_guests_number_is_never_one_that_the_roster_gives() {
    let world = World::stored("ox");
    let ([mut teacher], join) = world.room("/class", Format::Json);
    let mut guest = world.bot();
    (2..=1000).for_each(|_| guest.run(&[&join, "/leave"]));
    assert_eq!(guest.ask(&join)["room"]["you"], 1_000_000_001);
    assert_eq!(teacher.ask("/pupil Ann")["number"], 1001);
}

#[tokio::test(start_paused = true)]
async fn a_card_lasts_the_year_and_old_homework_leaves_its_list() {
    let world = World::stored("ox");
    let ([mut teacher], _) = world.room("/class", Format::Json);
    let card = add(&mut teacher, "Ann");
    teacher.run(&["/homework", "/add owl"]);
    drop(teacher);
    let listed = || column(&world.back(&card).0.ask("/work")["items"], "number");
    world.rest(34.0 * DAY).await;
    assert_eq!(listed(), json!([1]));
    world.rest(330.0 * DAY).await;
    assert_eq!(listed(), json!([]));
    world.rest(50.0 * DAY).await;
    assert_eq!(world.result(&card), "expired");
}

#[tokio::test(start_paused = true)]
async fn nothing_but_the_slow_answer_to_resume_tells_a_good_card_from_a_bad_one() {
    let world = World::stored("ox");
    let ([mut teacher], join) = world.room("/class", Format::Json);
    let card = add(&mut teacher, "Ann");
    let check = format!(
        "/check {} {}",
        &card["/resume ".len()..],
        &join["/join ".len()..]
    );
    let mut stranger = world.bot();
    assert_eq!(stranger.ask(&check)["found"], false);
    let codes = [(); 10].map(|()| stranger.ask("/resume AAAA-AAAA-AAAA")["code"].take());
    assert_eq!(codes[8..], ["unknown_token", "wrong_codes"]);
    assert_eq!(world.result(&card), "resumed");
}

#[tokio::test(start_paused = true)]
async fn work_opens_when_it_is_set_to_and_a_test_is_due_a_week_later() {
    let world = World::stored("ox");
    let ([mut teacher], _) = world.room("/class", Format::Json);
    let card = add(&mut teacher, "Ann");
    let in_a_week = teacher.ask("/homework")["homework"]["due"].take();
    let opens =
        Date::parse(in_a_week.as_str().unwrap()).unwrap() + Duration::from_secs(33 * 86_400);
    teacher.run(&["/add owl", &format!("/set opens {opens}"), "/set kind test"]);
    let due = (opens + Duration::from_secs(7 * 86_400)).to_string();
    assert_eq!(teacher.ask("/who")["homework"]["due"], due);
    let listed = || column(&world.back(&card).0.ask("/work")["items"], "kind");
    wait(40.0 * DAY - 60.0).await;
    assert_eq!(listed(), json!([]));
    wait(60.0).await;
    assert_eq!(listed(), json!(["test"]));
    teacher.run(&[
        "/set due 2099-01-01T00:00:00Z",
        "/set opens now",
        "/set opens off",
    ]);
    assert_eq!(
        teacher.ask("/who")["homework"]["due"],
        "2099-01-01T00:00:00Z"
    );
    assert_eq!(listed(), json!([]));
    teacher.run(&["/set kind practice"]);
    assert_eq!(listed(), json!(["practice"]));
}
