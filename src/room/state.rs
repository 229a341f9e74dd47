//! One room: its members, its round, and who may do what.

use std::sync::Arc;
use std::task::{Poll, Waker};
use std::time::{Duration, Instant};

use rand::Rng;

use super::mailbox::Mailbox;
use super::member::{Member, MemberId};
use super::race::Race;
use super::{Name, Notice, Progress, RoomCode, Roster, Start};
use crate::menu::Game;
use crate::words::{self, Deck, Fingerprint, Library, Puzzle, WordList};

/// The most members in a room.
pub const ROOM_SIZE: usize = 200;
const OPENER: MemberId = 1;

/// Notices interrupt typing, so those still guessing hear of only this many solvers.
const SOLVERS_ANNOUNCED: usize = 3;
/// This many arrivals are announced at once, and then one in each interval.
const ARRIVAL_BURST: u32 = 10;
const ARRIVAL_INTERVAL: Duration = Duration::from_secs(2);

/// Why a room will not do what a player asks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Denial {
    UnknownRoom,
    RoomFull,
    NotInRoom,
    NameTaken,
    NotHost,
    NotOpener,
    RoundInProgress,
    NobodyToRace,
    UnknownPlayer,
    KickingSelf,
}

/// A room's shared state. Methods take the id of the member who acts.
pub struct Room {
    pub code: RoomCode,
    game: &'static Game,
    /// The list that was chosen, or `None` for the game's default.
    list: Option<Arc<WordList>>,
    deck: Deck,
    /// In order of arrival, so ids ascend and the first is the host.
    members: Vec<Member>,
    arrivals: MemberId,
    rounds: u64,
    race: Option<Race>,
    /// When the arrivals announced so far will have been paid for, at one an interval.
    arrivals_paid: Instant,
    last_used: Instant,
}

/// Coming and going.
impl Room {
    /// An empty room.
    pub fn new(
        code: RoomCode,
        game: &'static Game,
        list: Option<Arc<WordList>>,
        now: Instant,
    ) -> Self {
        Self {
            code,
            game,
            list,
            deck: Deck::default(),
            members: Vec::new(),
            arrivals: 0,
            rounds: 0,
            race: None,
            arrivals_paid: now,
            last_used: now,
        }
    }

    /// Seats a player under the name `wanted` or, if that is missing or taken, a default one.
    pub fn admit(
        &mut self,
        wanted: Option<&Name>,
        now: Instant,
    ) -> Result<(MemberId, Name), Denial> {
        if self.members.len() >= ROOM_SIZE {
            return Err(Denial::RoomFull);
        }
        self.arrivals += 1;
        let mut number = self.arrivals;
        let mut name = wanted.cloned().unwrap_or_else(|| Name::numbered(number));
        while self.named(&name).is_some() {
            name = Name::numbered(number);
            number += 1;
        }
        if self.race.is_none() && !self.members.is_empty() && self.may_announce_arrival(now) {
            let players = self.members.len() + 1;
            self.post(
                &Notice::Arrived {
                    number: self.arrivals,
                    name: name.clone(),
                    players,
                },
                |_| true,
            );
        }
        let (id, progress, mailbox) = (self.arrivals, Progress::Waiting, Mailbox::default());
        self.members.push(Member {
            id,
            name: name.clone(),
            score: 0,
            progress,
            mailbox,
        });
        Ok((id, name))
    }

    /// Whether the rate limit allows one more arrival notice, which it then counts.
    fn may_announce_arrival(&mut self, now: Instant) -> bool {
        let paid = self.arrivals_paid.max(now) + ARRIVAL_INTERVAL;
        let is_allowed = paid <= now + ARRIVAL_INTERVAL * ARRIVAL_BURST;
        if is_allowed {
            self.arrivals_paid = paid;
        }
        is_allowed
    }

