//! A line as a typed command.

/// What a player's line asks for. An argument is trimmed, and empty if there is none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command<'a> {
    /// An answer to the prompt: a guess, a choice, or Y or N.
    Text(&'a str),
    /// `help`, `?`, `quit` or `exit`: the command, unless the word is the puzzle's answer.
    Bare(&'a str, &'static Command<'static>),
    Help,
    Quit,
    Game(&'a str),
    List(&'a str),
    Hint,
    Stats,
    Daily,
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
            None if is("help") || is("?") => Self::Bare(line, &Command::Help),
            None if is("quit") || is("exit") => Self::Bare(line, &Command::Quit),
            None => Self::Text(line),
        }
    }

    /// The command whose name and argument are `rest`.
    fn after_slash(rest: &'a str) -> Self {
        let (name, argument) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        let argument = argument.trim_start();
        match &*name.to_ascii_lowercase() {
            "help" => Self::Help,
            "quit" => Self::Quit,
            "game" => Self::Game(argument),
            "list" => Self::List(argument),
            "hint" => Self::Hint,
            "stats" => Self::Stats,
            "daily" => Self::Daily,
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
            _ => Self::Unknown,
        }
    }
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
