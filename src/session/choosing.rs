//! Choosing what to play: a game, a list, the daily puzzle or a friend's challenge.

use std::sync::Arc;

use super::{Challenge, Context, Event, Occasion, Prompt, Refusal, Reply, Session};
use crate::menu::Game;
use crate::words::WordList;

impl Session {
    /// Goes back to the menu.
    pub(super) fn show_menu(&mut self) -> Event<'static> {
        self.abandon();
        self.prompt = Prompt::Game;
        Event::Menu
    }

    /// Opens the game called `name`.
    pub(super) fn choose_game(&mut self, name: &str, context: &mut Context) -> Reply<'static> {
        Ok(self.open_game(Game::named(name).ok_or(Refusal::UnknownGame)?, context))
    }

    /// Opens `game`, by asking for a list or by dealing.
    pub(super) fn open_game(
        &mut self,
        game: &'static Game,
        context: &mut Context,
    ) -> Event<'static> {
        self.game = game;
        self.list.take_if(|_| !self.keeps_list);
        if !game.rules.asks_for_list {
            return self.deal(context);
        }
        self.abandon();
        self.prompt = Prompt::List;
        Event::ListsOffered(context.library.load_full())
    }

    /// Names the lists, and the one being played.
    pub(super) fn show_lists(&self, context: &Context) -> Event<'static> {
        let library = context.library.load_full();
        let current = match self.roster(context) {
            Ok(roster) => roster.list,
            Err(_) => self.game.list(&library, self.list.as_ref()).clone(),
        };
        Event::Lists { library, current }
    }

    /// Switches to the list called `name`, in this game and those that follow.
    pub(super) fn choose_list(&mut self, name: &str, context: &mut Context) -> Reply<'static> {
        let list = list_named(name, context)?;
        (self.list, self.keeps_list) = (Some(list.clone()), true);
        Ok(if self.prompt == Prompt::Game {
            Event::ListChosen(list)
        } else {
            self.deal(context)
        })
    }

    /// Deals from the list called `name`, or from the default if `name` is empty.
    pub(super) fn answer_list_prompt(
        &mut self,
        name: &str,
        context: &mut Context,
    ) -> Reply<'static> {
        if !name.is_empty() {
            (self.list, self.keeps_list) = (Some(list_named(name, context)?), false);
        }
        Ok(self.deal(context))
    }

    /// Deals today's puzzle from the current list.
    pub(super) fn deal_daily(&mut self, context: &Context) -> Event<'static> {
        let today = (context.today)();
        let puzzle = self
            .game
            .list(&context.library.load(), self.list.as_ref())
            .daily(today);
        self.begin(puzzle, Occasion::Daily(today));
        Event::Dealt
    }

    /// The code for the current or last puzzle.
    pub(super) fn challenge(&self) -> Reply<'static> {
        let hand = self.hand.as_ref().ok_or(Refusal::NoPuzzleYet)?;
        Ok(Event::Challenge(Challenge {
            game: hand.game,
            puzzle: hand.round.fingerprint(),
        }))
    }

    /// Deals the puzzle that `code` names, and stays in its game and list.
    pub(super) fn accept_challenge(&mut self, code: &str, context: &Context) -> Reply<'static> {
        if code.is_empty() {
            return Err(Refusal::Usage("/play CODE"));
        }
        let Challenge { game, puzzle } = Challenge::read(code).ok_or(Refusal::UnknownChallenge)?;
        let library = context.library.load();
        let puzzle = library
            .find(puzzle, game.list(&library, None))
            .ok_or(Refusal::UnknownChallenge)?;
        (self.game, self.list, self.keeps_list) =
            (game, library.current(puzzle.list()).cloned(), false);
        self.begin(puzzle, Occasion::Solo);
        Ok(Event::Dealt)
    }
}

/// The list that a player means by `name`.
pub(super) fn list_named(name: &str, context: &Context) -> Result<Arc<WordList>, Refusal> {
    let library = context.library.load_full();
    library
        .named(name)
        .cloned()
        .ok_or(Refusal::UnknownList(library))
}
