//! A player's side of a room: its commands, and what its notices do to their game.

use std::sync::Arc;
use std::task::{Poll, Waker};
use std::time::{Duration, Instant};

use super::choosing::list_named;
use super::{Context, Event, Farewell, Hand, Occasion, Prompt, Refusal, Reply, Session};
use crate::game::Outcome;
use crate::menu::Game;
use crate::room::{Denial, Membership, Name, Notice, Progress, Roster, Start};
use crate::text;
use crate::words::{Accents, Puzzle};

/// So that strangers cannot find rooms by trial, a wrong code is answered this late, and the
/// connection is closed at the last one allowed.
pub(super) const WRONG_CODE_DELAY: Duration = Duration::from_secs(1);
const MOST_WRONG_CODES: u8 = 10;
/// Stands for the list's name when the opener sets a puzzle.
const OWN_PUZZLE_LIST: &str = "Host's choice";

/// Commands.
impl Session {
    /// Sets the player's name or, if `typed` is empty, tells it.
    pub(super) fn set_name(&mut self, typed: &str) -> Reply<'static> {
        if !typed.is_empty() {
            let name = Name::new(typed).ok_or(Refusal::BadName)?;
            if let Some(membership) = &mut self.membership {
                membership.rename(name.clone())?;
            }
            self.name = Some(name);
        }
        let in_room = self.membership.as_ref().map(|membership| membership.name());
        Ok(Event::Named(in_room.or(self.name.as_ref()).cloned()))
    }

    /// Opens a room on the current game and list.
    pub(super) fn open_room(&mut self, context: &mut Context) -> Reply<'static> {
        // A room on the game's default list follows the default when its game changes.
        let library = context.library.load();
        let is_default = |list: &_| Arc::ptr_eq(list, self.game.list(&library, None));
        let list = self
            .list
            .clone()
            .filter(|list| self.keeps_list || !is_default(list));
        let membership = context.rooms.open(
            self.game,
            list,
            self.name.as_ref(),
            context.rng,
            context.now,
        )?;
        let code = membership.room().code;
        let name = self.enter(membership);
        Ok(Event::RoomOpened {
            code,
            name,
            roster: self.roster(context)?,
        })
    }

    /// Joins the room with this code.
    pub(super) fn join(&mut self, code: &str, context: &Context) -> Reply<'static> {
        if code.is_empty() {
            return Err(Refusal::Usage("/join CODE"));
        }
        let joined = context.rooms.join(code, self.name.as_ref(), context.now);
        if let Err(Denial::UnknownRoom) = joined {
            self.wrong_codes += 1;
            if self.wrong_codes == MOST_WRONG_CODES {
                return Ok(self.close(Farewell::WrongCodes));
            }
        }
        let name = self.enter(joined?);
        let was_taken = self.name.as_ref().is_some_and(|wanted| *wanted != name);
        let roster = self.roster(context)?;
        self.game = roster.game;
        Ok(Event::Joined {
            name,
            was_taken,
            roster,
        })
    }

    /// Starts waiting in a room, and returns the player's name there.
    fn enter(&mut self, membership: Membership) -> Name {
        self.wait_for(self.game);
        self.membership.insert(Box::new(membership)).name().clone()
    }

    /// Puts the board away, and waits for a round of `game`.
    fn wait_for(&mut self, game: &'static Game) {
        self.abandon();
        (self.game, self.hand, self.prompt) = (game, None, Prompt::Waiting);
    }

    /// Returns to solo play.
    pub(super) fn leave(&mut self, context: &mut Context) -> Reply<'static> {
        let in_play = self.membership()?.room().puzzle_in_play();
        self.membership = None;
        self.list.take_if(|_| !self.keeps_list);
        // The deal replaces the room's round, whose puzzle `/challenge` must never see. Nor may
        // it be that puzzle again, which the player could then give up on to read.
        self.deal(context);
        if self.hand.as_ref().map(|hand| hand.round.fingerprint()) == in_play {
            self.deal(context);
        }
        Ok(Event::Left)
    }

    /// Changes the room's game.
    pub(super) fn choose_room_game(&mut self, name: &str, context: &Context) -> Reply<'static> {
        if name.is_empty() {
            return Ok(Event::Menu);
        }
        let game = Game::named(name).ok_or(Refusal::UnknownGame)?;
        let membership = self.membership()?;
        membership.room().choose(membership.id, Some(game), None)?;
        self.wait_for(game);
        self.roster(context).map(Event::RoomChanged)
    }

    /// Changes the room's list.
    pub(super) fn choose_room_list(&self, name: &str, context: &Context) -> Reply<'static> {
        let (list, membership) = (list_named(name, context)?, self.membership()?);
        membership.room().choose(membership.id, None, Some(list))?;
        self.roster(context).map(Event::RoomChanged)
    }

    /// Starts a round: of `own`, which is `ANSWER` or `CLUE|ANSWER`, or if that is empty from the list.
    pub(super) fn start_race(&mut self, own: &str, context: &mut Context) -> Reply<'static> {
        let (library, membership) = (context.library.load(), self.membership()?);
        let puzzle = (!own.is_empty())
            .then(|| own_puzzle(own, library.accents()))
            .transpose()?;
        let start =
            membership
                .room()
                .start(membership.id, puzzle, &library, context.rng, context.now)?;
        if own.is_empty() {
            self.begin_race(&start);
        } else {
            self.wait_for(start.game);
        }
        Ok(Event::Started {
            round: start.round,
            racers: start.racers,
        })
    }

    /// Puts a player out of the room.
    pub(super) fn kick(&self, name: &str, context: &mut Context) -> Reply<'static> {
        let membership = self.membership()?;
        if name.is_empty() {
            return Err(Refusal::Usage("/kick NAME"));
        }
        let (name, code) = membership.kick(name, context.rng)?;
        Ok(Event::Kicked { name, code })
    }

    /// The room as the player sees it.
    pub(super) fn roster(&self, context: &Context) -> Result<Box<Roster>, Refusal> {
        let membership = self.membership()?;
        Ok(Box::new(
            membership
                .room()
                .roster(membership.id, &context.library.load()),
        ))
    }

    /// Whether the player could start a round now.
    pub(super) fn may_start(&self) -> bool {
        self.membership()
            .is_ok_and(|own| own.room().require_host_between_rounds(own.id).is_ok())
    }

    /// The player's place in a room.
    fn membership(&self) -> Result<&Membership, Denial> {
        self.membership.as_deref().ok_or(Denial::NotInRoom)
    }
}

