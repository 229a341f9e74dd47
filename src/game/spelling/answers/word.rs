//! A word that has several forms, and the phrases in which such words agree.

use super::brackets::{self, MAX_FORMS};
use super::endings::{self, Kind};
use crate::game::spelling::is_listed;
use crate::game::spelling::small_words::DETERMINERS;

/// A slash between these is a rate, and no choice.
const UNITS: &str = "km cm mm kg mg ml hr min sec mol";

/// One word of a phrase, in each of its forms.
#[derive(Clone)]
pub struct Word {
    /// There is at least one.
    forms: Vec<String>,
    /// What its other forms are, unless they only add what was in brackets.
    kind: Option<Kind>,
}

/// The phrases that `words` make. If they are too many, only the first.
pub fn phrases(words: &[Word]) -> Vec<String> {
    let mut words = words.to_vec();
    if let [article, noun] = &mut words[..] {
        article.agree_with(noun);
    }
    let mut picks = vec![Vec::new()];
    for (at, word) in words.iter().enumerate() {
        let leader = words[..at]
            .iter()
            .position(|other| other.changes_with(word));
        let is_too_many = picks.len() * word.forms.len() > MAX_FORMS;
        let next = |pick: &Vec<usize>| {
            let indices = match leader {
                Some(leader) => pick[leader]..pick[leader] + 1,
                None if is_too_many => 0..1,
                None => 0..word.forms.len(),
            };
            indices
                .map(|index| [&pick[..], &[index]].concat())
                .collect::<Vec<_>>()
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

impl Word {
    /// The word `text`, without each part in brackets and with it.
    pub fn new(text: &str) -> Self {
        let mut word = Self {
            forms: vec![String::new()],
            kind: None,
        };
        let mut rest = text;
        while let Some((before, inside, after)) = brackets::around(rest) {
            word.append(before);
            let is_ending = !after.starts_with(char::is_alphabetic);
            for stem in word.forms.clone() {
                for option in inside.split('/') {
                    let ended = endings::attach(&stem, option).filter(|_| is_ending);
                    word.kind = ended.as_ref().map(|(_, kind)| *kind);
                    word.forms
                        .push(ended.map_or(stem.clone() + option, |(form, _)| form));
                }
            }
            word.forms.truncate(MAX_FORMS);
            rest = after;
        }
        word.append(rest);
        word
    }

    /// The form that is written first.
    pub fn first_form(&self) -> &str {
        &self.forms[0]
    }

    /// Adds `text` to each form.
    fn append(&mut self, text: &str) {
        for form in self.forms.iter_mut() {
            form.push_str(text);
        }
    }

    /// Takes in the word that follows its slash, if that is an ending or the rest of a rate.
    pub fn take_in(&mut self, next: &str) -> bool {
        let end = next.find(|c: char| !c.is_alphabetic() && !"-–‑~".contains(c));
        let (ending, rest) = next.split_at(end.unwrap_or(next.len()));
        if let Some((form, kind)) = endings::attach(&self.forms[0], ending) {
            self.forms.push(form);
            let forms = self
                .forms
                .iter()
                .flat_map(|form| Self::new(&format!("{form}{rest}")).forms);
            self.forms = forms.take(MAX_FORMS).collect();
            self.kind = Some(kind);
        } else if is_rate(&self.forms[0], next) {
            self.append(&format!("/{next}"));
        } else {
            return false;
        }
        true
    }

    /// Offers `other` in its place. In `le/l'ami` that has the noun, and a bare article is no answer.
    pub fn offer(&mut self, other: &Self) {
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
        let agreeing = match &*article.to_lowercase() {
            "el" | "le" | "il" => "la",
            "un" if feminine.ends_with('a') => "una",
            "un" => "une",
            "der" => "die",
            "ein" => "eine",
            _ => return,
        };
        self.forms.push(agreeing.into());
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
    let is_unit = |word: &&str| is_listed(UNITS, word);
    (before.ends_with(is_digit) && after.starts_with(is_digit))
        || words.iter().any(is_consonant)
        || words.iter().all(is_unit)
}
