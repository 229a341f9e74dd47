//! A teacher who plans a year on the desk, and a class that works through it.

use std::io::Write;
use std::net::SocketAddr;
use std::time::{Instant, UNIX_EPOCH};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::homework::word;
use super::visitor::{Visitor, all_ask};
use crate::linux::contender::Contender;
use crate::linux::median;

const WORDS_A_WEEK: usize = 10;
const DAY: u64 = 86_400;
const REPLY: &str = r#""type":"reply""#;

/// A class with cards, as its teacher's page reaches it.
pub struct Class {
    server: SocketAddr,
    secret: String,
    path: String,
    pupils: Vec<Visitor>,
    weeks: usize,
    /// How many words of each week's practice everyone misses at first.
    pub misses: usize,
}

/// The text of the document with which `server` answers `start`.
fn call(server: SocketAddr, start: &str, secret: &str, body: &Value) -> Result<String> {
    let mut socket = super::dial(server)?;
    let body = body.to_string();
    let request = format!(
        "{start} HTTP/1.0\r\nHost: {server}\r\nHangman-Secret: {secret}\r\nContent-Type: application/json\r\n\
         Content-Length: {}\r\n\r\n{body}",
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

impl Class {
    /// Makes one with this many `pupils`, and a plan of this many `weeks`, which open this many
    /// `days_apart`.
    pub fn planned(
        server: &Contender,
        pupils: usize,
        weeks: usize,
        days_apart: u64,
    ) -> Result<Self> {
        let desk = call(server.address, "POST /desks", "", &json!({}))?;
        let secret = text(&serde_json::from_str(&desk)?, "secret")?;
        let made = call(
            server.address,
            "POST /desk/classes",
            &secret,
            &json!({ "name": "3B" }),
        )?;
        let made: Value = serde_json::from_str(&made)?;
        let mut class = Self {
            server: server.address,
            secret,
            path: format!("/classes/{}", text(&made, "id")?),
            pupils: Vec::new(),
            weeks: 0,
            misses: 0,
        };

        let names = Vec::from_iter((0..pupils).map(|at| json!({ "name": format!("Pupil {at}") })));
        let update = json!({ "action": "update", "revision": made["revision"], "pupils": names, "leavers": [] });
        class.call("POST", "/pupils", &update)?;
        class.arrive(server)?;

        let first = (UNIX_EPOCH.elapsed()?.as_secs() / DAY - 1) * DAY;
        let week = |at: usize| {
            let opens = first + at as u64 * days_apart * DAY;
            let words =
                (0..WORDS_A_WEEK).map(|place| json!([word(at * WORDS_A_WEEK + place), "A clue"]));
            json!({ "id": at + 1, "title": "A week", "opens": opens, "due": opens + 5 * DAY, "is_skipped": false,
                    "lists": { "0": Vec::from_iter(words) } })
        };
        let weeks = Vec::from_iter((0..weeks).map(week));
        let plan = json!({ "zone": "UTC", "calendar": {}, "settings": { "speech": "en" }, "weeks": weeks });
        let version = class.call("GET", "/plan", &Value::Null)?["version"].take();
        class.call("PUT", "/plan", &json!({ "version": version, "plan": plan }))?;
        Ok(class)
    }

    /// Has everyone show their card to `server`, which has the class's database.
    pub fn arrive(&mut self, server: &Contender) -> Result<()> {
        self.server = server.address;
        self.pupils.clear();
        let roster = self.call("GET", "", &Value::Null)?;
        for pupil in roster["pupils"].as_array().context("no pupils")? {
            let mut visitor = Visitor::arrive(server)?;
            visitor.ask(
                &format!("/json\n/resume {}", text(pupil, "card")?),
                "resumed",
            )?;
            self.pupils.push(visitor);
        }
        Ok(())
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
        self.spell(practice, self.misses)?;
        self.call(
            "POST",
            &actions,
            &json!({ "open": { "is_read_out": false } }),
        )?;
        self.spell(practice + 1, 0)?;
        self.call("POST", &actions, &json!({ "end": {} }))?;
        self.weeks += 1;
        Ok(())
    }

    /// Has everyone do the work with this `number`, and get this many `misses` before they spell
    /// the rest right.
    pub fn spell(&mut self, number: usize, misses: usize) -> Result<()> {
        all_ask(&mut self.pupils, &format!("/work {number}"), REPLY)?;
        for deal in 0.. {
            // They have all done the same, so they are all dealt the same.
            let (first, others) = self.pupils.split_first_mut().context("no pupils")?;
            let dealt: Value = serde_json::from_str(&first.ask("/start", REPLY)?)?;
            all_ask(others, "/start", REPLY)?;
            let Some(word) = dealt["say"].as_str() else {
                break;
            };
            if deal < misses {
                all_ask(&mut self.pupils, "wrong", "wrong_spelling")?;
            }
            all_ask(&mut self.pupils, word, REPLY)?;
        }
        Ok(())
    }

    /// The median milliseconds that `/work` takes its pupils, for whom it must list a review.
    pub fn time_work(&mut self) -> Result<f64> {
        let mut times = Vec::new();
        for pupil in &mut self.pupils {
            let start = Instant::now();
            let listed = pupil.ask("/work", REPLY)?;
            times.push(start.elapsed().as_secs_f64() * 1e3);
            ensure!(
                listed.contains(r#""kind":"review""#),
                "no review is in {listed}"
            );
        }
        Ok(median(times))
    }

    /// Makes a change of the teacher's, after which every pupil's review is worked out again.
    pub fn outdate_reviews(&self) -> Result<()> {
        for is_on in [false, true] {
            self.call(
                "POST",
                "/pupils",
                &json!({ "action": "review", "is_on": is_on }),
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
