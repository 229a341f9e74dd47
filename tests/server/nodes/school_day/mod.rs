//! A school day on three nodes, which are stopped, killed and frozen at random while the database
//! restarts, and one on a state file, whose server is stopped and killed. The pupils keep their own count.
//! `SCHOOL_DAY=SEED,TROUBLES` sets another day, or a longer one.

mod homework;
mod lesson;
mod line;

use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rustix::process::Signal;

use self::line::Line;
use super::{Node, eventually};
use crate::support::postgres::Postgres;
use crate::support::state::{State, stop};

const CLASSES: usize = 4;
const HOMEWORKS: usize = 2;
const PUPILS: usize = 4;
/// What a lesson may lose of its play before a kill or a freeze.
const ALLOWED_LOSS: Duration = Duration::from_secs(2);

/// Notes every write of a record: who made it, and whose the holder was.
const AUDIT: &str = "CREATE TABLE writes (holder bigint, writer text, owner bigint);
    CREATE FUNCTION note_write() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        INSERT INTO writes SELECT id, current_setting('application_name'), owner FROM holders WHERE id = NEW.holder;
        RETURN NEW; END $$;
    CREATE TRIGGER note_write AFTER INSERT OR UPDATE ON records FOR EACH ROW EXECUTE FUNCTION note_write()";
/// The classes that were written with no owner, and the owners that two processes wrote for.
const OFFENCES: &str = "SELECT
    (SELECT count(*) FROM writes WHERE owner IS NULL AND holder IN (SELECT holder FROM keys WHERE role IS NULL)),
    (SELECT count(*) FROM (SELECT FROM writes WHERE owner IS NOT NULL GROUP BY owner HAVING count(DISTINCT writer) > 1) AS shared)";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Trouble {
    Stop,
    Kill,
    /// For long enough that its classes are taken over, or for too short.
    Freeze,
    Hiccup,
    DatabaseRestart,
}

/// What the whole school shares.
struct School {
    addresses: Mutex<Vec<SocketAddr>>,
    next_node: AtomicUsize,
    /// When each pupil last had a line answered.
    heard: Mutex<Vec<Instant>>,
    troubles: Mutex<Vec<(Instant, Trouble)>>,
    is_over: AtomicBool,
}

impl School {
    /// The next node, as a round-robin balancer would choose it.
    fn next_address(&self) -> SocketAddr {
        let addresses = self.addresses.lock();
        addresses[self.next_node.fetch_add(1, Relaxed) % addresses.len()]
    }

    fn is_open(&self) -> bool {
        !self.is_over.load(Relaxed)
    }

    /// Waits until every pupil has had a line answered, which was sent after this call.
    fn await_everyone(&self) {
        let start = Instant::now();
        eventually(|| {
            self.heard
                .lock()
                .iter()
                .all(|&time| time > start)
                .then_some(())
        });
    }

    /// Waits so that no two troubles add up, and each strikes at another point between two saves.
    fn await_calm(&self, rng: &mut StdRng) {
        self.await_everyone();
        thread::sleep(ALLOWED_LOSS + Duration::from_millis(rng.random_range(0..1000)));
    }

    /// The trouble that began last before `moment`.
    fn trouble_at(&self, moment: Instant) -> Option<(Instant, Trouble)> {
        self.troubles
            .lock()
            .iter()
            .rfind(|(start, _)| *start <= moment)
            .copied()
    }
}

/// Ends the day, even if the test has failed.
struct Bell<'a>(&'a School);

impl Drop for Bell<'_> {
    fn drop(&mut self) {
        self.0.is_over.store(true, Relaxed);
    }
}

/// Starts the node that is the `run`th of the day.
fn start_node(database: &Postgres, run: usize) -> Node {
    Node::start(
        &format!("{}?application_name=run{run}", database.url()),
        "hello",
        &["--max-per-ip", "0"],
    )
}

