//! A teacher who plans a year on the desk, and a class that works through it.

use std::io::Write;
use std::time::{Instant, UNIX_EPOCH};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::homework::word;
use super::visitor::{Visitor, all_ask};
use crate::linux::contender::Contender;

const WORDS_A_WEEK: usize = 10;
const DAY: u64 = 86_400;

/// A class with cards, as its teacher's page reaches it.
pub struct Class<'a> {
    server: &'a Contender,
    secret: String,
    path: String,
    pupils: Vec<Visitor>,
    weeks: usize,
}

/// The text of the document with which `server` answers `start`.
fn call(server: &Contender, start: &str, secret: &str, body: &Value) -> Result<String> {
    let (mut socket, body) = (super::dial(server.address)?, body.to_string());
    let request = format!(
        "{start} HTTP/1.0\r\nHost: {}\r\nHangman-Secret: {secret}\r\nContent-Type: application/json\r\n\
         Content-Length: {}\r\n\r\n{body}",
        server.address,
        body.len()
    );
    socket.write_all(request.as_bytes())?;
    let answer = std::io::read_to_string(socket)?;
    let (head, document) = answer.split_once("\r\n\r\n").context("no body")?;
    ensure!(head.contains(" 200 "), "{start}: {answer}");
    Ok(document.into())
}

/// The text in this `field` of `document`.
fn text(document: &Value, field: &str) -> Result<String> {
    Ok(document[field].as_str().context("no such field")?.into())
}

impl<'a> Class<'a> {
    /// Makes one with so many `pupils`, who each show their card, and a plan of so many `weeks`, all open.
    pub fn planned(server: &'a Contender, pupils: usize, weeks: usize) -> Result<Self> {
        let desk = call(server, "POST /desks", "", &json!({}))?;
        let secret = text(&serde_json::from_str(&desk)?, "secret")?;
        let made = call(
            server,
            "POST /desk/classes",
            &secret,
            &json!({ "name": "3B" }),
        )?;
        let made: Value = serde_json::from_str(&made)?;
        let mut class = Self {
            server,
            secret,
            path: format!("/classes/{}", text(&made, "id")?),
            pupils: Vec::new(),
            weeks: 0,
        };

        let names = Vec::from_iter((0..pupils).map(|at| json!({ "name": format!("Pupil {at}") })));
        let update = json!({ "action": "update", "revision": made["revision"], "pupils": names, "leavers": [] });
        class.call("POST", "/pupils", &update)?;
        let roster = class.call("GET", "", &Value::Null)?;
        for pupil in roster["pupils"].as_array().context("no pupils")? {
            let mut visitor = Visitor::arrive(server)?;
            visitor.ask(
                &format!("/json\n/resume {}", text(pupil, "card")?),
                "resumed",
            )?;
            class.pupils.push(visitor);
        }

        let opens = (UNIX_EPOCH.elapsed()?.as_secs() / DAY - 1) * DAY;
        let week = |at: usize| {
            let words =
                (0..WORDS_A_WEEK).map(|place| json!([word(at * WORDS_A_WEEK + place), "A clue"]));
            json!({ "id": at + 1, "title": "A week", "opens": opens, "due": opens + 5 * DAY, "is_skipped": false,
                    "lists": { "0": Vec::from_iter(words) } })
        };
        let weeks = Vec::from_iter((0..weeks).map(week));
        let plan = json!({ "zone": "UTC", "calendar": {}, "settings": {}, "weeks": weeks });
        let version = class.call("GET", "/plan", &Value::Null)?["version"].take();
        class.call("PUT", "/plan", &json!({ "version": version, "plan": plan }))?;
        Ok(class)
    }

    /// The document that answers this `method` at `rest` of the class's path.
    fn call(&self, method: &str, rest: &str, body: &Value) -> Result<Value> {
        let start = format!("{method} {}{rest}", self.path);
        Ok(serde_json::from_str(&call(
            self.server,
            &start,
            &self.secret,
            body,
        )?)?)
    }

    /// Has everyone practise the next week's words, and sit its test.
    pub fn work_a_week(&mut self) -> Result<()> {
        let practice = 2 * self.weeks + 1;
        let actions = format!("/homework/{}/actions", practice + 1);
        self.spell(practice, r#""outcome":"won""#)?;
        self.call(
            "POST",
            &actions,
            &json!({ "open": { "is_read_out": false } }),
        )?;
        self.spell(practice + 1, "attempt_taken")?;
        self.call("POST", &actions, &json!({ "end": {} }))?;
        self.weeks += 1;
        Ok(())
    }

    /// Has everyone spell this week's words in the work with this `number`, where each is answered by `event`.
    fn spell(&mut self, number: usize, event: &str) -> Result<()> {
        all_ask(
            &mut self.pupils,
            &format!("/work {number}"),
            "\"type\":\"reply\"",
        )?;
        for place in 0..WORDS_A_WEEK {
            all_ask(&mut self.pupils, "/start", "dealt")?;
            all_ask(
                &mut self.pupils,
                &word(self.weeks * WORDS_A_WEEK + place),
                event,
            )?;
        }
        Ok(())
    }

    /// The milliseconds that it takes to fetch the markbook, which must have every mark.
    pub fn time_markbook(&self) -> Result<f64> {
        let start = Instant::now();
        let book = call(
            self.server,
            &format!("GET {}/markbook", self.path),
            &self.secret,
            &Value::Null,
        )?;
        let time = start.elapsed().as_secs_f64() * 1e3;
        let marks = book.matches(r#""state":"finished""#).count();
        ensure!(
            marks == 2 * self.weeks * self.pupils.len(),
            "the markbook has {marks} marks"
        );
        Ok(time)
    }
}
