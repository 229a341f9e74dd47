//! Who is in a room, who has been, the names that they go by, and their teams.

mod alias;
mod member;
mod naming;
mod teams;
mod turn_order;

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use self::teams::Teams;
use self::turn_order::TurnOrder;
use super::Moment;
use crate::rules::{MAX_FORMER_MEMBERS, RuleError};
use crate::school::{Totals, roster};
use crate::stored::is_default;

pub use member::{Member, MemberId, Participation, Player};

pub const OPENER: MemberId = 1;

/// A room's members, present and past.
#[derive(Serialize, Deserialize)]
pub struct Members {
    /// In the order of their ids.
    #[serde(rename = "members")]
    pub current: Vec<Member>,
    /// Those who played and left.
    pub former: Vec<Member>,
    /// The latest whom a class's teacher has put out, and could let back.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kicked: Vec<MemberId>,
    /// The id of the latest to come with no card.
    pub arrivals: MemberId,
    pub turn_order: TurnOrder,
    #[serde(default, skip_serializing_if = "is_default")]
    pub teams: Teams,
    last_alias: u16,
    /// Whether it is a stored class's, whose database gives some numbers and keeps every player's marks.
    #[serde(skip)]
    pub follows_roster: bool,
}

impl Members {
    /// No members.
    pub fn new(rng: &mut dyn Rng) -> Self {
        Self {
            current: Vec::new(),
            former: Vec::new(),
            kicked: Vec::new(),
            arrivals: 0,
            turn_order: TurnOrder::default(),
            teams: Teams::default(),
            last_alias: rng.random(),
            follows_roster: false,
        }
    }

    /// The member's index in `current`.
    pub fn index_of(&self, id: MemberId) -> Result<usize, RuleError> {
        self.current
            .binary_search_by_key(&id, |member| member.id)
            .or(Err(RuleError::NotInRoom))
    }

    /// The member with this id.
    pub fn get(&self, id: MemberId) -> Result<&Member, RuleError> {
        Ok(&self.current[self.index_of(id)?])
    }

    /// Like `get`, but mutable.
    pub fn get_mut(&mut self, id: MemberId) -> Result<&mut Member, RuleError> {
        let index = self.index_of(id)?;
        Ok(&mut self.current[index])
    }

    /// The members who are connected.
    pub fn present(&self) -> impl Iterator<Item = &Member> {
        self.current.iter().filter(|member| member.is_present())
    }

    /// The members, and then the former ones.
    pub fn everyone(&self) -> impl Iterator<Item = &Member> {
        self.current.iter().chain(&self.former)
    }

    /// Like `everyone`, but mutable.
    pub fn everyone_mut(&mut self) -> impl Iterator<Item = &mut Member> {
        self.current.iter_mut().chain(&mut self.former)
    }

    /// Adds `player` under a made-up name. Unless names `are_hidden`, their own is to follow.
    pub fn add(&mut self, player: Player, are_hidden: bool) -> MemberId {
        self.arrivals += 1;
        if self.follows_roster && roster::NUMBERS.contains(&self.arrivals) {
            self.arrivals = roster::NUMBERS.end;
        }
        let id = self.arrivals;
        let has_free_name = player
            .name
            .as_ref()
            .is_some_and(|name| self.is_free(name, id));
        let mut member = Member::new(id, player, self.made_up_name(id, are_hidden));
        member.is_renaming = has_free_name && !are_hidden;
        self.insert(member);
        id
    }

    /// Adds a `member` who is not one.
    fn insert(&mut self, member: Member) {
        let index = self.current.partition_point(|other| other.id < member.id);
        self.turn_order.put_last(member.id);
        self.current.insert(index, member);
    }

    /// Takes a member out, and returns the player. If they have played, they are a former member.
    pub fn remove(&mut self, id: MemberId) -> Result<Player, RuleError> {
        let mut member = self.current.remove(self.index_of(id)?);
        self.turn_order.remove(id);
        let mut solo = std::mem::take(&mut member.player.solo);
        member.part.take_if(|part| !part.has_guessed);
        let board = member.board.take();
        if let Some(board) = board.filter(|board| board.outcome().is_none() && board.tries() > 0) {
            solo.record.count(&board);
        }
        let name = member.typed_name().cloned();
        if member.part.is_some() || member.in_all.played > 0 {
            self.keep_as_former(member);
        }
        Ok(Player { name, solo })
    }

    /// Makes `id` a member who is away since `now`, unless they are one. They have any marks and name that
    /// were kept.
    pub fn readmit(&mut self, id: MemberId, are_hidden: bool, now: Moment) {
        self.kicked.retain(|&other| other != id);
        if self.get(id).is_ok() {
            return;
        }
        let former = self.former.iter().position(|member| member.id == id);
        let mut member = match former {
            Some(index) => self.former.remove(index),
            None => Member::new(id, Player::default(), self.made_up_name(id, are_hidden)),
        };
        if !self.is_free(member.next_name(), id) {
            member.shown = self.made_up_name(id, are_hidden);
            member.is_renaming = false;
        }
        member.away_since = Some(now);
        member.is_excused = true;
        member.team = None;
        self.insert(member);
    }

    /// Adds a former member. Dropping in and out must not push a real pupil out of the report, so the one who
    /// makes way is the one who did least. Where the database has their marks, it is the first to have left.
    fn keep_as_former(&mut self, member: Member) {
        self.former.push(member);
        if self.former.len() > MAX_FORMER_MEMBERS {
            let worth = |member: &Member| {
                let has_solved = member.part.is_some_and(|part| part.solved_after.is_some());
                if self.follows_roster {
                    (member.part.is_some(), 0)
                } else {
                    (has_solved, member.in_all.played)
                }
            };
            let least = (0..self.former.len()).min_by_key(|&at| worth(&self.former[at]));
            self.former.remove(least.unwrap_or_default());
        }
    }

    /// Stops rounds from waiting for the `chosen` among those who have played and are away, until
    /// they are back.
    pub fn excuse(&mut self, chosen: impl Fn(&Member) -> bool) {
        for member in &mut self.current {
            member.is_excused |= !member.is_present() && member.in_all.played > 0 && chosen(member);
        }
    }

    /// Sets every score back to nothing. The report's totals stay.
    pub fn clear_scores(&mut self) {
        for member in self.everyone_mut() {
            member.in_match = Totals::default();
        }
        self.teams.begin_match();
    }
}