/// Makes this many `troubles`, one at a time, and each kind as often.
fn make_trouble(
    school: &School,
    database: &mut Postgres,
    nodes: &mut Vec<Node>,
    troubles: usize,
    rng: &mut StdRng,
) {
    use Trouble::*;
    let mut kinds = Vec::from_iter(
        [Stop, Kill, Freeze, DatabaseRestart, Hiccup]
            .into_iter()
            .cycle()
            .take(troubles),
    );
    kinds.shuffle(rng);
    for (run, kind) in (3..).zip(kinds) {
        school.await_calm(rng);
        let owners = database.query("SELECT address FROM nodes JOIN holders ON owner = nodes.id");
        nodes.shuffle(rng);
        let victim = nodes.iter().position(|node| {
            owners
                .lines()
                .any(|owner| owner == node.for_nodes.to_string())
        });
        let victim = nodes.swap_remove(victim.unwrap());
        let pause = Duration::from_millis(rng.random_range(500..3000));
        school.troubles.lock().push((Instant::now(), kind));
        match kind {
            Stop | Kill => {
                if kind == Stop {
                    stop(victim.server)
                } else {
                    drop(victim)
                }
                nodes.push(start_node(database, run));
            }
            Freeze | Hiccup => {
                victim.server.signal(Signal::STOP);
                thread::sleep(pause);
                if kind == Freeze {
                    school.await_everyone();
                }
                victim.server.signal(Signal::CONT);
                nodes.push(victim);
            }
            DatabaseRestart => {
                database.crash();
                thread::sleep(pause);
                database.restart("");
                nodes.push(victim);
            }
        }
        *school.addresses.lock() = nodes.iter().map(|node| node.server.address).collect();
    }
}

/// Has a school work at these `transports`, for as long as it takes to make the day's number of
/// troubles.
fn school_day(addresses: Vec<SocketAddr>, make_trouble: impl FnOnce(&School, usize, &mut StdRng)) {
    let plan = std::env::var("SCHOOL_DAY").unwrap_or("1,5".into());
    let (seed, troubles) = plan.split_once(',').unwrap();
    let mut rng = StdRng::seed_from_u64(seed.parse().unwrap());
    let school = &School {
        addresses: Mutex::new(addresses),
        next_node: AtomicUsize::new(0),
        heard: Mutex::default(),
        troubles: Mutex::default(),
        is_over: AtomicBool::new(false),
    };
    let classes = [(); CLASSES].map(|()| lesson::open(school));
    let homeworks = [(); HOMEWORKS].map(|()| homework::set(school));

    thread::scope(|scope| {
        let bell = Bell(school);
        let lessons = classes.map(|class| scope.spawn(|| class.play()));
        let marks = homeworks
            .map(|homework| (homework, rng.random()))
            .map(|(homework, seed)| scope.spawn(move || homework.play(seed)));
        make_trouble(school, troubles.parse().unwrap(), &mut rng);
        school.await_everyone();
        drop(bell);
        let marks: usize = marks.into_iter().map(|thread| thread.join().unwrap()).sum();
        assert!(marks > 0);
        println!("{marks} homework marks were all kept");
        let counts = lessons
            .into_iter()
            .flat_map(|thread| thread.join().unwrap());
        lesson::print_figures(&Vec::from_iter(counts));
    });
}

#[test]
#[ignore = "needs PostgreSQL and its feature"]
fn no_mark_is_lost_no_lesson_loses_more_than_it_may_and_no_class_has_two_writers() {
    let mut database = Postgres::start();
    let mut nodes = Vec::from_iter((0..3).map(|run| start_node(&database, run)));
    database.query(AUDIT);
    let addresses = nodes.iter().map(|node| node.server.address).collect();
    school_day(addresses, |school, troubles, rng| {
        make_trouble(school, &mut database, &mut nodes, troubles, rng)
    });

    assert_eq!(database.query(OFFENCES), "0|0");
    let moves = "SELECT count(*) - count(DISTINCT holder) FROM (SELECT DISTINCT holder, owner FROM writes WHERE owner IS NOT NULL) AS own";
    let moves = database.query(moves);
    assert_ne!(moves, "0");
    println!(
        "{} writes each had one owner, and classes went to a new node {moves} times",
        database.query("SELECT count(*) FROM writes WHERE owner IS NOT NULL")
    );
}

#[test]
#[ignore = "is slow, so .ci/run runs it"]
fn on_a_state_file_no_mark_is_lost_and_no_lesson_loses_more_than_it_may() {
    let state = State::new();
    let start = || state.serve_with("hello", &["--max-per-ip", "0"]).0;
    let mut server = Some(start());
    let addresses = server.iter().map(|server| server.address).collect();
    school_day(addresses, |school, troubles, rng| {
        let kinds = [Trouble::Kill, Trouble::Kill, Trouble::Stop];
        for kind in kinds.into_iter().cycle().take(troubles) {
            school.await_calm(rng);
            school.troubles.lock().push((Instant::now(), kind));
            match (kind, server.take().unwrap()) {
                (Trouble::Stop, old) => stop(old),
                (_, old) => drop(old),
            }
            *school.addresses.lock() = vec![server.insert(start()).address];
        }
    });
}

/// A pupil's connection, whose answered lines `school` notes.
fn pupil(school: &School) -> Line<'_> {
    let mut heard = school.heard.lock();
    heard.push(Instant::now());
    Line::new(school, Some(heard.len() - 1))
}