/// Keeping in step with the room.
impl Session {
    /// Takes the room's next notice, and applies it to the player's game.
    pub fn next_notice(&mut self, context: &mut Context) -> Option<Notice> {
        let membership = self.membership.as_ref()?;
        let notice = membership.room().next_notice(membership.id, context.now)?;
        match &notice {
            Notice::Started(start) => self.begin_race(start),
            Notice::Finished(results) => self.end_race(results.round),
            Notice::Removed => drop(self.leave(context)),
            Notice::Arrived { .. } | Notice::Solved { .. } | Notice::Hosting => {}
        }
        Some(notice)
    }

    /// Ready if there is a notice to take. If not, the next one wakes `reader`.
    pub fn poll_notice(&self, reader: &Waker) -> Poll<()> {
        self.membership()
            .map_or(Poll::Pending, |own| own.room().poll_notice(own.id, reader))
    }

    /// When `next_notice` should next be called, even if nothing has happened.
    pub fn deadline(&self) -> Option<Instant> {
        self.membership().ok()?.room().deadline()
    }

    /// If the player is waiting in a room, when it was last in use. Until then they were not idle.
    pub fn excused_until(&self, now: Instant) -> Option<Instant> {
        let membership = self
            .membership()
            .ok()
            .filter(|_| self.prompt == Prompt::Waiting)?;
        Some(membership.room().last_used(now))
    }

    /// Takes up the room's puzzle.
    fn begin_race(&mut self, start: &Start) {
        self.game = start.game;
        self.begin(start.puzzle.clone(), Occasion::Race(start.round));
    }

    /// Ends the player's part in the round with this `number`, whose answer is no longer secret.
    fn end_race(&mut self, number: u64) {
        if let Some(Hand {
            round,
            occasion: Occasion::Race(own),
            ..
        }) = &mut self.hand
            && *own == number
        {
            round.seal(false);
            if round.outcome().is_none() {
                round.forfeit(Outcome::OutOfTime);
                self.settle();
            }
        }
    }

    /// Tells the room how far the player has got.
    pub(super) fn report_progress(&self) {
        if let Some(Hand {
            round,
            occasion: Occasion::Race(number),
            ..
        }) = &self.hand
            && let Some(membership) = &self.membership
        {
            let (found, letters, misses) =
                (round.found_count(), round.letter_count(), round.misses());
            let progress = match round.outcome() {
                None => Progress::Guessing {
                    found,
                    letters,
                    misses,
                },
                Some(Outcome::Won) => Progress::Solved { misses },
                Some(_) => Progress::Out { misses },
            };
            membership.room().report(membership.id, *number, progress);
        }
    }
}

/// The puzzle that `typed` sets. Others will read it, so it obeys the character rules for names.
fn own_puzzle(typed: &str, accents: &Accents) -> Result<Puzzle, Refusal> {
    let (clue, answer) = typed.split_once('|').unwrap_or(("", typed));
    Puzzle::typed(OWN_PUZZLE_LIST, answer, clue, accents)
        .ok()
        .filter(|_| typed.chars().all(text::is_printable))
        .ok_or(Refusal::BadPuzzle)
}
