//! A JSON array of words, of rows, or of flat objects.

use std::fmt;

use serde::de::{Deserializer, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::words::import::unreadable::Excess;
use crate::words::import::{ImportError, Limits, Table};

/// An item longer than this is no row, and would take many times its length to parse.
const MAX_ITEM_LEN: usize = 1 << 20;

/// `text` without any Markdown fence around it, if it starts as JSON does and `[Fruit]` does not.
pub fn within(text: &str) -> Option<&str> {
    let text = text.trim().trim_start_matches("```json").trim_matches('`');
    let mut start = text.chars().filter(|c| !c.is_whitespace());
    matches!(
        (start.next()?, start.next()?),
        ('[' | '{', '"' | '[' | '{' | ']' | '}')
    )
    .then_some(text)
}

/// The items of the array in `text`. Each counts as a line, and objects' keys are the header.
pub fn read(text: &str, limits: Limits) -> Result<Table, ImportError> {
    let mut keys = Vec::new();
    for_each_item(text, |item| {
        for (key, _) in item.as_object().into_iter().flatten() {
            if !keys.contains(key) {
                keys.push(key.clone());
                Excess::Columns.check(keys.len(), limits.columns)?;
            }
        }
        Ok(())
    })?;
    let mut table = Table::new(limits);
    let mut number = 0;
    table.add_texts(0, keys.iter().map(String::as_str).enumerate())?;
    for_each_item(text, |item| {
        number += 1;
        let cells: Vec<_> = match item {
            Value::Object(mut fields) => keys
                .iter()
                .map(|key| cell(fields.swap_remove(key).unwrap_or_default()))
                .collect::<Result<_, _>>()?,
            Value::Array(items) => items.into_iter().map(cell).collect::<Result<_, _>>()?,
            word => return table.add_undivided(number, &cell(word)?),
        };
        table.add_texts(number, cells.iter().map(String::as_str).enumerate())
    })?;
    table.shape.description = "a JSON array".into();
    table.shape.has_header = keys.iter().any(|key| !key.trim().is_empty());
    Ok(table)
}

/// The text of a `value` that is not nested.
fn cell(value: Value) -> Result<String, ImportError> {
    match value {
        Value::String(text) => Ok(text),
        Value::Null => Ok(String::new()),
        Value::Array(_) | Value::Object(_) => Err(ImportError::OtherJson),
        number => Ok(number.to_string()),
    }
}

/// Calls `take` on each item of the array in `text`, with only one in memory at a time.
fn for_each_item(
    text: &str,
    mut take: impl FnMut(Value) -> Result<(), ImportError>,
) -> Result<(), ImportError> {
    let mut refusal = None;
    let mut parser = serde_json::Deserializer::from_str(text);
    let parsed = parser.deserialize_seq(Items(|item: &RawValue| {
        let item = Some(item.get())
            .filter(|item| item.len() <= MAX_ITEM_LEN)
            .and_then(|item| serde_json::from_str(item).ok());
        refusal = item.ok_or(ImportError::OtherJson).and_then(&mut take).err();
        refusal.is_none()
    }));
    match (refusal, parsed.and_then(|()| parser.end())) {
        (Some(refusal), _) => Err(refusal),
        (None, Err(fault)) if fault.is_data() => Err(ImportError::OtherJson),
        (None, parsed) => parsed.map_err(ImportError::damaged),
    }
}

/// Passes an array's items to a function, for as long as that returns true.
struct Items<F>(F);

impl<'de, F: FnMut(&RawValue) -> bool> Visitor<'de> for Items<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an array")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        while items.next_element::<&RawValue>()?.is_some_and(&mut self.0) {}
        Ok(())
    }
}
