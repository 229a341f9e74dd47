//! Replies and notices as JSON, one object a line. `protocol.md` defines the fields.

use serde::Serialize;
use serde_json::{Value, json};

use super::writer::LINE_END;
use super::{help, plain, reasons};
use crate::game::{Board, LetterVerdict, Outcome, Square, Verdict};
use crate::menu::GAMES;
use crate::room::{Listing, Name, Notice, Progress, Roster, Standing};
use crate::session::{Event, Farewell, Prompt, View};
use crate::words::{Library, glyphs};

/// An event's name, and the fields that only it has.
type Happening = (&'static str, Value);

/// One line of output: what happened, the whole visible state, and what is expected next.
#[derive(Serialize)]
struct Object<'a> {
    r#type: &'static str,
    event: &'static str,
    #[serde(flatten)]
    details: Value,
    game: Option<&'static str>,
    in_room: bool,
    list: Option<&'a str>,
    clue: Option<&'a str>,
    mask: Option<Vec<Option<&'a str>>>,
    guesses: Option<Vec<&'a str>>,
    available: Option<Vec<&'a str>>,
    scripts: Option<Vec<&'static str>>,
    tries: Option<u32>,
    misses: Option<u32>,
    misses_left: Option<u32>,
    outcome: Option<&'static str>,
    answer: Option<&'a str>,
    daily: Option<String>,
    share: Option<String>,
    expect: &'static str,
}

/// Appends the reply for `event`.
pub fn reply(event: &Event, view: &View, output: &mut Vec<u8>) {
    write("reply", happening(event, view), view, output);
}

/// Appends a goodbye that no line asked for.
pub fn dismissal(farewell: Farewell, view: &View, output: &mut Vec<u8>) {
    write(
        "notice",
        happening(&Event::Goodbye(farewell), view),
        view,
        output,
    );
}

/// Appends a room's notice.
pub fn notice(notice: &Notice, view: &View, output: &mut Vec<u8>) {
    let happening = match notice {
        Notice::Arrived {
            number,
            name,
            players,
        } => (
            "arrived",
            json!({ "number": number, "name": name.as_str(), "players": players }),
        ),
        Notice::Started(start) => started(start.round, start.racers),
        Notice::Solved { name, misses } => (
            "solved",
            json!({ "name": name.as_str(), "solver_misses": misses }),
        ),
        Notice::Finished(results) => (
            "finished",
            json!({
                "round": results.round,
                "solution": results.answer,
                "out_of_time": results.is_out_of_time,
                "standings": results.standings.iter().map(standing).collect::<Value>(),
            }),
        ),
        Notice::Hosting => bare("hosting"),
        Notice::Removed => bare("removed"),
    };
    write("notice", happening, view, output);
}

/// Appends one object of the type `kind`.
fn write(kind: &'static str, (event, details): Happening, view: &View, output: &mut Vec<u8>) {
    let round = view.round;
    let object = Object {
        r#type: kind,
        event,
        details,
        game: (round.is_some() || view.prompt == Prompt::List).then_some(view.game.name),
        in_room: view.in_room,
        list: round.map(Board::list_name),
        clue: round.and_then(Board::clue),
        mask: round.map(|round| round.squares().map(Square::shown).collect()),
        guesses: round.map(|round| round.guesses().collect()),
        available: round.map(|round| round.available_runs().flat_map(glyphs).collect()),
        scripts: round.map(|round| round.alphabet().unlisted().collect()),
        tries: round.map(Board::tries),
        misses: round.map(Board::misses),
        misses_left: round.and_then(Board::misses_left),
        outcome: round.and_then(Board::outcome).map(|outcome| match outcome {
            Outcome::Won => "won",
            Outcome::Lost => "lost",
            Outcome::GaveUp => "gave_up",
            Outcome::OutOfTime => "out_of_time",
        }),
        answer: round.and_then(Board::answer),
        daily: view.daily.map(|day| day.to_string()),
        share: plain::result_to_share(view),
        expect: match view.prompt {
            Prompt::Game => "game",
            Prompt::List => "list",
            Prompt::Guess => "guess",
            Prompt::PlayAgain => "play_again",
            Prompt::Waiting => "wait",
            Prompt::Closed(_) => "nothing",
        },
    };
    // Strings and numbers always serialize, and writing to memory cannot fail.
    let _ = serde_json::to_writer(&mut *output, &object);
    output.extend_from_slice(LINE_END.as_bytes());
}

