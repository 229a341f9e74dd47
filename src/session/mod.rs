//! One player's state machine: a command in, an event out.
//!
//! It never waits, and touches no socket. The clock and randomness come in through [`Context`].

mod challenge;
mod choosing;
mod command;
mod event;
mod playing;
mod racing;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Instant;

use arc_swap::ArcSwap;
use rand::Rng;

use crate::game::{Board, Record};
use crate::menu::Game;
use crate::room::{Membership, Name, Rooms};
use crate::words::{Day, Deck, Library, WordList};

pub use challenge::Challenge;
pub use command::Command;
pub use event::{Event, Farewell, Format, Prompt, Refusal, View};

/// What a session borrows from the world for the length of a command.
pub struct Context<'a> {
    pub library: &'a ArcSwap<Library>,
    pub rooms: &'a Rooms,
    /// Room codes come from this, so it must be unpredictable.
    pub rng: &'a mut dyn Rng,
    pub now: Instant,
    pub today: fn() -> Day,
}

/// What a command comes to.
type Reply<'a> = Result<Event<'a>, Refusal>;

/// One player.
pub struct Session {
    prompt: Prompt,
    format: Format,
    game: &'static Game,
    /// The list being played, or `None` for the game's default.
    list: Option<Arc<WordList>>,
    /// Whether `/list` chose it, in which case it outlasts a change of game.
    keeps_list: bool,
    /// The current or last round.
    hand: Option<Hand>,
    deck: Deck,
    stats: Record,
    name: Option<Name>,
    /// Boxed, so that a solo player pays only a pointer for rooms.
    membership: Option<Box<Membership>>,
    wrong_codes: u8,
}

/// A round, with how it came to be dealt.
struct Hand {
    game: &'static Game,
    round: Board,
    occasion: Occasion,
}

/// Why a round is being played.
#[derive(Clone, Copy)]
enum Occasion {
    Solo,
    Daily(Day),
    /// It is the round with this number in the player's room.
    Race(u64),
}

impl Session {
    /// A player who has yet to be greeted.
    pub fn new() -> Self {
        Self {
            prompt: Prompt::Game,
            format: Format::Text,
            game: Game::fallback(),
            list: None,
            keeps_list: false,
            hand: None,
            deck: Deck::default(),
            stats: Record::default(),
            name: None,
            membership: None,
            wrong_codes: 0,
        }
    }

    /// Opens `game`, or the menu.
    pub fn greet(&mut self, game: Option<&'static Game>, context: &mut Context) -> Event<'static> {
        game.map_or(Event::Menu, |game| self.open_game(game, context))
    }

    /// Carries out one command.
    pub fn handle<'a>(&mut self, command: Command<'a>, context: &mut Context) -> Event<'a> {
        if let Some(membership) = &self.membership {
            membership.room().mark_used(context.now);
        }
        self.dispatch(command, context)
            .unwrap_or_else(Event::Refused)
    }

    /// Sends `command` to its handler.
    fn dispatch<'a>(&mut self, command: Command<'a>, context: &mut Context) -> Reply<'a> {
        let in_room = self.membership.is_some();
        match command {
            Command::Text(text) => self.answer_prompt(text, context),
            Command::Bare(word, _) if self.is_answer(word) => self.guess(word),
            Command::Bare(_, meaning) => self.dispatch(*meaning, context),
            Command::Help => Ok(Event::Help),
            Command::Quit => Ok(self.close(Farewell::Quit)),
            Command::Stats => Ok(Event::Stats(self.stats)),
            Command::Json => {
                self.format = Format::Json;
                Ok(Event::Json)
            }
            Command::Name(name) => self.set_name(name),
            Command::List("") => Ok(self.show_lists(context)),
            Command::Unknown => Err(Refusal::UnknownCommand),

            Command::Game(name) if in_room => self.choose_room_game(name, context),
            Command::List(name) if in_room => self.choose_room_list(name, context),
            Command::Start(own) => self.start_race(own, context),
            Command::Who => self.roster(context).map(Event::Who),
            Command::Kick(name) => self.kick(name, context),
            Command::Leave => self.leave(context),
            // None of the rest may be a way round a room's round.
            _ if in_room => Err(Refusal::InRoom),

            Command::Game("") => Ok(self.show_menu()),
            Command::Game(name) => self.choose_game(name, context),
            Command::List(name) => self.choose_list(name, context),
            Command::Hint => self.hint(),
            Command::Daily => Ok(self.deal_daily(context)),
            Command::Challenge => self.challenge(),
            Command::Play(code) => self.accept_challenge(code, context),
            Command::Room => self.open_room(context),
            Command::Join(code) => self.join(code, context),
        }
    }

    /// Takes `text` as the answer to the current prompt.
    fn answer_prompt<'a>(&mut self, text: &'a str, context: &mut Context) -> Reply<'a> {
        let is_any_of = |words: [&str; 2]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
        match self.prompt {
            Prompt::Guess => self.guess(text),
            Prompt::PlayAgain if is_any_of(["y", "yes"]) => Ok(self.deal(context)),
            Prompt::PlayAgain if is_any_of(["n", "no"]) => Ok(self.close(Farewell::Quit)),
            Prompt::PlayAgain => Err(Refusal::NotYesOrNo),
            Prompt::Game => self.choose_game(text, context),
            Prompt::List => self.answer_list_prompt(text, context),
            Prompt::Waiting => Err(Refusal::Waiting {
                may_start: self.may_start(),
            }),
            Prompt::Closed(farewell) => Ok(Event::Goodbye(farewell)),
        }
    }

    /// Ends the session, and leaves any room.
    pub fn close(&mut self, farewell: Farewell) -> Event<'static> {
        self.membership = None;
        self.prompt = Prompt::Closed(farewell);
        Event::Goodbye(farewell)
    }

    /// Why the session is over, once it is.
    pub fn farewell(&self) -> Option<Farewell> {
        if let Prompt::Closed(farewell) = self.prompt {
            Some(farewell)
        } else {
            None
        }
    }

    /// The player's record so far.
    pub fn stats(&self) -> Record {
        self.stats
    }

    /// Where the player stands.
    pub fn view(&self) -> View<'_> {
        let is_at_board = matches!(
            self.prompt,
            Prompt::Guess | Prompt::PlayAgain | Prompt::Waiting
        );
        let hand = self.hand.as_ref().filter(|_| is_at_board);
        View {
            format: self.format,
            prompt: self.prompt,
            game: hand.map_or(self.game, |hand| hand.game),
            round: hand.map(|hand| &hand.round),
            daily: hand.and_then(|hand| match hand.occasion {
                Occasion::Daily(day) => Some(day),
                Occasion::Solo | Occasion::Race(_) => None,
            }),
            in_room: self.membership.is_some(),
        }
    }
}
