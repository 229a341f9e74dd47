//! Missed words that come back, over the weeks of a class.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::json;
use tokio::time::Instant;

use super::homework::spell_next;
use super::*;

const WEEK: f64 = 7.0 * DAY;
/// How much sooner in the day a week is over.
const LEEWAY: f64 = 3.0 * HOUR;

/// A class: the line that brings its teacher back, and those that show its cards.
fn class<const N: usize>(world: &World, names: [&str; N]) -> (String, [String; N]) {
    let ([mut teacher], _) = world.room("/class", Format::Json);
    let cards = names.map(|name| super::cards::add(&mut teacher, name));
    (teacher.drop_out(), cards)
}

/// The teacher who comes by this `way_back`, in new homework with these `words` and further `lines`.
fn set(world: &World, way_back: &str, words: &[&str], lines: &[&str]) -> Player {
    let mut teacher = world.back(way_back).0;
    teacher.run(&["/homework", "/set speech en-GB"]);
    for word in words {
        teacher.run(&[&format!("/add Clue|{word}")]);
    }
    teacher.run(lines);
    teacher
}

/// The words that the child with this `card` is dealt in the work with this `number`, where they `miss` some.
fn work(world: &World, card: &str, number: u32, miss: &[&str]) -> Vec<String> {
    let mut child = world.back(card).0;
    if child.ask(&format!("/work {number}"))["event"] == "error" {
        return Vec::new();
    }
    let mut words = Vec::from_iter(std::iter::from_fn(|| spell_next(&mut child, miss)));
    words.sort();
    words.dedup();
    words
}

/// How many words `/work` says are left of the review of the child with this `card`.
fn listed(world: &World, card: &str) -> u64 {
    let items = world.back(card).0.ask("/work")["items"].take();
    let review = items
        .as_array()
        .unwrap()
        .iter()
        .find(|item| item["kind"] == "review");
    review.map_or(0, |item| item["left"].as_u64().unwrap())
}

#[tokio::test(start_paused = true)]
async fn a_review_is_played_over_telnet_and_changes_no_mark() {
    let world = World::stored("ox");
    let (way_back, [card]) = class(&world, ["Ann"]);
    let mut teacher = set(&world, &way_back, &["owl", "cat"], &["/set learn on"]);
    work(&world, &card, 1, &["owl"]);
    let report = teacher.say("/report");
    wait(WEEK - LEEWAY - HOUR).await;
    assert_eq!(listed(&world, &card), 0);
    wait(2.0 * HOUR).await;

    let mut ann = world.player();
    ann.say(&card);
    assert!(
        ann.say("/work")
            .contains("\r\n9999. Words to try again: 1 word, 1 left\r\n")
    );
    let said =
        ["/work 9999", "/learn", "/start", "owl"].map(|line| ann.say(line).replace(WAITING, ""));
    assert_eq!(
        said,
        [
            "This review has 1 word that you have met before. It is no mark.\r\nType /start for each word.\r\n",
            "This has no learning step. Type /start for a word.\r\n",
            "The clue is: Clue\r\nSpell it:\r\n",
            "That is spelt right.\r\nowl\r\nCongratulations! You solve the puzzle: owl\r\n\
             You have learned 1 of 1. Type /start for how you did.\r\n",
        ]
    );
    assert_eq!(listed(&world, &card), 0);
    assert_eq!(teacher.say("/report"), report);
    assert_eq!(world.back("/work 9999").1["code"], "needs_card");
}

#[tokio::test(start_paused = true)]
async fn a_correction_or_an_accepted_answer_takes_a_word_out() {
    let world = World::stored("ox");
    let (way_back, [card]) = class(&world, ["Ann"]);
    let words = ["owl", "cat", "hen", "pig"];
    let mut teacher = set(&world, &way_back, &words, &[]);
    work(&world, &card, 1, &words);
    wait(WEEK + HOUR).await;
    let mut left = vec![listed(&world, &card)];
    for line in [
        "/accept 1 owlx",
        "/replace 2 Clue|catx",
        "/remove 3",
        "/reject 1 owlx",
    ] {
        teacher.run(&[line]);
        left.push(listed(&world, &card));
    }
    assert_eq!(left, [4, 3, 2, 1, 2]);
    assert_eq!(work(&world, &card, 9999, &[]), ["owl", "pig"]);
}

#[tokio::test(start_paused = true)]
async fn a_lessons_miss_comes_back_and_a_tests_only_once_it_has_ended() {
    let world = World::stored("ox");
    let (way_back, [card]) = class(&world, ["Ann"]);
    let mut teacher = world.back(&way_back).0;
    let mut ann = world.back(&card).0;
    ann.run(&["/work 0"]);
    teacher.run(&[
        "/set spell on",
        "/set speech en-GB",
        "/add A pet|cat",
        "/start",
    ]);
    ann.run(&["kat", "cat"]);
    teacher.run(&["/finish"]);
    drop(teacher);
    let mut teacher = set(
        &world,
        &way_back,
        &["owl"],
        &["/set kind test", "/set opens now"],
    );
    ann.run(&["/work 1", "/start", "oul"]);
    world.rest(WEEK + HOUR).await;
    assert_eq!(listed(&world, &card), 1);
    teacher.run(&["/finish"]);
    assert_eq!(listed(&world, &card), 2);

    // A review would tell them how to spell a word of an open test, as would one of its clues.
    for word in ["cat", "pet"] {
        let mut teacher = set(
            &world,
            &way_back,
            &[word],
            &["/set kind test", "/set opens now"],
        );
        assert_eq!(
            json!([listed(&world, &card), ann.ask("/work 9999")["code"]]),
            json!([0, "test_open"])
        );
        teacher.run(&["/finish"]);
    }
    assert_eq!(work(&world, &card, 9999, &[]), ["cat", "owl"]);
}

