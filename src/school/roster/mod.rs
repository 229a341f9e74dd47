//! A class's roster: the children whom its teacher has named, each with a card. A school's list is taken
//! in by `reading` and `matching`, and a guest's work by `merging`.

mod headings;
mod matching;
mod merging;
pub mod reading;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use rand::{Rng, RngExt};

use super::{Aids, Date, Group, MAX_GROUPS, NO_GROUP, Name, PupilNumber};
use crate::text;
use crate::token::Token;

pub use matching::compare;
pub use merging::interleave;

/// The most children with cards in one class, and the most with those who have left it.
pub const MAX_CHILDREN: usize = 200;
const MAX_CHILDREN_EVER: usize = 1000;
/// The longest ID that a school can give a child, in characters.
const MAX_SCHOOL_ID_LEN: usize = 64;
/// The database gives these numbers, and a class's room gives its guests the others. So neither has to
/// ask the other.
pub const NUMBERS: Range<PupilNumber> = 1001..1_000_000_001;

/// The children of one class.
#[derive(Clone, Default)]
pub struct Roster {
    /// It grows with every change, so that a room can tell when it is behind.
    pub revision: u64,
    pub admits_guests: bool,
    /// Whether the teacher has turned review off.
    pub skips_review: bool,
    pub last_pupil: PupilNumber,
    pub children: BTreeMap<PupilNumber, Child>,
    /// The name of each group.
    pub groups: BTreeMap<Group, Name>,
    /// The pupils and guests who have been erased, or merged into another.
    pub erased: BTreeSet<PupilNumber>,
    /// Those of them who have been merged.
    pub merged: BTreeSet<PupilNumber>,
    /// If the class has been handed to another teacher, the revision at which that was, and their token.
    pub handover: Option<(u64, Token)>,
}

/// A child who is on a roster, or has been.
#[derive(Clone, PartialEq)]
pub struct Child {
    /// It is the same in every class that they have been in.
    pub id: u64,
    pub identity: Identity,
    /// They have none once they have left the class. Their marks stay.
    pub card: Option<Token>,
    pub group: Group,
    /// When they came to the class. They have not missed what was over by then.
    pub joined: Date,
    pub aids: Aids,
}

/// All that is kept of who a child is.
#[derive(Clone, Debug, PartialEq)]
pub struct Identity {
    pub name: Name,
    pub school_id: Option<String>,
}

/// What a teacher does to a class's pupils.
pub enum Edit {
    /// To add children, or to change those with these numbers, and to have the `leavers` leave. With a
    /// `revision`, it is refused if the roster has changed since.
    Update {
        revision: Option<u64>,
        children: Vec<(Option<PupilNumber>, Identity)>,
        leavers: Vec<PupilNumber>,
    },
    /// To replace one child's card, or everyone's.
    NewCards(Option<PupilNumber>),
    AdmitGuests(bool),
    /// To turn review on or off.
    Review(bool),
    /// To replace the groups with any new `names`, and to put these children in these groups.
    Group {
        names: Option<BTreeMap<Group, Name>>,
        members: BTreeMap<PupilNumber, Group>,
    },
    /// To give these children just these aids.
    Aid(BTreeMap<PupilNumber, Aids>),
    Erase(PupilNumber),
    /// To erase every pupil and all their work, and with them these members of the class's room.
    EndYear(Vec<PupilNumber>),
    /// To give a guest's marks to another pupil.
    Merge {
        guest: PupilNumber,
        into: PupilNumber,
    },
    /// To move a child to the class with this id.
    Move {
        pupil: PupilNumber,
        to: u64,
    },
}

/// Why an edit cannot be made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Error {
    Full,
    UnknownPupil,
    UnknownClass,
    UnknownGroup,
    /// Somebody else has changed the roster meanwhile.
    Stale,
}

impl Identity {
    /// The identity with this `name` and `school_id`, which may be empty, if both are fit to be kept.
    pub fn new(name: &str, school_id: &str) -> Option<Self> {
        let school_id = text::tidy(school_id);
        let is_fit = school_id.chars().count() <= MAX_SCHOOL_ID_LEN
            && school_id.chars().all(text::is_printable);
        Some(Self {
            name: Name::full(name).filter(|_| is_fit)?,
            school_id: Some(school_id).filter(|id| !id.is_empty()),
        })
    }
}

impl Roster {
    /// Whether only those with cards may come in.
    pub fn needs_cards(&self) -> bool {
        !self.admits_guests && self.card_count() > 0
    }

    /// The teacher's new token, if the class has been handed over since this `revision`.
    pub fn token_since(&self, revision: u64) -> Option<Token> {
        self.handover
            .and_then(|(at, token)| (at > revision).then_some(token))
    }

