//! A room under any actions, absences and passing of time, against what must always hold.

use std::collections::BTreeMap;
use std::time::Duration;

use proptest::prelude::*;
use rand::SeedableRng;
use rand::rngs::StdRng;

use super::*;
use crate::code::RoomCode;
use crate::game::{Outcome, Solo};
use crate::rules::{Mode, RoomKind, Setting, settings};
use crate::school::{Date, Name, Team};
use crate::seeded;
use crate::words::{Library, import};

/// The only answer, which no letter that the test guesses can complete, and every typed name.
const ANSWER: &str = "quiz";
const TYPED_NAMES: [&str; 3] = ["Kit", "KIT", ANSWER];

#[derive(Clone, Debug)]
enum Action {
    Join(Option<&'static str>),
    Leave,
    Drop,
    Resume,
    Rename(&'static str),
    Guess(&'static str),
    Start,
    StartOwn,
    Stop,
    Pass,
    Sweep,
    Hold(bool),
    Move(u64),
    Kick(u64),
    Set(&'static str),
    Wait(u64),
}

fn any_action() -> impl Strategy<Value = Action> {
    let one_of = |words: &'static str| prop::sample::select(Vec::from_iter(words.split(',')));
    let name = || prop::sample::select(&TYPED_NAMES[..]);
    let settings = "mode turns,mode race,host plays,host watches,time 5,time off,misses 2,rounds 2,rounds 3,\
                    rounds off,names shown,names hidden,standings all,standings top,standings none,ties first,\
                    ties shared,lock off,teams 2,teams 3,teams off,pause 0,pause off,order listed,order 7";
    prop_oneof![
        5 => prop::option::of(name()).prop_map(Action::Join),
        1 => Just(Action::Leave),
        3 => Just(Action::Drop),
        3 => Just(Action::Resume),
        1 => name().prop_map(Action::Rename),
        14 => one_of("q,u,a,b,c,quit,quiz,quiz,").prop_map(Action::Guess),
        5 => Just(Action::Start),
        1 => Just(Action::StartOwn),
        1 => Just(Action::Stop),
        1 => Just(Action::Pass),
        1 => Just(Action::Sweep),
        1 => any::<bool>().prop_map(Action::Hold),
        1 => (1..8_u64).prop_map(Action::Move),
        1 => (1..8_u64).prop_map(Action::Kick),
        5 => one_of(settings).prop_map(Action::Set),
        4 => prop::sample::select(vec![1, 5, 6, 15, 60, 180]).prop_map(Action::Wait),
    ]
}

/// Has the member `id` do `action`, or the host if it is a host's and `id` is even.
fn act(room: &mut Room, id: MemberId, action: &Action, context: &mut Context) {
    let is_present = |id| room.members.get(id).is_ok_and(|member| member.is_present());
    let boss = if id.is_multiple_of(2) && is_present(room.host) {
        room.host
    } else {
        id
    };
    let id = room
        .play
        .round()
        .and_then(|round| round.turn)
        .filter(|_| matches!(action, Action::Guess(_)) && id > 2)
        .unwrap_or(id);
    match *action {
        Action::Join(name) => drop(room.admit(
            &mut Player {
                name: name.and_then(Name::new),
                solo: Solo::default(),
            },
            context.now,
        )),
        Action::Resume => room.set_away(id, None),
        Action::Wait(seconds) => context.now = context.now + Duration::from_secs(seconds),
        _ if !is_present(id) => {}
        Action::Leave => drop(room.leave(id, context.now)),
        Action::Drop => room.set_away(id, Some(context.now)),
        Action::Rename(name) => drop(room.rename(id, Name::new(name).unwrap())),
        Action::Guess(line) => drop(room.guess(id, line)),
        Action::Start => drop(room.start(boss, None, context)),
        Action::StartOwn => drop(room.start(boss, Some(("", ANSWER)), context)),
        Action::Stop => drop(room.stop(boss)),
        Action::Pass => drop(room.pass(boss, "")),
        Action::Hold(is_held) => drop(room.hold(boss, is_held)),
        Action::Move(number) => drop(room.move_to_team(boss, &format!("#{number}"), "2")),
        Action::Sweep => drop(room.sweep(boss)),
        Action::Kick(number) => drop(room.kick(boss, &format!("#{number}"))),
        Action::Set(line) => {
            let (name, value) = line.split_once(' ').unwrap();
            let _ = room.set(boss, Setting::from_name(name).unwrap(), value, context.rng);
        }
    }
}

/// What each member sees, apart from the time left.
fn sights(room: &Room, context: &Context) -> Vec<String> {
    let sight = |id| {
        let view = room.view(id, context).unwrap();
        format!(
            "{:?}",
            (
                view.members,
                view.timing.phase,
                view.round,
                view.settings,
                view.turn.map(|turn| turn.number)
            )
        )
    };
    room.members
        .current
        .iter()
        .map(|member| sight(member.id))
        .collect()
}

/// Checks that the member `id` sees no secret.
fn check_view(room: &Room, id: MemberId, context: &Context) {
    let view = room.view(id, context).unwrap();
    let board = room.board_view(id);
    assert_eq!(view.code.is_some(), view.members[0].number == id);
    assert!(view.settings.value(Setting::Order) != "7" || view.code.is_some());
    let others = || view.members.iter().filter(|member| member.number != id);
    let lines = view
        .results
        .iter()
        .flat_map(|results| results.standings.iter())
        .chain(
            view.final_standings
                .iter()
                .flat_map(|ranking| ranking.lines.iter()),
        );
    if view.settings.hides_names {
        let mut names = others()
            .map(|member| &member.name)
            .chain(lines.clone().map(|line| &line.name));
        assert!(names.all(|name| !TYPED_NAMES.contains(&name.as_str())));
    }
    if view.settings.standings != settings::Standings::All {
        let is_on_show = |number| lines.clone().any(|line| line.number == number);
        assert!(
            others().all(|other| other.misses.is_none()
                && (other.score.is_none() || is_on_show(other.number)))
        );
        assert!(view.results.iter().all(|results| {
            results
                .standings
                .iter()
                .filter(|line| line.number != id)
                .count()
                <= 5
        }));
    }
    let is_projected = room
        .play
        .round()
        .is_some_and(|round| round.watcher == Some(id));
    assert!(!is_projected || view.results.is_none());
    if let Some(board) = board
        .board
        .filter(|_| view.timing.phase == PhaseView::Round)
    {
        assert_eq!(
            board.answer().is_some(),
            board.outcome() == Some(Outcome::Won)
        );
    }
    assert!(!board.may_guess || view.timing.phase == PhaseView::Round);
}

/// Checks what holds of the room itself once it has advanced.
fn check_room(room: &Room, now: Moment) {
    assert!(room.deadline(now).is_none_or(|deadline| now < deadline));
    assert!(room.members.get(room.host).is_ok() && (!room.is_class() || room.host == 1));
    for (place, member) in room.members.current.iter().enumerate() {
        assert!(
            room.members.current[..place]
                .iter()
                .all(|other| !other.shown.looks_like(&member.shown))
        );
        let is_teamed = Team::all(room.settings.teams).any(|team| member.team == Some(team));
        assert_eq!(is_teamed, member.team.is_some());
        assert!(is_teamed || room.settings.teams.is_none() || !member.is_playing());
        assert!(member.part.is_none() || room.play.round().is_some());
    }
    if let Some(round) = room.play.round() {
        let is_anyone_playing = room
            .members
            .current
            .iter()
            .any(|member| member.is_playing());
        assert_eq!(
            room.is_counting_down(),
            is_anyone_playing && !room.play.is_held && room.play.clocks().next().is_some()
        );
        match round.start.mode {
            Mode::Race => assert!(
                room.members
                    .current
                    .iter()
                    .any(|member| member.is_guessing())
            ),
            Mode::Turns => match round.turn.map(|id| room.members.get(id).unwrap()) {
                Some(holder) => assert_eq!(holder.is_playing(), round.grace.is_none()),
                None => assert!(!is_anyone_playing),
            },
        }
    }
}

fn rounds_in(room: &Room) -> usize {
    room.lessons
        .recent
        .lessons()
        .iter()
        .map(|lesson| lesson.items.len())
        .sum()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_invariants_hold_whatever_happens(
        is_class: bool,
        steps in prop::collection::vec((1..9_u64, any_action()), 0..150),
    ) {
        let library = Library::new(vec![import::read("a", ANSWER.as_bytes(), &Default::default()).unwrap().list]).unwrap();
        let context = &mut Context { library: &library, rng: &mut StdRng::seed_from_u64(1), now: Moment::default(), date: Date(1 << 30), is_saving: true };
        let kind = if is_class { RoomKind::Class } else { RoomKind::Room };
        let mut room = Room::new(RoomCode::random(context.rng), kind, &Solo::default(), context);
        room.admit(&mut Player::default(), context.now).unwrap();
        let mut points = BTreeMap::<MemberId, u64>::new();

        for (id, action) in &steps {
            let (before, revision, rounds) = (sights(&room, context), room.revision(), rounds_in(&room));
            let names_in_round = room.play.round().map(|round| (round.start.round, Vec::from_iter(room.members.current.iter().map(|m| (m.id, m.shown.clone())))));
            act(&mut room, *id, action, context);
            room.advance(context);
            if room.members.current.is_empty() {
                break;
            }
            check_room(&room, context.now);
            room.members.current.iter().for_each(|member| check_view(&room, member.id, context));
            prop_assert!(room.revision() != revision || sights(&room, context) == before);

            // No name changes, and no typed one appears, while a round is on.
            if let (Some((number, names)), Some(round)) = (names_in_round, room.play.round()) && round.start.round == number {
                let is_as_before = |id, name: &Name| names.contains(&(id, name.clone())) || !TYPED_NAMES.contains(&name.as_str());
                prop_assert!(room.members.current.iter().all(|member| is_as_before(member.id, &member.shown)));
            }
            // Everyone present hears of a round's end, once, and it accounts for all their points.
            let mail = room.take_mail();
            let has_finished = rounds_in(&room) != rounds;
            for member in &room.members.current {
                let is_end = |(to, mail): &&(MemberId, Mail)| *to == member.id && matches!(mail, Mail::Notice(Notice::Finished(_), _));
                prop_assert_eq!(mail.iter().filter(is_end).count(), usize::from(has_finished && member.is_present()));
                if has_finished {
                    let line = room.play.results.as_ref().unwrap().standings.iter().find(|line| line.number == member.id);
                    *points.entry(member.id).or_default() += line.map_or(0, |line| line.points);
                    prop_assert_eq!(points[&member.id], member.in_all.score);
                }
            }
        }
    }
}
