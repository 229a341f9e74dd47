//! What `/help` says.

use crate::session::Topic;

/// With the longest board and its prompt, these and `TOPICS` fit a terminal of 24 lines.
const PLAYING: &[&str] = &[
    "Type a letter to guess it, or the whole answer to solve the puzzle.",
    "/game [NAME] - show the games, or switch to one",
    "/list [NAME] - show the word lists, or switch to one",
    "/hint - reveal a letter for the price of a miss",
    "/stop - give up",
    "/daily - play today's puzzle",
    "/stats - show your rounds, wins, streak and average misses",
    "/room - open a room to race others",
    "/join CODE - join a room, a class or homework",
    "/resume [TOKEN] - get a line that brings you back here, or use one",
    "/quit - leave the server",
];

const TOPICS: &[&str] = &[
    "/help alone - spelling, lives, and challenges for a friend",
    "/help rooms - playing with others",
    "/help classes - running a lesson",
    "/help homework - setting homework, and doing it",
    "/help bots - JSON, for programs",
    "/help all - every command",
];

const ALONE: &[&str] = &[
    "/set [NAME VALUE] - show the settings, or change one",
    "/set spell on - type each word whole, from its clue",
    "/set misses NUMBER - lose a round on that miss",
    "/challenge - get a code that gives a friend your puzzle",
    "/play CODE - play a friend's puzzle",
    "/daily YYYY-MM-DD - play the puzzle of your own time zone's date",
];

const ROOMS: &[&str] = &[
    "/room - open a room to race others",
    "/join CODE - join a room, a class or homework",
    "/name NAME - set the name that a room shows",
    "/who - show who is in the room and how far they have got",
    "/leave - leave the room and play alone",
    "/start [[CLUE|]ANSWER] - as host, start a round, or set your own puzzle",
    "/stop - as host, end the round or the match",
    "/set [NAME VALUE] - show the settings, or change one",
    "/pass [#NUMBER] - as host, pass the turn on",
    "/hold [off] - as host, stop the clock, or let it run again",
    "/move NAME TEAM - as host, move a player (or #NUMBER) to another team",
    "/kick NAME - as host, remove a player (or #NUMBER) and keep them out",
    "/sweep - as host, remove everyone who is away and has never played",
    "/close - as host, end the room for everyone",
];

const CLASSES: &[&str] = &[
    "/class - open a room for a lesson, which takes the commands of /help rooms",
    "/about - show how long classes are kept, and whether /class needs a key",
    "/add [CLUE|]ANSWER - add a word of your own",
    "/clear - take all your own words out",
    "/report [csv] - show how each pupil and each word did",
    "/report NUMBER [csv] - show one lesson's report",
    "/finish - end the lesson, and keep the class and its report for the next",
    "/pupil NAME - add a pupil to the class's roster, and get their card",
    "/guests on - let in those with no card too, or with off keep them out",
    "/homework - in a class, set homework for its roster",
    "/erase NAME - remove a pupil (or #NUMBER) and their marks",
    "/admit [NAME] - let back a pupil whom you have kicked, or all of them",
    "/newtoken - get a new /resume line, and stop the old one from working",
];

const HOMEWORK: &[&str] = &[
    "/resume CARD - as a pupil, say who you are with the code on your card",
    "/work [NUMBER] - show what is set for you, or open some of it",
    "/name NAME - as a pupil, tell your teacher who you are",
    "/start - as a pupil, get the next word of your homework",
    "/learn [NUMBER] - as a pupil, look at a word before you are asked it",
    "/cover - as a pupil, write the word that is on show from memory",
    "/homework - set homework, which takes /set, /kick and /close as a room does",
    "/add [CLUE|]ANSWER - add a word of your own",
    "/words - show the homework's words and their numbers",
    "/replace NUMBER [CLUE|]ANSWER - correct one of them",
    "/remove NUMBER - take one of them out",
    "/restore NUMBER - put it back",
    "/accept NUMBER ANSWER - make another spelling right, for everyone",
    "/reject NUMBER ANSWER - take that back",
    "/set kind test - make it a test, which waits for /set opens now",
    "/pass - as a pupil, go on from a word of a test that you do not know",
    "/finish - end a test, so that its pupils see their marks",
    "/report [csv] - show how each pupil and each word did",
];

const BOTS: &[&str] = &[
    "/json - switch to JSON, for bots",
    "/ping - check that the server is there",
    "/at STEP LINE - send a line that counts only in the round it is meant for",
    "/check TOKEN CODE - ask whether a /resume token has a place in a room",
    "/show - in JSON, get a word that is to be spelt and has no clue",
    "/report [NUMBER] cells - in JSON, get a report as a gradebook's cells",
    "/watch - in JSON, hear of every change in the room",
];

/// The help on `topic`. A line that several topics share comes once.
pub fn lines(topic: Topic) -> Vec<&'static str> {
    let parts: &[&[&str]] = match topic {
        Topic::Playing => &[PLAYING, TOPICS],
        Topic::Alone => &[ALONE],
        Topic::Rooms => &[ROOMS],
        Topic::Classes => &[CLASSES],
        Topic::Homework => &[HOMEWORK],
        Topic::Bots => &[BOTS],
        Topic::All => &[PLAYING, ALONE, ROOMS, CLASSES, HOMEWORK, BOTS, TOPICS],
    };
    let mut lines = Vec::new();
    for line in parts.concat() {
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
    lines
}