    /// Takes a member out, and returns whether that emptied the room.
    pub fn remove(&mut self, id: MemberId) -> bool {
        let Ok(place) = self.place_of(id) else {
            return false;
        };
        self.members.remove(place).mailbox.wake();
        self.finish_if_all_have();
        if let (0, Some(host)) = (place, self.members.first_mut()) {
            host.mailbox.post(Notice::Hosting);
        }
        self.members.is_empty()
    }

    /// Puts out the player whose name or `#number` is `typed`, and returns what to call them. A
    /// number works after they have left, so that dropping in and out is no escape from the host.
    pub fn kick(&mut self, id: MemberId, typed: &str) -> Result<Name, Denial> {
        self.require_host(id)?;
        let number = typed
            .strip_prefix('#')
            .and_then(|number| number.parse().ok());
        let target = number
            .filter(|number| (OPENER..=self.arrivals).contains(number))
            .or_else(|| Some(self.named(&Name::new(typed)?)?.id))
            .ok_or(Denial::UnknownPlayer)?;
        let name = self
            .place_of(target)
            .map_or(Name::numbered(target), |at| self.members[at].name.clone());
        if target == id {
            return Err(Denial::KickingSelf);
        }
        if let Some(race) = &mut self.race {
            race.disqualify(target);
        }
        self.remove(target);
        Ok(name)
    }

    /// Changes a member's name. Nobody is told, so renaming scrolls no screens.
    pub fn rename(&mut self, id: MemberId, name: Name) -> Result<(), Denial> {
        let place = self.place_of(id)?;
        if self.named(&name).is_some_and(|holder| holder.id != id) {
            return Err(Denial::NameTaken);
        }
        self.members[place].name = name;
        Ok(())
    }
}

/// Racing.
impl Room {
    /// Changes the game, the list or both, between rounds.
    pub fn choose(
        &mut self,
        id: MemberId,
        game: Option<&'static Game>,
        list: Option<Arc<WordList>>,
    ) -> Result<(), Denial> {
        self.require_host_between_rounds(id)?;
        self.game = game.unwrap_or(self.game);
        self.list = list.or(self.list.take());
        Ok(())
    }

    /// Deals everyone a puzzle from the list, or the opener's `own`. The host is not sent a notice.
    pub fn start(
        &mut self,
        id: MemberId,
        own: Option<Puzzle>,
        library: &Library,
        rng: &mut dyn Rng,
        now: Instant,
    ) -> Result<Start, Denial> {
        self.require_host_between_rounds(id)?;
        let watchers = usize::from(own.is_some());
        let racers = self.members.len() - watchers;
        if own.is_some() && id != OPENER {
            return Err(Denial::NotOpener);
        } else if racers == 0 {
            return Err(Denial::NobodyToRace);
        }
        let list = self.game.list(library, self.list.as_ref());
        let puzzle = own.unwrap_or_else(|| self.deck.deal(list, rng));
        let letters = words::letters(puzzle.text(), library.accents()).count();
        for (place, member) in self.members.iter_mut().enumerate() {
            let guessing = Progress::Guessing {
                found: 0,
                letters,
                misses: 0,
            };
            member.progress = if place < watchers {
                Progress::Watching
            } else {
                guessing
            };
        }
        self.rounds += 1;
        let start = Start {
            round: self.rounds,
            game: self.game,
            puzzle,
            racers,
        };
        self.post(&Notice::Started(start.clone()), |member| member.id != id);
        self.race = Some(Race::new(start.clone(), now));
        Ok(start)
    }

    /// Records a member's `progress` in the round numbered `round`, unless that round is over.
    pub fn report(&mut self, id: MemberId, round: u64, progress: Progress) {
        let Ok(place) = self.place_of(id) else { return };
        let Some(race) = self.race.as_mut().filter(|race| race.start.round == round) else {
            return;
        };
        let member = &mut self.members[place];
        member.progress = progress;
        if let Progress::Solved { misses } = progress {
            let is_early = race.add_solver(member, misses) <= SOLVERS_ANNOUNCED;
            let notice = Notice::Solved {
                name: member.name.clone(),
                misses,
            };
            self.post(&notice, |other| {
                other.id != id && (is_early || !other.is_guessing())
            });
        }
        self.finish_if_all_have();
    }

