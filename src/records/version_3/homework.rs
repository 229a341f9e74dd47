//! Homework as it was stored, frozen: an assignment, a register, and a record for each pupil, whose part was
//! their number. Only the first try at a word had its text kept.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

use crate::code::RoomCode;
use crate::drill::Drill;
use crate::game::{self, Board, Capitals, Step};
use crate::homework::{self, Access, Homework};
use crate::rules::Settings;
use crate::school::{Attempt, Date, Item, NO_GROUP, Name};
use crate::store::Part;
use crate::token::Token;

const REGISTER: Part = 1;
/// No word was tried more often.
const MAX_TRIES: u8 = 3;

/// What the teacher had set.
#[derive(Deserialize)]
pub struct Assignment {
    code: RoomCode,
    token: String,
    settings: Settings,
    due: Date,
    entries: Vec<Entry>,
    removed: Vec<Entry>,
    last_entry: u32,
    /// Without it, capitals did not count.
    auto_capitals: Option<Capitals>,
}

/// A word and its clue.
#[derive(Deserialize)]
struct Entry {
    number: u32,
    answer: String,
    clue: String,
    /// The assignment's revision when it was last written.
    revision: u32,
}

/// The numbers that pupils had been given.
#[derive(Deserialize)]
struct Register {
    last_number: u64,
}

/// A pupil's record.
#[derive(Deserialize)]
struct Pupil {
    /// It is empty if they had been kicked.
    token: String,
    name: Option<Name>,
    step: Step,
    started: Date,
    last_work: Option<Date>,
    marks: BTreeMap<u32, Mark>,
    word: Option<(u32, Arc<Board>)>,
    deals: u32,
    /// The assignment's revision when they last saw it.
    revision: u32,
}

/// How a pupil had done with one word.
#[derive(Deserialize)]
struct Mark {
    first: game::Attempt,
    is_learned: bool,
    tries: u8,
    /// The deal on which it was last tried.
    deal: u32,
}

/// The homework with this `old` assignment and these `others` of its records, of which the highest had the
/// `last_part`. The parts that cannot be read are added to `unread`.
pub fn convert(
    old: Assignment,
    others: &[(Part, Vec<u8>)],
    last_part: Part,
    unread: &mut Vec<Part>,
) -> Option<Homework> {
    let mut homework = Homework::new(old.converted());
    homework
        .tokens
        .insert(Token::parse(&old.token)?, Access::Teacher);
    // Even with no register, no newcomer may get the number of a pupil who has been.
    homework.last_pupil = homework.last_pupil.max(last_part.into());
    homework.bytes = homework.assignment.bytes();
    for &(part, ref record) in others {
        if part == REGISTER {
            let last =
                rmp_serde::from_slice(record).map_or(0, |register: Register| register.last_number);
            homework.last_pupil = homework.last_pupil.max(last);
        } else if let Ok(pupil) = rmp_serde::from_slice::<Pupil>(record) {
            let number = part.into();
            let token = Token::parse(&pupil.token);
            homework
                .tokens
                .extend(token.map(|token| (token, Access::Pupil(number))));
            let pupil = pupil.converted(number, &old, &homework.assignment);
            homework.bytes += pupil.bytes();
            homework.pupils.insert(number, pupil.into());
        } else {
            unread.push(part);
        }
    }
    Some(homework)
}

impl Assignment {
    /// The assignment as it is now. An item's id is its entry's number.
    fn converted(&self) -> homework::Assignment {
        let item = |entry: &Entry| Item {
            id: entry.number,
            number: entry.number,
            answer: entry.answer.clone(),
            clue: entry.clue.clone(),
            ..Item::default()
        };
        // When it was set was not kept.
        let mut blank = homework::Assignment::new(self.code, self.due);
        blank.timing.set_due(self.due);
        homework::Assignment {
            settings: self.settings.clone(),
            items: self.entries.iter().map(item).collect(),
            removed: self.removed.iter().map(item).collect(),
            last_item: self.last_entry,
            last_number: self.last_entry,
            auto_capitals: self.auto_capitals.unwrap_or(Capitals::Off),
            ..blank
        }
    }
}

impl Pupil {
    /// The pupil with this `number` as they are now, in an assignment that was `old` and is `new`.
    fn converted(
        mut self,
        number: u64,
        old: &Assignment,
        new: &homework::Assignment,
    ) -> homework::Pupil {
        // A correction reached a pupil only with their next line. It could make a first try right.
        let entries = old.entries.iter().zip(&new.items);
        let unseen =
            entries.filter_map(|(entry, item)| (entry.revision > self.revision).then_some(item));
        // A removed word's correction waited until the word was added again.
        for item in unseen.chain(&new.removed) {
            if let Some(mark) = self.marks.get_mut(&item.id) {
                mark.first.is_right |=
                    game::is_right(&mark.first.text, &item.answer, &new.spelling(item));
            }
        }
        let mut drill = Drill {
            pupil: number,
            step: self.step,
            started: self.started,
            last_work: self.last_work,
            deals: self.deals,
            word: self.word,
            ..Drill::default()
        };
        for (item, mark) in self.marks {
            if new.all_items().any(|other| other.id == item) {
                mark.add_attempts(item, &mut drill);
            }
        }
        new.update_word(&mut drill);
        drill.note_finish(&new.list(NO_GROUP));
        homework::Pupil {
            is_kicked: self.token.is_empty(),
            ..homework::Pupil::guest(self.name, drill)
        }
    }
}

impl Mark {
    /// Adds to `drill` an attempt at `item` for each try. If a later one was right, it was the last.
    fn add_attempts(self, item: u32, drill: &mut Drill) {
        let tries = u32::from(self.tries.clamp(1, MAX_TRIES));
        let last_deal = self.deal.max(tries);
        for later in (0..tries).rev() {
            let is_first = later == tries - 1;
            let is_right = if is_first {
                self.first.is_right
            } else {
                later == 0 && self.is_learned && !self.first.is_right
            };
            drill.attempts.push(Attempt {
                pupil: drill.pupil,
                item,
                deal: last_deal - later,
                date: drill.last_work.unwrap_or(drill.started),
                typed: if is_first {
                    self.first.text.clone()
                } else {
                    String::new()
                },
                is_right,
                is_solved: is_right,
                ..Attempt::default()
            });
        }
    }
}
