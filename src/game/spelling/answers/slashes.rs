//! The readings of an entry's slashes. One may stand between phrases, as in `le chat/la chatte`;
//! between words, as in `le/la professeur`; before an ending; or for itself, as in `km/h`.

use super::brackets::{self, MOST_FORMS, split_outside};
use super::endings::{self, Kind};
use crate::game::spelling::small_words::{self, DETERMINERS};

/// A slash between these is a rate, and no choice.
const UNITS: &str = "km cm mm kg mg ml hr min sec mol";

/// One word of a phrase, in each of its forms.
#[derive(Clone)]
struct Word {
    forms: Vec<String>,
    /// What its other forms are, unless they only add what was in brackets.
    kind: Option<Kind>,
}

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
    let reaches = Vec::from_iter(sides.windows(2).map(|pair| reach(&pair[0], &pair[1])));
    let mut readings = Vec::new();
    if !reaches.contains(&Reach::Word) {
        readings.extend(sides.iter().flat_map(|side| phrases(&side.words)));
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
        let before = sides.last_mut().and_then(|side| side.words.last_mut());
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

/// The phrases that `words` make. If they are too many, only the first.
fn phrases(words: &[Word]) -> Vec<String> {
    let mut words = words.to_vec();
    if let [article, noun] = &mut words[..] {
        article.agree_with(noun);
    }
    let mut picks = vec![Vec::new()];
    for (at, word) in words.iter().enumerate() {
        let leader = words[..at]
            .iter()
            .position(|other| other.changes_with(word));
        let is_too_many = picks.len() * word.forms.len() > MOST_FORMS;
        let next = |pick: &Vec<usize>| {
            let indices = match leader {
                Some(leader) => pick[leader]..pick[leader] + 1,
                None if is_too_many => 0..1,
                None => 0..word.forms.len(),
            };
            Vec::from_iter(indices.map(|index| [&pick[..], &[index]].concat()))
        };
        picks = picks.iter().flat_map(next).collect();
    }
    let phrase = |pick: Vec<usize>| {
        let forms = words
            .iter()
            .zip(pick)
            .map(|(word, index)| &*word.forms[index]);
        Vec::from_iter(forms).join(" ")
    };
    picks.into_iter().map(phrase).collect()
}

impl Choice {
    /// Its words in lower case. An article that is joined on, as in `l'ami`, is one.
    fn plain_words(&self) -> Vec<String> {
        let first_forms = self.words.iter().map(|word| word.forms[0].to_lowercase());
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

impl Word {
    /// The word `text`, without each part in brackets and with it.
    fn new(text: &str) -> Self {
        let mut word = Self {
            forms: vec![String::new()],
            kind: None,
        };
        let mut rest = text;
        while let Some((before, inside, after)) = brackets::around(rest) {
            word.append(before);
            let is_ending = !after.starts_with(char::is_alphabetic);
            for (stem, option) in word
                .forms
                .clone()
                .iter()
                .flat_map(|stem| inside.split('/').map(move |option| (stem, option)))
            {
                let ended = endings::attach(stem, option).filter(|_| is_ending);
                word.kind = ended.as_ref().map(|(_, kind)| *kind);
                word.forms
                    .push(ended.map_or_else(|| format!("{stem}{option}"), |(form, _)| form));
            }
            word.forms.truncate(MOST_FORMS);
            rest = after;
        }
        word.append(rest);
        word
    }

    /// Adds `text` to each form.
    fn append(&mut self, text: &str) {
        self.forms.iter_mut().for_each(|form| form.push_str(text));
    }

    /// Takes in the word that follows its slash, if that is an ending or the rest of a rate.
    fn take_in(&mut self, next: &str) -> bool {
        let end = next.find(|c: char| !c.is_alphabetic() && !"-–‑~".contains(c));
        let (ending, rest) = next.split_at(end.unwrap_or(next.len()));
        if let Some((form, kind)) = endings::attach(&self.forms[0], ending) {
            self.forms.push(form);
            let forms = self
                .forms
                .iter()
                .flat_map(|form| Self::new(&format!("{form}{rest}")).forms);
            self.forms = forms.take(MOST_FORMS).collect();
            self.kind = Some(kind);
        } else if is_rate(&self.forms[0], next) {
            self.append(&format!("/{next}"));
        } else {
            return false;
        }
        true
    }

    /// Offers `other` in its place. In `le/l'ami` that has the noun, and a bare article is no answer.
    fn offer(&mut self, other: &Self) {
        let has_noun = other.forms[0]
            .trim_end_matches(['\'', '’'])
            .contains(['\'', '’']);
        if has_noun && DETERMINERS.include(&self.forms[0].to_lowercase()) {
            self.forms.clear();
        }
        self.forms.extend_from_slice(&other.forms);
        self.kind = Some(Kind::Other);
    }

    /// Gains its feminine if it is an article, and only its `noun` has one: `el alumno/a`.
    fn agree_with(&mut self, noun: &Self) {
        let ([article], [_, feminine], Some(Kind::Feminine)) =
            (&self.forms[..], &noun.forms[..], noun.kind)
        else {
            return;
        };
        let own = match &*article.to_lowercase() {
            "el" | "le" | "il" => "la",
            "un" if feminine.ends_with('a') => "una",
            "un" => "une",
            "der" => "die",
            "ein" => "eine",
            _ => return,
        };
        self.forms.push(own.into());
        self.kind = noun.kind;
    }

    /// Whether each of its forms goes with one of `other`'s, as in `el/la alumno/a`.
    fn changes_with(&self, other: &Self) -> bool {
        let is_plural = |word: &Self| word.kind.map(|kind| kind == Kind::Plural);
        self.kind.is_some()
            && is_plural(self) == is_plural(other)
            && self.forms.len() == other.forms.len()
    }
}

/// Whether the slash between two words is part of what is spelt, as in `1/2`, `km/h` or `w/o`.
fn is_rate(before: &str, after: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let is_in_word = |c: char| c.is_alphabetic() || matches!(c, '\'' | '’');
    let words = [before, after].map(|word| word.trim_matches(|c| !is_in_word(c)));
    let is_consonant = |word: &&str| word.len() == 1 && "bcdfghjklmnpqrstvwxz".contains(word);
    let is_unit = |word: &&str| UNITS.split(' ').any(|unit| unit == *word);
    (before.ends_with(is_digit) && after.starts_with(is_digit))
        || words.iter().any(is_consonant)
        || words.iter().all(is_unit)
}
