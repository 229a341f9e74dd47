//! With a database: what is refused and what goes when there is too much. A teacher's work never goes.

use super::*;
use crate::hub::TeacherKey;

fn world_of(max_bytes: u64, bounds: MemoryLimits) -> World {
    World::stored_in(
        TempDir::new().unwrap(),
        "ox",
        StorageLimits {
            max_bytes,
            ..LIMITS
        },
        bounds,
    )
}

/// A class with a word and a pupil, both away. Returns the teacher's way back, and the line that joins.
fn prepare(world: &World) -> (String, String) {
    let ([mut teacher, _pupil], join) = world.room("/class", Format::Json);
    teacher.run(&["/add owl"]);
    (teacher.drop_out(), join)
}

/// Has `address` open classes with about `bytes` of words each, until it is refused. Returns how many
/// it opened, and the refusal.
fn fill(world: &World, address: u8, bytes: usize) -> (usize, Value) {
    for classes in 0.. {
        let mut teacher = world.player_at(address, Format::Json);
        let entries = (0..=bytes / 900).map(|n| format!("/add {n} {}|a", "é".repeat(450)));
        for line in ["/class".into()].into_iter().chain(entries) {
            let mut reply = teacher.ask(&line);
            if reply["event"] == "error" {
                return (classes, reply["code"].take());
            }
        }
        world.tick();
    }
    unreachable!()
}

/// Checks that the class goes on, and takes a pupil.
fn assert_plays(world: &World, (way_back, join): &(String, String)) {
    let mut teacher = world.back(way_back).0;
    let (mut pupil, _) = world.back(join);
    teacher.run(&["/start"]);
    assert_eq!(pupil.ask("owl")["outcome"], "won");
}

#[test]
fn hoarding_places_pushes_out_no_class_and_keeps_out_no_school() {
    let world = world_of(
        1 << 30,
        MemoryLimits {
            total: 400,
            per_network: Some(130),
        },
    );
    let (class, ([wordless], _)) = (prepare(&world), world.room("/class", Format::Json));
    let wordless = wordless.drop_out();
    let mut hoarder = world.bot();
    for _ in 0..170 {
        hoarder.run(&["/class", "/leave"]);
        world.room::<2>("/class", Format::Json);
    }
    let _held = [(); 10].map(|()| world.room::<1>("/class", Format::Json));
    assert_eq!(world.back(&wordless).1["event"], "resumed");
    assert!((0..100).all(|_| world.back(&class.1).1["event"] == "joined"));
    assert_plays(&world, &class);
    assert_plays(&world, &prepare(&world));
}

#[test]
fn a_full_database_takes_no_new_class_or_word_but_lessons_and_solo_places_go_on() {
    let world = world_of(1 << 20, MemoryLimits::for_players(None, None));
    let (class, ([mut wordless, _pupil], _)) =
        (prepare(&world), world.room("/class", Format::Json));
    assert_eq!(fill(&world, 1, 20_000).1, "state_full");
    world.tick();
    assert!((900_000..=1 << 20).contains(&world.metric("store_size_bytes")));
    assert_eq!(world.back("/class").1["code"], "state_full");
    assert_eq!(world.back(&class.0).0.ask("/add cat")["code"], "state_full");
    assert_plays(&world, &class);
    wordless.run(&["/start"]);
    world.bot().run(&["/resume", "/room", "/add cat"]);
}

#[tokio::test(start_paused = true)]
async fn solo_places_rooms_and_empty_classes_have_a_budget_in_which_the_oldest_go() {
    let world = world_of(1 << 20, MemoryLimits::for_players(None, None));
    let class = prepare(&world);
    let mut casual = Vec::new();
    let ([teacher, mut pupil], _) = world.room("/class", Format::Json);
    pupil.run(&["/name Kit"]);
    let with_names_only = [teacher, pupil].map(Player::drop_out);
    for line in ["/ping", "/room", "/class"].repeat(200) {
        casual.push(world.back(line).0.drop_out());
        world.rest(1.0).await;
    }
    assert!(world.metric("store_size_bytes") < 260_000);
    let kept = Vec::from_iter(
        casual
            .iter()
            .map(|line| world.back(line).1["event"] == "resumed"),
    );
    assert!(kept.is_sorted() && !kept[500] && kept[570]);
    assert_eq!(
        with_names_only.map(|line| world.result(&line)),
        ["resumed"; 2]
    );
    assert_plays(&world, &class);
    assert_plays(&world, &prepare(&world));
}

#[tokio::test(start_paused = true)]
async fn an_address_adds_so_much_in_a_day_unless_classes_need_the_key() {
    let world = World::stored("ox");
    let (class, ([mut wordless, _pupil], _)) =
        (prepare(&world), world.room("/class", Format::Json));
    let (classes, refusal) = fill(&world, 0, 0);
    assert!(
        (450..512).contains(&classes) && refusal == "daily_limit",
        "{classes}"
    );
    assert_plays(&world, &class);
    wordless.run(&["/start"]);
    world
        .player_at(1, Format::Json)
        .run(&["/class", "/add cat"]);
    wait(DAY).await;
    assert!(fill(&world, 0, 0).0 > 450);
    world
        .0
        .hub
        .set_teacher_key(TeacherKey::new("secret").unwrap());
    world.bot().run(&["/class secret", "/add cat"]);
}

#[test]
fn closing_homework_gives_the_allowance_back_and_a_correction_is_never_refused() {
    let world = World::stored("ox");
    let (mut teacher, _) = homework::set(&world, &["freind"]);
    (0..600).for_each(|_| world.bot().run(&["/homework", "/add owl", "/close"]));
    teacher.run(&["/add cat"]);
    assert_eq!(fill(&world, 0, 0).1, "daily_limit");
    assert_eq!(teacher.ask("/add dog")["code"], "daily_limit");
    teacher.run(&["/replace 1 A good pal|friend"]);
}

#[test]
fn a_wrong_key_counts_as_a_wrong_code_and_a_missing_one_does_not() {
    let world = World::new("ox");
    world
        .0
        .hub
        .set_teacher_key(TeacherKey::new("secret").unwrap());
    let mut player = world.bot();
    let lines = [["/class"; 20], ["/class Secret"; 20]].concat();
    let codes = lines.iter().map(|line| player.ask(line)["code"].take());
    assert_eq!(codes.take_while(|code| code == "needs_key").count(), 29);
    assert_eq!(player.client.close_reason(), Some(CloseReason::WrongCodes));
}
