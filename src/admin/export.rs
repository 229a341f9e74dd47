//! All that is kept about a pupil or a class, as one table of CSV. Its first column says what each row is about.

use std::io::Write;

use anyhow::{Result, bail};
use csv::{Terminator, WriterBuilder};

use super::pupils::{self, Pupil};
use super::{Admin, Subject, rooms};
use crate::game::Board;
use crate::school::Date;
use crate::store::admin::catalogue::Class;
use crate::store::admin::facts::{self, Fact};
use crate::store::{self, Value};
use crate::stored;
use crate::text;

/// Who a row is about.
const OWNER_COLUMNS: [&str; 6] = [
    "record",
    "class",
    "class_name",
    "pupil",
    "name",
    "school_id",
];
/// The fields that have a column each. Any other goes into the last, `details`, unless it is empty or 0.
const COLUMNS: [&str; 11] = [
    "kind", "work", "title", "date", "word", "clue", "typed", "right", "solved", "misses", "points",
];
/// The fields that are dates.
const DATES: [&str; 9] = [
    "date",
    "started",
    "last_work",
    "finished",
    "opens",
    "due",
    "ended",
    "last_use",
    "erasure_due",
];

impl Admin {
    /// Writes all that is kept about `subject` to `out`, after this `preamble`. It writes nothing if there is no such
    /// subject.
    pub fn export(&mut self, subject: &Subject, preamble: &str, mut out: impl Write) -> Result<()> {
        let (class, pupils, named) = match subject {
            Subject::Pupil(id) => {
                let parts = self.pupil(id)?;
                let named = pupils::subject(&parts);
                (None, parts, named)
            }
            Subject::Class(code) => {
                let class = self.class(code)?;
                let pupils = self.pupils_of(&class)?;
                let named = format!("class {}", class.code);
                (Some(class), pupils, named)
            }
            Subject::Desk(_) => bail!("export a desk's classes one by one"),
        };
        self.record("export", named, |_| Ok(()))?;

        out.write_all(preamble.as_bytes())?;
        let mut table = WriterBuilder::new()
            .terminator(Terminator::CRLF)
            .from_writer(out);
        table.write_record(OWNER_COLUMNS.iter().chain(&COLUMNS).chain(&["details"]))?;
        if let Some(class) = &class {
            for fact in self.facts_of_class(class)? {
                table.write_record(row(class, None, fact))?;
            }
        }
        for mut pupil in pupils {
            let mut fields = self.dates_of(&pupil.class);
            fields.append(&mut pupil.in_room);
            let record = if pupil.child.is_some() {
                "pupil"
            } else {
                "guest"
            };
            let facts = facts::of_pupil(&mut *self.engine, pupil.class.id, pupil.number)?;
            for fact in [Fact { record, fields }].into_iter().chain(facts) {
                table.write_record(row(&pupil.class, Some(&pupil), fact))?;
            }
        }
        Ok(table.flush()?)
    }

    /// The facts about `class` itself, with the words that its room has ready for a lesson.
    fn facts_of_class(&mut self, class: &Class) -> Result<Vec<Fact>> {
        let mut all = vec![Fact {
            record: "class",
            fields: self.dates_of(class),
        }];
        all.extend(facts::of_class(&mut *self.engine, class.id)?);
        let loaded = store::load(&mut *self.engine, class.id)?;
        for (word, clue) in rooms::own_list(&loaded)? {
            all.push(Fact {
                record: "word for lessons",
                fields: vec![("word", word.into()), ("clue", clue.into())],
            });
        }
        Ok(all)
    }

    /// The fields that say how long `class` is kept.
    fn dates_of(&self, class: &Class) -> Vec<(&'static str, Value)> {
        vec![
            ("last_use", class.last_use.into()),
            ("erasure_due", self.expiry(class.last_use, true).into()),
        ]
    }
}

/// The cells for a `fact` about `class`, or about a `pupil` in it.
fn row(class: &Class, pupil: Option<&Pupil>, fact: Fact) -> Vec<String> {
    let owner = [
        Some(fact.record.into()),
        Some(class.code.clone()),
        class.name.clone(),
        pupil.map(Pupil::id),
        pupil.and_then(|pupil| pupil.name.clone()),
        pupil.and_then(|pupil| pupil.school_id.clone()),
    ];
    let mut cells = COLUMNS.map(|_| String::new());
    let mut details = Vec::new();
    for (name, value) in fact.fields {
        let shown = shown(class, name, value);
        match COLUMNS.iter().position(|&column| column == name) {
            Some(column) => cells[column] = shown,
            None if matches!(&*shown, "" | "0" | "{}") => {}
            None => details.push(format!("{name}: {shown}")),
        }
    }
    let all = owner
        .map(Option::unwrap_or_default)
        .into_iter()
        .chain(cells)
        .chain([details.join(", ")]);
    all.map(|cell| text::inert(&text::defuse(&cell))).collect()
}

/// The `value` of the field with this `name` in `class`, on one line.
fn shown(class: &Class, name: &str, value: Value) -> String {
    match value {
        Value::Number(group @ 1..) if name == "group" => {
            let named = class
                .group_names
                .lines()
                .nth(group as usize - 1)
                .filter(|name| !name.is_empty());
            named.map_or(group.to_string(), String::from)
        }
        Value::Bytes(board) => guesses_on(&board),
        Value::Number(0) if DATES.contains(&name) => String::new(),
        Value::Number(seconds) if DATES.contains(&name) => {
            Date(seconds.cast_unsigned()).to_string()
        }
        Value::Number(number) => number.to_string(),
        Value::Text(text) => text.trim_end_matches('\n').replace('\n', " | "),
        Value::Null | Value::List(_) => String::new(),
    }
}

/// What a pupil has guessed on the stored `board` of their latest word.
fn guesses_on(board: &[u8]) -> String {
    let board = stored::decode::<Board>(board).ok();
    board
        .iter()
        .flat_map(Board::guesses)
        .collect::<Vec<_>>()
        .join(" ")
}
