//! What `/help` says.

pub const LINES: &[&str] = &[
    "Type a letter to guess it, or the whole answer to solve the puzzle.",
    "/help - show these commands",
    "/quit - leave the server",
    "/game [NAME] - show the games, or switch to one",
    "/list [NAME] - show the word lists, or switch to one",
    "/hint - reveal a letter for the price of a miss",
    "/stats - show your rounds, wins, streak and average misses",
    "/daily - play today's puzzle",
    "/challenge - get a code that gives a friend your puzzle",
    "/play CODE - play a friend's puzzle",
    "/name NAME - set the name that a room shows",
    "/room - open a room to race others",
    "/join CODE - join a room",
    "/start [[CLUE|]ANSWER] - as host, start a round, or set your own puzzle",
    "/who - show who is in the room and how far they have got",
    "/kick NAME - as host, remove a player (or #NUMBER) and change the room's code",
    "/leave - leave the room and play alone",
    "/json - switch to JSON, for bots",
];
