//! Sessions under a clock that the test moves, and under any commands at all.

use std::time::Duration;

use proptest::prelude::*;
use rand::SeedableRng;
use rand::rngs::StdRng;

use super::*;
use crate::menu::GAMES;
use crate::words::{Accents, Letter, Puzzle, file, glyphs};
use crate::{seeded, voice};

struct World {
    library: ArcSwap<Library>,
    rooms: Rooms,
    rng: StdRng,
    now: Instant,
}

impl World {
    /// A world whose one list is the file `words`, if that loads.
    fn new(words: &str, accents: Accents) -> Option<Self> {
        let options = file::Options {
            accents,
            ..Default::default()
        };
        let library = Library::new(vec![file::parse("a.txt", words, &options).ok()?.list])?;
        let (rooms, rng) = (Rooms::default(), StdRng::seed_from_u64(7));
        Some(Self {
            library: ArcSwap::from_pointee(library),
            rooms,
            rng,
            now: Instant::now(),
        })
    }

    /// The world as a session sees it.
    fn context(&mut self) -> Context<'_> {
        let Self {
            library,
            rooms,
            rng,
            now,
        } = self;
        Context {
            library,
            rooms,
            rng,
            now: *now,
            today: || Day::new(20_000),
        }
    }

    /// The notices that `player` has waiting.
    fn hear(&mut self, player: &mut Session) -> String {
        let mut output = Vec::new();
        while let Some(notice) = player.next_notice(&mut self.context()) {
            voice::notice(&notice, &player.view(), &mut output);
        }
        String::from_utf8(output).unwrap()
    }

    /// The reply to `line`, after any notices have been taken.
    fn say(&mut self, player: &mut Session, line: &str) -> String {
        self.hear(player);
        let mut output = Vec::new();
        let event = player.handle(Command::parse(line), &mut self.context());
        voice::reply(&event, &player.view(), &mut output);
        String::from_utf8(output).unwrap()
    }

    /// A Letterbox room of `N` players, and the line that joins it.
    fn room<const N: usize>(&mut self) -> ([Session; N], String) {
        let mut players = [(); N].map(|()| Session::new());
        self.say(&mut players[0], "letterbox");
        let join = self
            .say(&mut players[0], "/room")
            .lines()
            .nth(1)
            .unwrap()
            .to_owned();
        for player in &mut players[1..] {
            self.say(player, &join);
        }
        (players, join)
    }
}

/// A world with one word.
fn world() -> World {
    World::new("quartz", Accents::Ignored).unwrap()
}

#[test]
fn a_round_ends_after_three_minutes() {
    let mut world = world();
    let ([mut host, mut slow], _) = world.room();
    world.say(&mut host, "/start");
    world.say(&mut host, "quartz");
    world.say(&mut slow, "x");
    assert_eq!(host.deadline(), Some(world.now + Duration::from_secs(180)));
    world.now += Duration::from_millis(179_999);
    assert_eq!(world.hear(&mut slow), "");
    world.now += Duration::from_millis(1);
    let results = "[room] Round 1 is out of time. The answer was: quartz\r\n\
                   [room] 1. Player1, 0 misses, 2 points, score 2\r\n\
                   [room] Not solved: Player2, score 0\r\n";
    assert_eq!([world.hear(&mut slow), world.hear(&mut host)], [results; 2]);
    assert_eq!(
        (slow.view().prompt, slow.stats().rounds, slow.deadline()),
        (Prompt::Waiting, 1, None)
    );
}

#[test]
fn coming_and_going_cannot_scroll_a_room() {
    let mut world = world();
    let ([mut host], join) = world.room();
    let mut arrivals_heard = |world: &mut World| {
        let visit = |_| {
            world.say(&mut Session::new(), &join);
            world.hear(&mut host).lines().count()
        };
        (0..100).map(visit).sum::<usize>()
    };
    assert_eq!(arrivals_heard(&mut world), 10);
    world.now += Duration::from_secs(4);
    assert_eq!(arrivals_heard(&mut world), 2);
}

#[test]
fn those_still_guessing_hear_of_three_solvers_and_the_setter_of_all() {
    let mut world = world();
    let ([mut setter, mut slow, solvers @ ..], _) = world.room::<7>();
    world.say(&mut setter, "/start cat");
    let mut solvers = solvers;
    for solver in &mut solvers {
        world.say(solver, "cat");
    }
    let heard =
        [&mut slow, &mut setter].map(|player| world.hear(player).matches("has solved").count());
    assert_eq!(heard, [3, 5]);
}

#[test]
fn a_room_holds_two_hundred_and_goes_with_the_last() {
    let mut world = world();
    let (players, join) = world.room::<200>();
    assert!(
        world
            .say(&mut Session::new(), &join)
            .starts_with("That room is full")
    );
    assert_eq!(world.rooms.count(), 1);
    drop(players);
    assert_eq!(world.rooms.count(), 0);
}

#[test]
fn a_leaver_is_not_dealt_the_rooms_puzzle() {
    let mut world = World::new("ox\nowl", Accents::Ignored).unwrap();
    for _ in 0..20 {
        let ([mut host, mut leaver], _) = world.room();
        let rooms = world.say(&mut host, "/start");
        let own = world.say(&mut leaver, "/leave");
        assert_ne!(rooms.contains("2 letters"), own.contains("2 letters"));
    }
}

