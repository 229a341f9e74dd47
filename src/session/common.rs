//! The commands that mean the same wherever the player is.

use std::sync::Arc;

use super::{AsyncCommand, Command, CommandError, CommandResult, Event, Topic, View};
use crate::code::RoomCode;
use crate::hub::{Caller, Hub, HubError, Key};
use crate::rules::RuleError;
use crate::token::Token;
use crate::words::WordList;

/// The async form of `command`, if it has the same one wherever the player is.
pub fn common_async_command(command: Command) -> Option<AsyncCommand> {
    match command {
        Command::Resume(token) if !token.is_empty() => {
            Some(AsyncCommand::Resume(Token::parse(token)))
        }
        Command::Check(token, code) if !code.is_empty() => Some(AsyncCommand::Check(
            Token::parse(token),
            RoomCode::parse(code),
        )),
        Command::Work("") => Some(AsyncCommand::ListWork),
        Command::Work(number) => Some(AsyncCommand::OpenWork(
            number.trim_start_matches('#').parse().ok(),
        )),
        _ => None,
    }
}

/// The reply to a command that means the same everywhere, if `command` is one.
pub fn common_reply(command: Command, hub: &Hub) -> Option<CommandResult<'static>> {
    Some(match command {
        Command::Help(topic) => Topic::from_name(topic)
            .map(Event::Help)
            .ok_or(CommandError::UnknownTopic),
        Command::Json => Ok(Event::Json),
        Command::Ping => Ok(Event::Pong),
        Command::About => Ok(Event::About(hub.about())),
        Command::Check(..) => Err(CommandError::Usage("/check TOKEN CODE")),
        Command::Learn(_)
        | Command::Cover
        | Command::Words
        | Command::Replace(..)
        | Command::Remove(_)
        | Command::Accept(..)
        | Command::Restore(_)
        | Command::Reject(..) => Err(CommandError::NotInHomework),
        Command::Pupil(_) | Command::Guests(_) if !hub.is_stored() => {
            Err(HubError::NeedsState.into())
        }
        Command::Pupil(_) | Command::Guests(_) => Err(CommandError::NotInClass),
        Command::At(_) => Err(CommandError::Usage("/at STEP LINE")),
        Command::Late => Err(RuleError::TooLate.into()),
        Command::Unknown => Err(CommandError::UnknownCommand),
        _ => return None,
    })
}

/// The word of the board in `view`, if its player has nothing else to go on.
pub fn show(view: &View) -> CommandResult<'static> {
    let board = view.board.as_ref().filter(|_| view.may_hear);
    let word = board.and_then(|board| board.word_to_show());
    word.map(Event::Shown).ok_or(CommandError::NothingToShow)
}

/// Names the lists, and the `current` one.
pub fn lists(current: Option<&str>, hub: &Hub) -> Event<'static> {
    Event::Lists {
        library: Arc::clone(&hub.library()),
        current: current.map(String::from),
    }
}

/// The list that a player means by `name`.
pub fn list_named(name: &str, hub: &Hub) -> Result<Arc<WordList>, CommandError> {
    let library = hub.library();
    library
        .named(name)
        .cloned()
        .ok_or_else(|| CommandError::UnknownList(Arc::clone(&library)))
}

/// Tells whether `token` has a place in the room or the homework with `code`.
pub async fn check(
    token: Option<Token>,
    code: Option<RoomCode>,
    caller: Caller<'_>,
) -> Result<Event<'static>, HubError> {
    let not_found = |removal| Event::Checked {
        is_found: false,
        removal,
    };
    // This answers at once, so it must not tell whether a card is good.
    let Some(token) = token.filter(|token| !token.is_card()) else {
        return Ok(not_found(None));
    };
    match (caller.locate(Key::Token(token)).await, code) {
        (Ok(location), Some(code)) => Ok(Event::Checked {
            is_found: caller.id_at(Key::Code(code)).await? == Some(location.id()),
            removal: None,
        }),
        (Ok(_), None) | (Err(HubError::UnknownToken), _) => Ok(not_found(None)),
        (Err(HubError::Removed(why)), _) => Ok(not_found(Some(why))),
        (Err(reason), _) => Err(reason),
    }
}
