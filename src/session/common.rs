//! The commands that mean the same wherever the player is.

use std::sync::Arc;

use super::{Answered, Command, Errand, Event, Refusal, Topic, View};
use crate::code::RoomCode;
use crate::hub::{Caller, Hub, Key, NoPlace};
use crate::rules::Denial;
use crate::token::Token;
use crate::words::WordList;

/// The errand for a command that is one everywhere, if `command` is such.
pub fn errand_anywhere(command: Command) -> Option<Errand> {
    match command {
        Command::Resume(token) if !token.is_empty() => Some(Errand::Resume(Token::read(token))),
        Command::Check(token, code) if !code.is_empty() => {
            Some(Errand::Check(Token::read(token), RoomCode::read(code)))
        }
        Command::Work("") => Some(Errand::ListWork),
        Command::Work(number) => Some(Errand::OpenWork(
            number.trim_start_matches('#').parse().ok(),
        )),
        _ => None,
    }
}

/// The reply to a command that means the same everywhere, if `command` is one.
pub fn answer_anywhere(command: Command, hub: &Hub) -> Option<Answered<'static>> {
    Some(match command {
        Command::Help(topic) => Topic::named(topic)
            .map(Event::Help)
            .ok_or(Refusal::UnknownTopic),
        Command::Json => Ok(Event::Json),
        Command::Ping => Ok(Event::Pong),
        Command::About => Ok(Event::About(hub.about())),
        Command::Check(..) => Err(Refusal::Usage("/check TOKEN CODE")),
        Command::Learn(_)
        | Command::Cover
        | Command::Words
        | Command::Replace(..)
        | Command::Remove(_)
        | Command::Accept(..)
        | Command::Restore(_)
        | Command::Reject(..) => Err(Refusal::NotInHomework),
        Command::Pupil(_) | Command::Guests(_) if !hub.is_stored() => {
            Err(NoPlace::NeedsState.into())
        }
        Command::Pupil(_) | Command::Guests(_) => Err(Refusal::NotInClass),
        Command::At(_) => Err(Refusal::Usage("/at STEP LINE")),
        Command::Late => Err(Denial::TooLate.into()),
        Command::Unknown => Err(Refusal::UnknownCommand),
        _ => return None,
    })
}

/// The word of the board in `view`, if its player has nothing else to go on.
pub fn show(view: &View) -> Answered<'static> {
    let board = view.board.as_ref().filter(|_| view.may_hear);
    let word = board.and_then(|board| board.word_to_show());
    word.map(Event::Shown).ok_or(Refusal::NothingToShow)
}

/// Names the lists, and the `current` one.
pub fn lists(current: Option<&str>, hub: &Hub) -> Event<'static> {
    Event::Lists {
        library: Arc::clone(&hub.library()),
        current: current.map(String::from),
    }
}

/// The list that a player means by `name`.
pub fn list_named(name: &str, hub: &Hub) -> Result<Arc<WordList>, Refusal> {
    let library = hub.library();
    library
        .named(name)
        .cloned()
        .ok_or_else(|| Refusal::UnknownList(Arc::clone(&library)))
}

/// Tells whether `token` has a place in the room or the homework with `code`.
pub async fn check(
    token: Option<Token>,
    code: Option<RoomCode>,
    caller: Caller<'_>,
) -> Result<Event<'static>, NoPlace> {
    let not_found = |removal| Event::Checked {
        is_found: false,
        removal,
    };
    // This answers at once, so it must not tell whether a card is good.
    let Some(token) = token.filter(|own| !own.is_card()) else {
        return Ok(not_found(None));
    };
    match (caller.locate(Key::Token(token)).await, code) {
        (Ok(location), Some(code)) => Ok(Event::Checked {
            is_found: caller.id_at(Key::Code(code)).await? == Some(location.id()),
            removal: None,
        }),
        (Ok(_), None) | (Err(NoPlace::UnknownToken), _) => Ok(not_found(None)),
        (Err(NoPlace::Removed(why)), _) => Ok(not_found(Some(why))),
        (Err(reason), _) => Err(reason),
    }
}
