//! What `admin` prints, for people or as JSON. Nothing in it can command a terminal.

use std::io::{self, Write};

use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};
use tabwriter::TabWriter;

use crate::admin::{Erasure, Link};
use crate::text::{counted, defuse};

/// Prints to standard output, for people or as JSON.
pub struct Output {
    pub is_json: bool,
}

impl Output {
    /// Prints `lines` under the names of their fields. If there are none, it says so `instead`, on standard error.
    pub fn table(&self, lines: Vec<impl Serialize>, instead: &str) -> Result<()> {
        if self.is_json {
            return lines.iter().try_for_each(print_json);
        } else if lines.is_empty() {
            return Ok(writeln!(io::stderr(), "{instead}")?);
        }
        let mut table = TabWriter::new(io::stdout().lock());
        for (index, line) in lines.iter().enumerate() {
            let Value::Object(fields) = serde_json::to_value(line)? else {
                continue;
            };
            if index == 0 {
                let headings = fields
                    .keys()
                    .map(|name| name.replace('_', " ").to_uppercase());
                writeln!(table, "{}", Vec::from_iter(headings).join("\t"))?;
            }
            writeln!(
                table,
                "{}",
                Vec::from_iter(fields.values().map(cell)).join("\t")
            )?;
        }
        Ok(table.flush()?)
    }

    /// Prints `link`, after the page's address if its `url` is known.
    pub fn link(&self, link: &Link, url: Option<String>) -> Result<()> {
        let page = url.map(|url| format!("{}/", url.trim_end_matches('/')));
        let whole = format!("{}{}", page.as_deref().unwrap_or_default(), link.fragment());
        if self.is_json {
            let token = link.token.map(|token| token.to_string());
            let secret = link.secret.map(|secret| secret.to_string());
            return print_json(&json!({ "token": token, "secret": secret, "link": whole }));
        }
        let opens = if link.secret.is_some() {
            "the whole desk"
        } else {
            "the class"
        };
        print(&format!(
            "Give this only to the teacher. It opens {opens}, with its names and marks."
        ))?;
        match page {
            Some(_) => print(&format!("In a browser: {whole}"))?,
            None => print(&format!("In a browser, after the page's address: {whole}"))?,
        }
        match link.token.filter(|_| link.secret.is_none()) {
            Some(token) => print(&format!("In a terminal: /resume {token}")),
            None => {
                print("Its earlier links work until the teacher replaces the link on their desk.")
            }
        }
    }

    /// Says that the class with this `code` is now on this `desk`.
    pub fn moved(&self, code: &str, desk: u64) -> Result<()> {
        if self.is_json {
            return print_json(&json!({ "code": code, "desk": desk.to_string() }));
        }
        print(&format!(
            "The class {code} is now on desk {desk}. Its teacher's old links no longer work, and its cards still do."
        ))
    }

    /// Says what has gone, or would go, in `erasure`.
    pub fn erasure(&self, erasure: &Erasure) -> Result<()> {
        if self.is_json {
            return print_json(erasure);
        }
        let named = |name: &Option<String>| {
            name.as_ref()
                .map(|name| format!(" \"{name}\""))
                .unwrap_or_default()
        };
        let attempts = |count: u64| counted(count as usize, "attempt", "attempts");
        print(if erasure.erased {
            "Erased:"
        } else {
            "This would erase:"
        })?;
        for pupil in &erasure.pupils {
            let class = pupil
                .class_name
                .as_ref()
                .map(|name| format!(" in \"{name}\""))
                .unwrap_or_default();
            print(&format!(
                "  the pupil {}{}{class}, with {}",
                pupil.id,
                named(&pupil.name),
                attempts(pupil.attempts)
            ))?;
        }
        for class in &erasure.classes {
            let pupils = counted(class.pupils, "pupil", "pupils");
            print(&format!(
                "  the class {}{}, with {pupils} and {}",
                class.code,
                named(&class.name),
                attempts(class.attempts)
            ))?;
            if class.also_elsewhere > 0 {
                print(&format!(
                    "    (other classes keep their own records of {} of them)",
                    class.also_elsewhere
                ))?;
            }
        }
        if let Some(desk) = &erasure.desk {
            let lists = counted(desk.lists as usize, "list", "lists");
            let recordings = counted(desk.recordings as usize, "recording", "recordings");
            print(&format!(
                "  the desk {}, with {lists} and {recordings}",
                desk.desk
            ))?;
        }
        print(if erasure.erased {
            "Earlier backups still have it, and so does any file that a restore has replaced."
        } else {
            "Nothing has changed. To erase it, add --yes."
        })
    }
}

/// `value` as a table shows it.
fn cell(value: &Value) -> String {
    match value {
        Value::Null => "-".into(),
        Value::String(text) => defuse(text),
        Value::Array(items) => items.iter().map(cell).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}

/// Prints `object` on one line.
fn print_json(object: &impl Serialize) -> Result<()> {
    print(&serde_json::to_string(object)?)
}

/// Prints `line` to standard output.
fn print(line: &str) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", defuse(line))?)
}