/// The name and the fields of `event`.
fn happening(event: &Event, view: &View) -> Happening {
    match event {
        Event::Menu => (
            "menu",
            json!({ "games": GAMES.iter().map(|game| game.name).collect::<Value>() }),
        ),
        Event::ListsOffered(library) => {
            ("lists", json!({ "lists": names(library), "current": null }))
        }
        Event::Lists { library, current } => (
            "lists",
            json!({ "lists": names(library), "current": current.name() }),
        ),
        Event::ListChosen(list) => ("list_chosen", json!({ "current": list.name() })),
        Event::Dealt => bare("dealt"),
        Event::Guessed { typed, verdict } => match verdict {
            Verdict::Letter(LetterVerdict::Hit(count)) => {
                ("hit", json!({ "letter": typed, "count": count }))
            }
            Verdict::Letter(LetterVerdict::Miss) => ("miss", json!({ "letter": typed })),
            Verdict::Letter(LetterVerdict::Repeat) => ("repeat", json!({ "letter": typed })),
            Verdict::RightAnswer => bare("right_answer"),
            Verdict::WrongAnswer => bare("wrong_answer"),
            Verdict::RepeatedAnswer => bare("repeated_answer"),
        },
        Event::Hinted { letter } => ("hint", json!({ "letter": letter })),
        Event::GaveUp => bare("gave_up"),
        Event::Help => ("help", json!({ "lines": help::LINES })),
        Event::Stats(stats) => (
            "stats",
            json!({
                "rounds": stats.rounds,
                "wins": stats.wins,
                "streak": stats.streak,
                "average_misses": stats.average_misses(),
            }),
        ),
        Event::Challenge(code) => ("challenge", json!({ "code": code.to_string() })),
        Event::Json => bare("json"),
        Event::Named(name) => ("name", json!({ "name": name.as_ref().map(Name::as_str) })),
        Event::RoomOpened { code, name, roster } => (
            "room_opened",
            json!({ "code": code.to_string(), "name": name.as_str(), "room": room(roster) }),
        ),
        Event::Joined { name, roster, .. } => (
            "joined",
            json!({ "name": name.as_str(), "room": room(roster) }),
        ),
        Event::Who(roster) => ("who", json!({ "room": room(roster) })),
        Event::RoomChanged(roster) => ("room_changed", json!({ "room": room(roster) })),
        Event::Started { round, racers } => started(*round, *racers),
        Event::Kicked { name, code } => (
            "kicked",
            json!({ "name": name.as_str(), "code": code.to_string() }),
        ),
        Event::Left => bare("left"),
        Event::Refused(refusal) => {
            let (code, message) = reasons::refusal(refusal, view);
            ("error", json!({ "code": code, "message": message }))
        }
        Event::Goodbye(farewell) => {
            let (code, message) = reasons::farewell(*farewell);
            ("goodbye", json!({ "code": code, "message": message }))
        }
    }
}

/// An event with no fields of its own.
fn bare(event: &'static str) -> Happening {
    (event, json!({}))
}

/// The start of a room's round.
fn started(round: u64, racers: usize) -> Happening {
    ("started", json!({ "round": round, "racers": racers }))
}

/// The names of the lists.
fn names(library: &Library) -> Value {
    library.lists().iter().map(|list| list.name()).collect()
}

/// A room and its members.
fn room(roster: &Roster) -> Value {
    let member = |member: &Listing| {
        let (status, found, letters, misses) = match member.progress {
            Progress::Waiting => ("waiting", None, None, None),
            Progress::Watching => ("watching", None, None, None),
            Progress::Guessing {
                found,
                letters,
                misses,
            } => ("guessing", Some(found), Some(letters), Some(misses)),
            Progress::Solved { misses } => ("solved", None, None, Some(misses)),
            Progress::Out { misses } => ("out", None, None, Some(misses)),
        };
        json!({
            "number": member.number,
            "name": member.name.as_str(),
            "status": status,
            "found": found,
            "letters": letters,
            "misses": misses,
            "score": member.score,
        })
    };
    json!({
        "code": roster.code.map(|code| code.to_string()),
        "game": roster.game.name,
        "list": roster.list.name(),
        "racing": roster.is_racing,
        "members": roster.members.iter().map(member).collect::<Value>(),
    })
}

/// One player's line of the results.
fn standing(
    Standing {
        name,
        rank,
        misses,
        points,
        score,
    }: &Standing,
) -> Value {
    json!({ "name": name.as_str(), "rank": rank, "misses": misses, "points": points, "score": score })
}
