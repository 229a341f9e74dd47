//! A line as a typed command.

use std::sync::Arc;

use crate::game::{Board, Step};

/// A player's line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line<'a> {
    /// The step that `/at` has said it is meant for.
    pub(super) step: Option<u64>,
    pub command: Command<'a>,
}

impl<'a> Line<'a> {
    /// Reads `typed`, which may be `/at`, a step, and any other line.
    pub fn parse(typed: &'a str) -> Self {
        let command = Command::parse(typed);
        if let Command::At(argument) = command
            && let (step, rest) = first_word(argument)
            && let Ok(step) = step.parse()
        {
            return Self {
                step: Some(step),
                command: Command::parse(rest),
            };
        }
        command.into()
    }

    /// The command, unless it was meant for another step than the player's `current` one.
    pub(super) fn command_at(self, current: Step) -> Command<'a> {
        match self.step {
            Some(step) if step != current.number() => Command::Late,
            _ => self.command,
        }
    }
}

impl<'a> From<Command<'a>> for Line<'a> {
    fn from(command: Command<'a>) -> Self {
        Self {
            step: None,
            command,
        }
    }
}

/// What a player's line asks for. An argument is trimmed, and empty if there is none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command<'a> {
    /// An answer to the prompt: a guess, a choice, or Y or N.
    Text(&'a str),
    /// `help`, `?`, `quit` or `exit`: the command, unless the word is an attempt or the puzzle's answer.
    Bare(&'a str, &'static Command<'static>),
    Help(&'a str),
    Quit,
    Game(&'a str),
    List(&'a str),
    Hint,
    Show,
    Stats,
    /// A date, and how far the player had got.
    Daily(&'a str, &'a str),
    Challenge,
    Play(&'a str),
    Json,
    Name(&'a str),
    Room,
    Join(&'a str),
    Start(&'a str),
    Who,
    Kick(&'a str),
    Leave,
    Resume(&'a str),
    Ping,
    /// With the teacher's key, if one is given.
    Class(&'a str),
    /// A setting's name and its value.
    Set(&'a str, &'a str),
    Stop,
    Add(&'a str),
    Clear,
    Report(&'a str),
    Watch,
    Close,
    Pass(&'a str),
    Sweep,
    /// A player and a team.
    Move(&'a str, &'a str),
    Hold(&'a str),
    Finish,
    Erase(&'a str),
    NewToken,
    About,
    /// With the teacher's key, if one is given.
    Homework(&'a str),
    Learn(&'a str),
    Cover,
    Words,
    /// An entry's number, and what it is to be.
    Replace(&'a str, &'a str),
    Remove(&'a str),
    Restore(&'a str),
    /// An entry's number, and a spelling.
    Accept(&'a str, &'a str),
    Reject(&'a str, &'a str),
    Admit(&'a str),
    Pupil(&'a str),
    Guests(&'a str),
    Work(&'a str),
    /// A token and a room's code.
    Check(&'a str, &'a str),
    /// What follows `/at`. A [`Line`] has this only if that is not a step and a line.
    At(&'a str),
    /// Anything that was meant for another step.
    Late,
    Unknown,
}

impl<'a> Command<'a> {
    /// The command on `line`. Letter case and the spaces around it do not matter.
    pub fn parse(line: &'a str) -> Self {
        // A file piped in from Windows may start with a byte-order mark.
        let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let is = |word: &str| line.eq_ignore_ascii_case(word);
        match line.strip_prefix('/') {
            Some(rest) => Self::after_slash(rest),
            None if is("help") || is("?") => Self::Bare(line, &Command::Help("")),
            None if is("quit") || is("exit") => Self::Bare(line, &Command::Quit),
            None => Self::Text(line),
        }
    }

    /// What a bare word means to a player who is guessing on `board`. Any other command is itself.
    pub(super) fn meaning(self, board: Option<&Arc<Board>>) -> Self {
        match self {
            Self::Bare(word, _)
                if board.is_some_and(|board| {
                    (board.is_covered() && word != "?") || board.is_answer(word)
                }) =>
            {
                Self::Text(word)
            }
            Self::Bare(_, meaning) => *meaning,
            command => command,
        }
    }

    /// The command whose name and argument are `rest`.
    fn after_slash(rest: &'a str) -> Self {
        let (name, argument) = first_word(rest);
        match &*name.to_ascii_lowercase() {
            "help" => Self::Help(argument),
            "quit" => Self::Quit,
            "game" => Self::Game(argument),
            "list" => Self::List(argument),
            "hint" => Self::Hint,
            "show" => Self::Show,
            "stats" => Self::Stats,
            "daily" => {
                let (date, progress) = first_word(argument);
                Self::Daily(date, progress)
            }
            "challenge" => Self::Challenge,
            "play" => Self::Play(argument),
            "json" => Self::Json,
            "name" => Self::Name(argument),
            "room" => Self::Room,
            "join" => Self::Join(argument),
            "start" => Self::Start(argument),
            "who" => Self::Who,
            "kick" => Self::Kick(argument),
            "leave" => Self::Leave,
            "resume" => Self::Resume(argument),
            "ping" => Self::Ping,
            "class" => Self::Class(argument),
            "set" => {
                let (name, value) = first_word(argument);
                Self::Set(name, value)
            }
            "stop" => Self::Stop,
            "add" => Self::Add(argument),
            "clear" => Self::Clear,
            "report" => Self::Report(argument),
            "watch" => Self::Watch,
            "close" => Self::Close,
            "pass" => Self::Pass(argument),
            "sweep" => Self::Sweep,
            "move" => {
                let (player, team) = argument
                    .rsplit_once(char::is_whitespace)
                    .unwrap_or_default();
                Self::Move(player.trim_end(), team)
            }
            "hold" => Self::Hold(argument),
            "finish" => Self::Finish,
            "erase" => Self::Erase(argument),
            "newtoken" => Self::NewToken,
            "about" => Self::About,
            "homework" => Self::Homework(argument),
            "learn" => Self::Learn(argument),
            "cover" => Self::Cover,
            "words" => Self::Words,
            "replace" => {
                let (number, entry) = first_word(argument);
                Self::Replace(number, entry)
            }
            "remove" => Self::Remove(argument),
            "restore" => Self::Restore(argument),
            "accept" => {
                let (number, spelling) = first_word(argument);
                Self::Accept(number, spelling)
            }
            "reject" => {
                let (number, spelling) = first_word(argument);
                Self::Reject(number, spelling)
            }
            "admit" => Self::Admit(argument),
            "pupil" => Self::Pupil(argument),
            "guests" => Self::Guests(argument),
            "work" => Self::Work(argument),
            "check" => {
                let (token, code) = first_word(argument);
                Self::Check(token, code)
            }
            "at" => Self::At(argument),
            _ => Self::Unknown,
        }
    }
}

/// The clue and the answer of `[CLUE|]ANSWER`, in which `\|` is a plain bar.
pub(super) fn split_entry(entry: &str) -> (String, String) {
    let divider = entry
        .match_indices('|')
        .map(|(at, _)| at)
        .find(|&at| !entry[..at].ends_with('\\'));
    let (clue, answer) = divider.map_or(("", entry), |at| (&entry[..at], &entry[at + 1..]));
    (clue.replace("\\|", "|"), answer.replace("\\|", "|"))
}

/// Whether `typed` is `on` or `off`, if it is either.
pub(super) fn switch(typed: &str) -> Option<bool> {
    match &*typed.to_ascii_lowercase() {
        "on" => Some(true),
        "off" => Some(false),
        _ => None,
    }
}

/// The first word of `text`, and what follows the gap after it.
fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_and_spaces_do_not_matter() {
        assert_eq!(
            Command::parse("\u{feff} /NAME \u{a0}Blue Fox "),
            Command::Name("Blue Fox")
        );
        assert_eq!(
            Command::parse(" Exit"),
            Command::Bare("Exit", &Command::Quit)
        );
        assert_eq!(Command::parse(" e "), Command::Text("e"));
        assert_eq!(Command::parse("/"), Command::Unknown);
    }
}
