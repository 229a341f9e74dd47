//! A round from its deal to its end.

use super::{Context, Event, Hand, Occasion, Prompt, Refusal, Reply, Session};
use crate::game::{Board, Outcome};
use crate::words::Puzzle;

impl Session {
    /// Deals the next puzzle of the current list.
    pub(super) fn deal(&mut self, context: &mut Context) -> Event<'static> {
        let library = context.library.load();
        let list = self.game.list(&library, self.list.as_ref());
        let puzzle = self.deck.deal(list, context.rng);
        // After a reload this lets go of the old list.
        self.list = Some(list.clone());
        self.begin(puzzle, Occasion::Solo);
        Event::Dealt
    }

    /// Starts a round of `puzzle` in the current game.
    pub(super) fn begin(&mut self, puzzle: Puzzle, occasion: Occasion) {
        self.abandon();
        let mut round = Board::new(self.game.rules, puzzle);
        round.seal(matches!(occasion, Occasion::Race(_)));
        self.hand = Some(Hand {
            game: self.game,
            round,
            occasion,
        });
        self.prompt = Prompt::Guess;
    }

    /// Counts an unfinished round as lost once it has had a try, so that quitting saves no streak.
    pub(super) fn abandon(&mut self) {
        if let (Prompt::Guess, Some(Hand { round, .. })) = (self.prompt, &self.hand)
            && round.tries() > 0
        {
            self.stats.record(round);
        }
    }

    /// The round, while it is being played.
    fn round_in_play(&mut self) -> Result<&mut Board, Refusal> {
        let hand = self.hand.as_mut().filter(|_| self.prompt == Prompt::Guess);
        hand.map(|hand| &mut hand.round).ok_or(Refusal::NoRound)
    }

    /// Whether `word` would win the round being played.
    pub(super) fn is_answer(&mut self, word: &str) -> bool {
        self.round_in_play()
            .is_ok_and(|round| round.is_answer(word))
    }

    /// Plays a letter, a whole answer, or the `*` that gives up.
    pub(super) fn guess<'a>(&mut self, typed: &'a str) -> Reply<'a> {
        let gives_up = typed == "*" && self.game.rules.may_give_up;
        let round = self.round_in_play()?;
        let event = if gives_up {
            round.forfeit(Outcome::GaveUp);
            Event::GaveUp
        } else {
            Event::Guessed {
                typed,
                verdict: round.guess(typed).map_err(Refusal::Slip)?,
            }
        };
        self.settle();
        Ok(event)
    }

    /// Reveals a letter, for a price.
    pub(super) fn hint(&mut self) -> Reply<'static> {
        Ok(Event::Hinted {
            letter: self.round_in_play()?.hint().map_err(Refusal::NoHint)?,
        })
    }

    /// Tells the room how the round stands and, if it has ended, moves on to the next prompt.
    pub(super) fn settle(&mut self) {
        self.report_progress();
        if let Some(Hand { round, .. }) = &self.hand
            && round.outcome().is_some()
        {
            self.stats.record(round);
            self.prompt = if self.membership.is_some() {
                Prompt::Waiting
            } else {
                Prompt::PlayAgain
            };
        }
    }
}