    /// How many children have cards.
    fn card_count(&self) -> usize {
        self.children
            .values()
            .filter(|child| child.card.is_some())
            .count()
    }

    /// Adds a child with a new card at `date` or, with a `number`, changes one. One who had left is back.
    pub fn enrol(
        &mut self,
        number: Option<PupilNumber>,
        identity: Identity,
        date: Date,
        rng: &mut dyn Rng,
    ) -> Result<(), Error> {
        let old = number.map(|number| self.children.get(&number).ok_or(Error::UnknownPupil));
        let old = old.transpose()?;
        let card = old.and_then(|child| child.card);
        let mut id = old.map(|child| child.id);
        // One who had left may be in another class by now, and is not to be changed there.
        id.take_if(|_| card.is_none());
        let child = Child {
            id: id.unwrap_or_else(|| rng.random::<u64>() >> 1),
            identity,
            card: card.or_else(|| Some(Token::random_card(rng))),
            group: old.map_or(NO_GROUP, |child| child.group),
            joined: old.map_or(date, |child| child.joined),
            aids: old.map(|child| child.aids).unwrap_or_default(),
        };
        self.put(number, child)
    }

    /// Takes in a `child` from another class at `date`, under the number that they had here before, if any.
    pub fn receive(&mut self, child: Child, date: Date) -> Result<(), Error> {
        let number = self.number_of(child.id);
        let child = Child {
            group: NO_GROUP,
            joined: date,
            ..child
        };
        self.put(number, child)
    }

    /// Replaces the groups with these `names`. The children of any other are in none.
    pub fn name_groups(&mut self, names: BTreeMap<Group, Name>) -> Result<(), Error> {
        if names.keys().any(|group| !(1..=MAX_GROUPS).contains(group)) {
            return Err(Error::UnknownGroup);
        }
        for child in self.children.values_mut() {
            if !names.contains_key(&child.group) {
                child.group = NO_GROUP;
            }
        }
        self.groups = names;
        Ok(())
    }

    /// Puts the child with this `number` in `group`, or in none.
    pub fn put_in_group(&mut self, number: PupilNumber, group: Group) -> Result<(), Error> {
        if group != NO_GROUP && !self.groups.contains_key(&group) {
            return Err(Error::UnknownGroup);
        }
        self.children
            .get_mut(&number)
            .ok_or(Error::UnknownPupil)?
            .group = group;
        Ok(())
    }

    /// Takes the child with this `number` out of the class, and returns them as they were.
    pub fn release(&mut self, number: PupilNumber) -> Result<Child, Error> {
        let child = self
            .children
            .get_mut(&number)
            .filter(|child| child.card.is_some());
        let child = child.ok_or(Error::UnknownPupil)?;
        let before = child.clone();
        child.card = None;
        Ok(before)
    }

    /// Replaces the card of the child with this `number` or, with none, every card.
    pub fn replace_cards(
        &mut self,
        number: Option<PupilNumber>,
        rng: &mut dyn Rng,
    ) -> Result<(), Error> {
        if number.is_some_and(|number| !self.children.contains_key(&number)) {
            return Err(Error::UnknownPupil);
        }
        for (&child_number, child) in &mut self.children {
            if child.card.is_some() && number.is_none_or(|number| number == child_number) {
                child.card = Some(Token::random_card(rng));
            }
        }
        Ok(())
    }

    /// Copies the names and IDs of the children who have moved on to `other` from there.
    pub fn follow_names(&mut self, other: &Self) {
        for moved in other.children.values().filter(|child| child.card.is_some()) {
            if let Some(child) = self
                .children
                .values_mut()
                .find(|child| child.id == moved.id)
            {
                child.identity = moved.identity.clone();
            }
        }
    }

    /// Erases the pupil or the guest with this `number`.
    pub fn erase(&mut self, number: PupilNumber) {
        self.children.remove(&number);
        self.erased.insert(number);
    }

    /// The number here of the child with this `id`.
    pub fn number_of(&self, id: u64) -> Option<PupilNumber> {
        let mut children = self.children.iter();
        children.find_map(|(&number, child)| (child.id == id).then_some(number))
    }

    /// Stores `child` under their `number`, or under a new one.
    fn put(&mut self, number: Option<PupilNumber>, child: Child) -> Result<(), Error> {
        let number = number.unwrap_or_else(|| {
            self.last_pupil += 1;
            self.last_pupil
        });
        self.children.insert(number, child);
        if self.card_count() > MAX_CHILDREN || self.children.len() > MAX_CHILDREN_EVER {
            return Err(Error::Full);
        }
        Ok(())
    }
}
