//! What is let go, and what never is, when more is asked for than can be kept.

use super::*;

/// A world with space for 400 places, 130 of them from one address.
fn small_world() -> World {
    World::with(
        "ox",
        Accents::Ignored,
        MemoryLimits {
            total: 400,
            per_network: Some(130),
        },
    )
}

/// Has `count` players from `address` send `line` and vanish. Returns their ways back.
fn flood(world: &World, address: u8, line: &str, count: usize) -> Vec<String> {
    let visit = |_| {
        let mut relayed = world.player_at(address, Format::Json);
        relayed.run(&[line]);
        relayed.drop_out()
    };
    (0..count).map(visit).collect()
}

/// How many of `lines` still lead to a place.
fn kept(world: &World, lines: &[String]) -> usize {
    lines
        .iter()
        .filter(|line| world.back(line).1["event"] == "resumed")
        .count()
}

#[test]
fn an_address_keeps_its_newest_places_and_takes_nobody_elses() {
    let world = small_world();
    let others = flood(&world, 2, "/ping", 10);
    let last = flood(&world, 1, "/ping", 250);
    assert_eq!(
        [&others[..], &last[..120], &last[120..]].map(|lines| kept(&world, lines)),
        [10, 0, 130]
    );
}

#[test]
fn neither_a_pupil_nor_strangers_push_out_a_class_even_when_its_network_is_down() {
    let world = small_world();
    let lines = world
        .room::<4>("/class", Format::Json)
        .0
        .map(Player::drop_out);
    let mut junk = Vec::new();
    for address in 0..10 {
        junk.extend(flood(&world, address, "/class", 20));
        junk.extend(flood(&world, address, "/ping", 120));
    }
    assert_eq!(kept(&world, &lines), 4);
    assert!((1..=340).contains(&kept(&world, &junk)));
}

#[test]
fn when_all_is_in_use_more_is_refused_but_a_class_still_fills() {
    let world = small_world();
    let ([mut teacher, absent], join) = world.room("/class", Format::Json);
    let line = absent.drop_out();
    let ([mut hoarder], _) = world.room("/class", Format::Json);
    let added = (0..1000)
        .take_while(|n| hoarder.ask(&format!("/add {}{n}", "a".repeat(900)))["event"] == "added");
    assert!((22..=28).contains(&added.count()));
    assert_eq!(
        ["/class", "/resume"].map(|line| world.back(line).1["code"].take()),
        ["no_space"; 2]
    );
    let joined = (0..100)
        .take_while(|_| world.back(&join).1["event"] == "joined")
        .count();
    assert_eq!((joined, kept(&world, &[line])), (38, 1));
    assert_eq!(world.back("/room").1["event"], "room_opened");
    teacher.run(&["/add owl"]);
}

#[tokio::test(start_paused = true)]
async fn a_hoarder_cannot_take_the_space_of_a_class_in_its_first_ten_minutes_away() {
    let world = small_world();
    let lines = world
        .room::<3>("/class", Format::Json)
        .0
        .map(Player::drop_out);
    let ([mut hoarder], _) = world.room("/room", Format::Json);
    let mut entries = (0..).map(|n| format!("/add {}{n}", "a".repeat(900)));
    let mut hoard = || {
        entries
            .by_ref()
            .take_while(|line| hoarder.ask(line)["event"] == "added")
            .count()
    };
    assert!(hoard() > 50);
    assert_eq!(kept(&world, &lines), 3);
    wait(600.0).await;
    assert!(hoard() > 50);
    assert_eq!(kept(&world, &lines), 0);
}
