//! The readings of an entry's slashes. One may stand between phrases, as in `le chat/la chatte`;
//! between words, as in `le/la professeur`; before an ending; or for itself, as in `km/h`.

use super::brackets::{self, split_outside};
use super::word::{Word, phrases};
use crate::game::spelling::small_words::{self, DETERMINERS};

/// The words between two slashes that offer a choice.
struct Choice {
    words: Vec<Word>,
    /// Whether there is a space after the slash in front of it.
    is_spaced: bool,
}

/// How much of what is around it a slash offers a choice of.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Word,
    Phrase,
    /// `big/large house` looks just like `shop/department store`, so both readings are right.
    Either,
}

/// Each way to read `text`, the plainest first.
pub fn readings(text: &str) -> Vec<String> {
    let sides = sides(text);
    let mut reaches: Vec<_> = sides
        .windows(2)
        .map(|pair| reach(&pair[0], &pair[1]))
        .collect();
    // In `du/de la/des`, the two words of `de la` are one article.
    let is_small = |side: &Choice| {
        side.plain_words()
            .iter()
            .all(|word| small_words::includes(word))
    };
    let has_partitive = |side: &Choice| side.words.len() > 1 && side.words[0].first_form() == "de";
    if sides.iter().any(has_partitive) && sides.iter().all(is_small) {
        reaches.fill(Reach::Phrase);
    }
    let mut readings = Vec::new();
    if !reaches.contains(&Reach::Word) {
        readings.extend(sides.iter().flat_map(|side| phrases(&side.words)));
        let completed = sides
            .iter()
            .skip(1)
            .filter_map(|side| with_shared_start(&sides[0], side));
        readings.extend(completed.flat_map(|words| phrases(&words)));
    }
    if reaches.iter().any(|reach| *reach != Reach::Phrase) {
        readings.extend(
            joined(&sides, &reaches)
                .iter()
                .flat_map(|words| phrases(words)),
        );
    }
    readings
}

/// The sides of the slashes in `text`. An ending or a rate is part of the word before it.
fn sides(text: &str) -> Vec<Choice> {
    let mut sides: Vec<Choice> = Vec::new();
    for part in split_outside(text, |c| matches!(c, '/' | '／')) {
        let words = brackets::words(part);
        let Some((first, rest)) = words.split_first() else {
            continue;
        };
        let left = sides.last_mut().filter(|left| !starts_phrase(&words, left));
        let before = left.and_then(|left| left.words.last_mut());
        if !before.is_some_and(|before| before.take_in(first)) {
            sides.push(Choice {
                words: vec![Word::new(first)],
                is_spaced: part.starts_with(' '),
            });
        }
        if let Some(side) = sides.last_mut() {
            side.words.extend(rest.iter().map(|word| Word::new(word)));
        }
    }
    sides
}

/// Whether the `words` after a slash are a phrase, although the first looks like an ending for the
/// phrase on its `left`. They are in `a dog/a cat`, and not in `alumno/a nuevo/a` or `amigo/a de Ana`.
fn starts_phrase(words: &[&str], left: &Choice) -> bool {
    let ([first, second, ..], left) = (words, left.plain_words()) else {
        return false;
    };
    let is_small = |word: &str| small_words::includes(&word.to_lowercase());
    let opening = left.first().map_or("", |word| word);
    let stem = left.last().map_or("", |word| word);
    let is_masculine = ["o", "or", "un"].iter().any(|tail| stem.ends_with(tail));
    let is_spanish = *first == "a" && is_masculine && !["a", "an", "the", "o"].contains(&opening);
    is_small(first) && !is_small(second) && !is_spanish
}

/// `right` after the words that it shares with `left`: `j'ai une sœur`, of `j'ai un frère/une sœur`.
fn with_shared_start(left: &Choice, right: &Choice) -> Option<Vec<Word>> {
    let is_article = |word: &Word| DETERMINERS.include(&word.first_form().to_lowercase());
    right
        .words
        .first()
        .filter(|first| right.words.len() > 1 && is_article(first))?;
    let start = left
        .words
        .iter()
        .rposition(is_article)
        .filter(|_| !is_article(&left.words[0]))?;
    Some([&left.words[..start], &right.words].concat())
}

/// The reach of the slash between two sides.
fn reach(left: &Choice, right: &Choice) -> Reach {
    let [left_words, right_words] = [left, right].map(Choice::plain_words);
    let (Some(before), Some(after)) = (left_words.last(), right_words.first()) else {
        return Reach::Phrase;
    };
    let is_lone = left_words.len() == 1;
    let is_repeated = left_words.first() == Some(after) || right_words.last() == Some(before);
    let is_infinitive = after == "to" && !is_lone && right_words.len() > 1;
    let opens_phrase = right_words.len() > 1 && small_words::includes(after);
    let are_alike =
        left_words.len() == right_words.len() && !is_lone && !small_words::includes(&left_words[0]);
    if is_repeated || is_infinitive {
        Reach::Phrase
    } else if small_words::are_of_one_class(before, after) {
        Reach::Word
    } else if right.is_spaced || opens_phrase || are_alike {
        Reach::Phrase
    } else {
        Reach::Either
    }
}

/// The phrases that `sides` make if each slash that can is a choice of one word.
fn joined(sides: &[Choice], reaches: &[Reach]) -> Vec<Vec<Word>> {
    let mut phrases: Vec<Vec<Word>> = Vec::new();
    for (side, reach) in sides
        .iter()
        .zip([&Reach::Phrase].into_iter().chain(reaches))
    {
        match (phrases.last_mut(), side.words.split_first()) {
            (Some(phrase), Some((first, rest))) if *reach != Reach::Phrase => {
                if let Some(last) = phrase.last_mut() {
                    last.offer(first);
                }
                phrase.extend_from_slice(rest);
            }
            _ => phrases.push(side.words.clone()),
        }
    }
    phrases
}

impl Choice {
    /// Its words in lower case. An article that is joined on, as in `l'ami`, is one.
    fn plain_words(&self) -> Vec<String> {
        let first_forms = self
            .words
            .iter()
            .map(|word| word.first_form().to_lowercase());
        let text = Vec::from_iter(first_forms).join(" ");
        let words = text
            .split([' ', '\'', '’'])
            .map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()));
        words
            .filter(|word| !word.is_empty())
            .map(String::from)
            .collect()
    }
}