#[test]
fn a_late_joiner_who_leaves_is_not_dealt_the_rooms_puzzle() {
    let mut world = World::new("ox\nowl", Accents::Ignored).unwrap();
    for is_kicked in [false, true].repeat(10) {
        let (([mut host], join), mut late) = (world.room(), Session::new());
        let rooms = world.say(&mut host, "/start");
        world.say(&mut late, &join);
        let own = if is_kicked {
            world.say(&mut host, "/kick #2");
            world.hear(&mut late)
        } else {
            world.say(&mut late, "/leave")
        };
        let other = if rooms.contains("2 letters") {
            "3 letters"
        } else {
            "2 letters"
        };
        assert!(own.contains(other), "{own}");
    }
}

#[test]
fn a_set_puzzles_accents_are_not_given_away() {
    let mut world = World::new("a", Accents::Strict).unwrap();
    let ([mut setter, mut pupil], _) = world.room();
    world.say(&mut setter, "/start Größe");
    let reply = "ü is not in the word. Too bad. 6 incorrect guesses remaining.\r\n-----\r\n\
                 Available letters: any Latin letter except ü\r\n";
    assert!(world.say(&mut pupil, "ü").starts_with(reply));
}

#[test]
fn someone_who_has_left_can_still_be_shut_out() {
    let mut world = world();
    let ([mut host, mut pest], join) = world.room();
    world.say(&mut pest, "/leave");
    assert!(world.say(&mut host, "/kick #3").starts_with("Nobody"));
    assert!(
        world
            .say(&mut host, "/kick #2")
            .starts_with("You have removed Player2.")
    );
    assert!(
        world
            .say(&mut pest, &join)
            .starts_with("No room has that code.")
    );
}

#[test]
fn the_daily_result_gives_nothing_away() {
    let (mut world, mut player) = (world(), Session::new());
    for line in ["/daily", "x", "/hint"] {
        world.say(&mut player, line);
    }
    let result = world
        .say(&mut player, "quartz")
        .lines()
        .nth_back(1)
        .unwrap()
        .to_owned();
    assert_eq!(
        result,
        "Daily Hangman 2024-10-04 (a.txt): solved, 2 misses, 1 hint"
    );
}

/// A guess or a command. `JOIN` stands for joining the room.
fn any_line() -> impl Strategy<Value = &'static str> {
    let lines = "一,二,三,四,五,六,七,一二,a,*,,y,2,help,JOIN,/start,/start a|b,/who,/hint,/daily,/challenge,\
                 /game,/game hidden,/game letterbox,/list,/list a,/json,/stats,/name x,/kick #3,/leave,\
                 /room,/play 4222222222222";
    prop::sample::select(lines.split(',').collect::<Vec<_>>())
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_entry_that_loads_can_be_won_in_every_game(
        words in "((\\PC|[a-zÀ-ɏα-ωЀ-ӿא-תء-يक-ह가-깋 '\u{300}-\u{36f}\u{93e}-\u{94d}\u{200d}]){1,12}\n){1,3}",
        is_strict: bool,
    ) {
        let accents = if is_strict { Accents::Strict } else { Accents::Ignored };
        let Some(mut world) = World::new(&words, accents.clone()) else { return Ok(()) };
        let list = world.library.load().lists()[0].clone();
        for (game, puzzle) in GAMES.iter().flat_map(|game| list.puzzles().map(move |p| (game, p))) {
            let mut player = Session::new();
            world.say(&mut player, &format!("/play {}", Challenge { game, puzzle: puzzle.fingerprint() }));
            for glyph in glyphs(puzzle.text()).filter(|glyph| Letter::of(glyph, &accents).is_some()) {
                if player.view().prompt == Prompt::Guess {
                    world.say(&mut player, glyph);
                }
            }
            prop_assert_eq!((player.stats().wins, player.stats().average_misses()), (1, 0.0));
        }
    }

    #[test]
    fn no_commands_get_a_rooms_answer_out_early_or_a_reply_without_one_prompt(
        lines in prop::collection::vec((0..2_usize, any_line()), 0..60),
    ) {
        let mut world = world();
        let ([mut setter, _never_finishes, mut others @ ..], join) = world.room::<4>();
        world.say(&mut setter, "/start 熊猫");
        let secret = Puzzle::typed("", "熊猫", "", &Accents::Ignored).unwrap().fingerprint();
        for (who, line) in lines {
            let player = &mut others[who];
            let notices = world.hear(player);
            let reply = world.say(player, if line == "JOIN" { &join } else { line });
            prop_assert!(!(notices.clone() + &reply).contains(['熊', '猫']));
            let challenge = player.handle(Command::Challenge, &mut world.context());
            prop_assert!(!matches!(challenge, Event::Challenge(code) if code.puzzle == secret));
            if player.view().format == Format::Json {
                prop_assert_eq!(reply.lines().count(), 1);
            } else {
                let prompts: Vec<_> = reply.lines().map(|line| voice::is_prompt(line.as_bytes())).collect();
                prop_assert_eq!(prompts.iter().position(|&is| is), Some(prompts.len() - 1));
                prop_assert!(notices.lines().all(|line| line.starts_with("[room] ")));
            }
        }
    }
}