    /// Which puzzle the round in progress is of.
    pub fn puzzle_in_play(&self) -> Option<Fingerprint> {
        self.race
            .as_ref()
            .map(|race| race.start.puzzle.fingerprint())
    }

    /// When the round in progress runs out of time.
    pub fn deadline(&self) -> Option<Instant> {
        self.race.as_ref().map(|race| race.deadline)
    }

    /// Ends the round if nobody is still guessing.
    fn finish_if_all_have(&mut self) {
        if !self.members.iter().any(Member::is_guessing) {
            self.finish();
        }
    }

    /// Ends the round, if there is one, and sends everyone the results.
    fn finish(&mut self) {
        let Some(race) = self.race.take() else { return };
        let results = Notice::Finished(Arc::new(race.score(&mut self.members)));
        self.members
            .iter_mut()
            .for_each(|member| member.progress = Progress::Waiting);
        self.post(&results, |_| true);
    }
}

/// Hearing and asking.
impl Room {
    /// A member's next notice. Asking is also what ends a round whose time is up.
    pub fn next_notice(&mut self, id: MemberId, now: Instant) -> Option<Notice> {
        if self.deadline().is_some_and(|deadline| deadline <= now) {
            self.finish();
        }
        self.place_of(id).map_or(Some(Notice::Removed), |place| {
            self.members[place].mailbox.take()
        })
    }

    /// Ready if the member has a notice. If not, the next one wakes `reader`.
    pub fn poll_notice(&mut self, id: MemberId, reader: &Waker) -> Poll<()> {
        self.place_of(id).map_or(Poll::Ready(()), |place| {
            self.members[place].mailbox.poll(reader)
        })
    }

    /// Records that a member has sent a line.
    pub fn mark_used(&mut self, now: Instant) {
        self.last_used = now;
    }

    /// When the room was last in use: `now`, during a round.
    pub fn last_used(&self, now: Instant) -> Instant {
        if self.race.is_some() {
            now
        } else {
            self.last_used
        }
    }

    /// The room as the member sees it.
    pub fn roster(&self, id: MemberId, library: &Library) -> Roster {
        Roster {
            code: self.require_host(id).ok().map(|()| self.code),
            game: self.game,
            list: self.game.list(library, self.list.as_ref()).clone(),
            is_racing: self.race.is_some(),
            members: self.members.iter().map(Member::listing).collect(),
        }
    }

    /// Whether the member could start a round now.
    pub fn require_host_between_rounds(&self, id: MemberId) -> Result<(), Denial> {
        self.require_host(id)?;
        if self.race.is_some() {
            Err(Denial::RoundInProgress)
        } else {
            Ok(())
        }
    }

    /// Whether the member is the host.
    fn require_host(&self, id: MemberId) -> Result<(), Denial> {
        if self.place_of(id)? == 0 {
            Ok(())
        } else {
            Err(Denial::NotHost)
        }
    }

    /// The member's place in `members`.
    fn place_of(&self, id: MemberId) -> Result<usize, Denial> {
        self.members
            .binary_search_by_key(&id, |member| member.id)
            .or(Err(Denial::NotInRoom))
    }

    /// The member called `name`.
    fn named(&self, name: &Name) -> Option<&Member> {
        self.members.iter().find(|member| member.name == *name)
    }

    /// Sends `notice` to each member who `hears` it.
    fn post(&mut self, notice: &Notice, hears: impl Fn(&Member) -> bool) {
        for member in self.members.iter_mut().filter(|member| hears(member)) {
            member.mailbox.post(notice.clone());
        }
    }
}
