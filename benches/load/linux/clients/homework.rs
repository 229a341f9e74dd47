//! A teacher and pupils who do homework.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::visitor::{Visitor, WAITING, all_ask};
use crate::linux::contender::Contender;

pub const WORDS: usize = 20;
const SPELL_IT: &str = "Spell it:";

/// Homework whose pupils all work at once.
pub struct Homework {
    pub teacher: Visitor,
    pupils: Vec<Visitor>,
    words_done: usize,
}

/// The word at `place` in the homework.
pub fn word(place: usize) -> String {
    let [first, second] = [place / 26, place % 26].map(|letter| char::from(b'a' + letter as u8));
    format!("word{first}{second}")
}

impl Homework {
    /// Sets it on `server`, and has this many `pupils` join.
    pub fn set(server: &Contender, pupils: usize) -> Result<Self> {
        Self::of_length(server, pupils, WORDS)
    }

    /// Like `set`, with this many `words`.
    pub fn of_length(server: &Contender, pupils: usize, words: usize) -> Result<Self> {
        let mut teacher = Visitor::arrive(server)?;
        let join = teacher.ask_for_command("/homework", "/join")?;
        teacher.read_to(WAITING)?;
        for place in 0..words {
            teacher.ask(&format!("/add A clue|{}", word(place)), WAITING)?;
        }
        let arrive = |number| {
            let mut pupil = Visitor::arrive(server)?;
            pupil
                .send(&format!("/name Pupil {number}\n{join}"))
                .map(|()| pupil)
        };
        let mut pupils = (0..pupils).map(arrive).collect::<Result<Vec<_>>>()?;
        pupils
            .iter_mut()
            .try_for_each(|pupil| pupil.read_to(WAITING).map(drop))?;
        Ok(Self {
            teacher,
            pupils,
            words_done: 0,
        })
    }

    /// Deals everyone their next word. Returns the seconds from their all answering at once until all
    /// are marked. It fails if anyone is refused.
    pub fn answer_together(&mut self) -> Result<f64> {
        all_ask(&mut self.pupils, "/start", SPELL_IT)?;
        let start = Instant::now();
        all_ask(&mut self.pupils, &word(self.words_done), "spelt right")?;
        self.words_done += 1;
        Ok(start.elapsed().as_secs_f64())
    }

    /// Deals everyone their next word. Returns the milliseconds that each attempt takes, when they are
    /// made one at a time with this `pause` before each.
    pub fn answer_in_turn(&mut self, pause: Duration) -> Result<Vec<f64>> {
        all_ask(&mut self.pupils, "/start", SPELL_IT)?;
        let answer = word(self.words_done);
        self.words_done += 1;
        let attempt = |pupil| {
            std::thread::sleep(pause);
            time(pupil, &answer, "spelt right")
        };
        self.pupils.iter_mut().map(attempt).collect()
    }

    /// Has everyone deal and spell this many more `words`. Returns the attempts a second.
    pub fn work(&mut self, words: usize) -> Result<f64> {
        let start = Instant::now();
        for _ in 0..words {
            all_ask(&mut self.pupils, "/start", SPELL_IT)?;
            all_ask(&mut self.pupils, &word(self.words_done), "spelt right")?;
            self.words_done += 1;
        }
        Ok((words * self.pupils.len()) as f64 / start.elapsed().as_secs_f64())
    }
}

/// The milliseconds that it takes `visitor` to send `line` and read to `wanted`.
pub fn time(visitor: &mut Visitor, line: &str, wanted: &str) -> Result<f64> {
    let start = Instant::now();
    visitor.ask(line, wanted)?;
    Ok(start.elapsed().as_secs_f64() * 1e3)
}