/// A pupil, and what the rules say of their review. Times are in seconds from the start of the year.
#[derive(Default)]
struct Speller {
    card: String,
    /// The chances that they spell a word right, and that they are there on a day.
    skill: f64,
    attendance: f64,
    /// Each word in review, with its right answers and when it is due.
    waiting: Vec<(String, usize, f64)>,
    asked: Vec<f64>,
    learned: usize,
    /// The most words that have been due at once.
    backlog: usize,
}

impl Speller {
    /// The words that they are to be asked at `now`.
    fn expected(&mut self, now: f64) -> Vec<String> {
        self.waiting.sort_by(|a, b| a.2.total_cmp(&b.2));
        let due = Vec::from_iter(
            self.waiting
                .iter()
                .filter(|entry| entry.2 <= now)
                .map(|entry| entry.0.clone()),
        );
        self.backlog = self.backlog.max(due.len());
        let recent = self
            .asked
            .iter()
            .filter(|&&then| now - then < WEEK - LEEWAY)
            .count();
        due.into_iter().take(5 - recent).collect()
    }

    /// Takes a first attempt at `word` at `now`, which may be `in_review`.
    fn note(&mut self, word: &str, is_right: bool, in_review: bool, now: f64) {
        if is_right && !in_review {
            return;
        }
        self.asked.extend(in_review.then_some(now));
        let old = self.waiting.extract_if(.., |entry| entry.0 == word).next();
        match old.filter(|_| is_right).map_or(0, |entry| entry.1 + 1) {
            3 => self.learned += 1,
            rights => self.waiting.push((
                word.into(),
                rights,
                now + WEEK * f64::from(1 << rights) - LEEWAY,
            )),
        }
    }

    /// Has them do the work with this `number`, and returns its words in the order of their first attempts.
    async fn work(
        &mut self,
        world: &World,
        number: u32,
        start: Instant,
        rng: &mut StdRng,
    ) -> Vec<String> {
        let mut child = world.back(&self.card).0;
        child.run(&[&format!("/work {number}")]);
        let mut words = Vec::new();
        while let Some(word) = child.ask("/start")["say"].as_str().map(String::from) {
            let is_right = rng.random_bool(self.skill);
            if child.ask(if is_right { &word } else { "wrong" })["event"] == "wrong_spelling" {
                child.run(&["/stop"]);
            }
            if !words.contains(&word) {
                self.note(
                    &word,
                    is_right,
                    number == 9999,
                    start.elapsed().as_secs_f64(),
                );
                words.push(word);
            }
            wait(5.0).await;
        }
        words
    }
}

#[tokio::test(start_paused = true)]
#[ignore = "is slow, so .ci/run runs it"]
async fn a_year_of_a_strong_a_weak_and_an_absent_speller_follows_the_rules() {
    let world = World::stored("ox");
    let rng = &mut StdRng::seed_from_u64(7);
    let (way_back, cards) = class(&world, ["Strong", "Weak", "Absent"]);
    let natures = [(0.93, 0.95), (0.55, 0.95), (0.75, 0.25)];
    let mut spellers = Vec::from_iter(cards.into_iter().zip(natures).map(
        |(card, (skill, attendance))| Speller {
            card,
            skill,
            attendance,
            ..Speller::default()
        },
    ));
    // Words come up in more than one week.
    let pool = Vec::from_iter((0..100).map(|at| {
        format!(
            "word{}{}",
            char::from(b'a' + at / 10),
            char::from(b'a' + at % 10)
        )
    }));
    let start = Instant::now();
    let mut last_work = 0;
    let mut words = Vec::new();
    // Their days are 23 hours apart, so that none is within an hour of when a word falls due.
    for day in 0..320 {
        tokio::time::sleep_until(start + Duration::from_secs(day * 23 * 3600)).await;
        if (day / 7) % 15 > 12 {
            continue;
        }
        let mut teacher = None;
        if day % 7 == 0 {
            words = Vec::from_iter(pool.sample(rng, 5).map(String::as_str));
            teacher = Some(set(&world, &way_back, &words, &[]));
        } else if day % 7 == 4 {
            teacher = Some(set(
                &world,
                &way_back,
                &words,
                &["/set kind test", "/set opens now"],
            ));
        }
        last_work += u32::from(teacher.is_some());
        let present = Vec::from_iter(
            spellers
                .iter()
                .map(|speller| day % 7 < 5 && rng.random_bool(speller.attendance)),
        );
        let mut present = Vec::from_iter(
            spellers
                .iter_mut()
                .zip(present)
                .filter_map(|(speller, is)| is.then_some(speller)),
        );
        if let Some(mut teacher) = teacher {
            for speller in &mut present {
                speller.work(&world, last_work, start, rng).await;
            }
            teacher.say("/finish");
        }
        for speller in present {
            let expected = speller.expected(start.elapsed().as_secs_f64());
            assert_eq!(
                listed(&world, &speller.card),
                expected.len() as u64,
                "day {day}"
            );
            if !expected.is_empty() {
                assert_eq!(
                    speller.work(&world, 9999, start, rng).await,
                    expected,
                    "day {day}"
                );
            }
        }
    }
    let [strong, weak, absent] = [0, 1, 2].map(|at| &spellers[at]);
    assert!(strong.learned > 10 && absent.learned > 0 && weak.backlog > 20);
    assert!(weak.asked.len() > 150 && weak.asked.windows(6).all(|six| six[5] - six[0] >= WEEK));
}
