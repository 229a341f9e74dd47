//! What floods do to everyone else.

use std::time::Instant;

use anyhow::{Result, ensure};

use super::word_file;
use crate::linux::clients::flooders::Flooder;
use crate::linux::clients::players::{Players, Style};
use crate::linux::clients::visitor::{Visitor, WAITING};
use crate::linux::clients::{HELLO_SCRIPT, PATIENCE};
use crate::linux::contender::{Contender, Kind};
use crate::linux::{Plan, Row, interleaved, median, percentile};

const PLAYERS: usize = 100;
const FLOODERS: usize = 100;

/// The 99th-percentile round trip of the players, while a flooder for each of `openings` sends that
/// and then `lines`.
fn slow_round_trip(
    plan: &Plan,
    server: &Contender,
    openings: &[String],
    lines: &str,
) -> Result<f64> {
    let mut players = Players::connect(server, PLAYERS)?;
    let flooders = openings
        .iter()
        .map(|opening| Flooder::connect(server, opening, lines));
    players.flooders = flooders.collect::<Result<_>>()?;
    let heard = |players: &Players| {
        players
            .flooders
            .iter()
            .map(|flooder| flooder.heard)
            .sum::<usize>()
    };
    players.play(Style::LockStep, plan.round_length)?;
    let before = heard(&players);
    let start = Instant::now();
    // On a busy machine, a short round can pass before the flood has had its turn.
    loop {
        let played = players.play(Style::LockStep, plan.round_length)?;
        if openings.is_empty() || heard(&players) > before {
            return Ok(percentile(played.round_trips_ms, 99));
        }
        ensure!(start.elapsed() < PATIENCE, "the flood was not served");
    }
}

/// The lines of a whole round of "hello", and of the next deal.
fn plain_guesses() -> String {
    HELLO_SCRIPT
        .iter()
        .flat_map(|&key| [key.into(), '\n'])
        .collect()
}

/// What one flooding client adds to the slowest round trips of the others.
pub fn one_flooder(plan: &Plan) -> Result<Vec<Row>> {
    let words = word_file(["hello".into()])?;
    let server = Contender::start(Kind::on_words(words.path()))?;
    let rounds = interleaved(plan.rounds, 2, |flooders| {
        slow_round_trip(
            plan,
            &server,
            &vec![String::new(); flooders],
            &plain_guesses(),
        )
    })?;
    let added = median(rounds.iter().map(|r| r[1] - r[0]));
    let calm = median(rounds.iter().map(|r| r[0]));
    Ok(vec![(
        format!("99th-percentile round trip of {PLAYERS} players in a flood"),
        format!("{added:+.2} ms (on {calm:.2} ms)"),
        "at most +2 ms",
    )])
}

/// The others' slowest round trips in floods of the costliest lines, against a flood of plain guesses.
///
/// The 1 KB lines are of a ligature that stands for 18 letters. `/report` and `/set names` are in classes of
/// 200 after 100 rounds. The new alphabet is that of a list of 3,000 different letters, after `/set accents`.
pub fn costly_lines(plan: &Plan) -> Result<Vec<Row>> {
    let words = word_file(["hello".into()])?;
    let server = Contender::start(Kind::on_words(words.path()))?;
    let solos = vec![String::new(); FLOODERS / plan.shrink];
    let teachers = solos
        .iter()
        .map(|_| full_class(&server))
        .collect::<Result<Vec<_>>>()?;
    let authors = solos
        .iter()
        .map(|_| class_of_many_letters(&server))
        .collect::<Result<Vec<_>>>()?;
    let racers = racers_on_long_puzzle(&server, solos.len())?;
    // An Arabic ligature that stands for eighteen letters.
    let ligatures = |count| "\u{fdfa}".repeat(count);
    let floods: [(_, &[_], _); 7] = [
        ("plain guesses", &solos, plain_guesses()),
        ("1 KB answers", &solos, format!("({})a\n", ligatures(340))),
        (
            "`/start` with a 1 KB puzzle",
            &teachers,
            format!("/start {}|({})a\n/stop\n", ligatures(100), ligatures(230)),
        ),
        ("empty lines on a 1 KB board", &racers, "\n".into()),
        ("`/report`", &teachers, "/report\n/report csv\n".into()),
        (
            "`/set names`",
            &teachers,
            "/set names shown\n/set names hidden\n".into(),
        ),
        (
            "a new alphabet",
            &authors,
            ["strict", "loose"]
                .map(|accents| format!("/set accents {accents}\n/start\n/stop\n"))
                .concat(),
        ),
    ];
    let rounds = interleaved(plan.rounds.div_ceil(3), floods.len(), |rival| {
        slow_round_trip(plan, &server, floods[rival].1, &floods[rival].2)
    })?;
    let row = |(rival, (name, ..)): (usize, &(&str, _, _))| {
        let ratio = median(rounds.iter().map(|round| round[rival] / round[0]));
        let time = median(rounds.iter().map(|round| round[rival]));
        (
            format!("The same, with {} who flood {name}", solos.len()),
            format!("{ratio:.2} times ({time:.1} ms)"),
            if rival == 0 { "" } else { "at most 3" },
        )
    };
    Ok(floods.iter().enumerate().map(row).collect())
}

/// Opens a class of 200 that has played 100 rounds, and returns the lines that take its teacher back
/// to it, in JSON and with no round on.
fn full_class(server: &Contender) -> Result<String> {
    let mut teacher = Visitor::arrive(server)?;
    let join = teacher.ask_for_command("/class", "/join ")?;
    let resume = teacher.ask_for_command("/resume", "/resume ")?;
    for number in 1..200 {
        Visitor::arrive(server)?.ask(&format!("/name Pupil {number}\n{join}"), WAITING)?;
    }
    teacher.ask(
        &format!("{}/stats", "/start\n/stop\n".repeat(100)),
        "Streak",
    )?;
    Ok(format!("/json\n{resume}\n/stop\n"))
}

/// Opens a class whose list has 3,000 different letters, and returns what `full_class` does.
fn class_of_many_letters(server: &Contender) -> Result<String> {
    let mut teacher = Visitor::arrive(server)?;
    let resume = teacher.ask_for_command("/class\n/set mode turns\n/resume", "/resume ")?;
    let letters = Vec::from_iter(('가'..).take(3000));
    for entry in letters.chunks(300) {
        teacher.ask(&format!("/add {}", String::from_iter(entry)), "Added")?;
    }
    Ok(format!("/json\n{resume}\n/stop\n"))
}

/// Starts a race of `count` on a puzzle of 500 signs, and returns the line that takes each back to it.
fn racers_on_long_puzzle(server: &Contender, count: usize) -> Result<Vec<String>> {
    let mut teacher = Visitor::arrive(server)?;
    let join = teacher.ask_for_command("/class\n/set time off", "/join ")?;
    let way_back = |_| Ok(Visitor::arrive(server)?.ask_for_command(&join, "/resume ")? + "\n");
    let racers = (0..count).map(way_back).collect::<Result<_>>()?;
    teacher.ask(&format!("/start {}ßa", "×".repeat(500)), "has started")?;
    Ok(racers)
}
