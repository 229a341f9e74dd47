//! What teachers call weeks, terms and groups, in the page's languages. Case and accents do not count.

use std::collections::{BTreeMap, BTreeSet};

use crate::school::cells::bare;
use crate::words::import::names::has_title_word;

const WEEK: &str = "week weeks wk w semana sem semaine woche kw الأسبوع أسبوع";
/// Before a number, these head a week's list too.
const LIST: &str = "list liste lista unit lesson leçon lektion unidad قائمة";
/// These follow a word for a week that goes by its date.
const BEGINNING: &str = "beginning commencing starting of du del vom";
const NUMBERS: &str = "one two three four five six seven eight nine ten eleven twelve";
const ORDINALS: &str = "الأول الثاني الثالث الرابع الخامس السادس السابع الثامن التاسع العاشر الحادي";
/// A line with a capital and one of these is about the week, and is none of its words.
const REMINDERS: &str = "test half holiday holidays break vacances vacaciones ferien عطلة";
const EVERYONE: &str = "everyone everybody all wholeclass todos tous alle الجميع";
const TERM: &str =
    "term autumn fall winter spring summer semester quarter trimestre période halbjahr الفصل";
const GROUP: &str = "group groups grupo groupe gruppe المجموعة مجموعة";
/// Groups are often called by these, which can also be words to spell.
const USUAL_GROUPS: &str = "red blue green yellow orange purple pink gold silver bronze higher middle lower high low \
    top bottom core support extension challenge easy medium hard ha ma la a b c d rojo azul verde amarillo rouge \
    bleu vert jaune rot blau grün gelb";
/// No plan has more headings of weeks.
const MAX_HEADINGS: usize = 500;
/// What sets the parts of a heading off from each other.
const SIGNS: [char; 12] = [' ', ':', '-', '–', '—', ',', ';', '.', '#', '*', '[', ']'];

/// A heading that names a week.
pub struct WeekLabel<'a> {
    pub before: &'a str,
    /// Such as "Week 3".
    pub name: &'a str,
    pub number: Option<u32>,
    pub after: &'a str,
}

/// Whether `word` is in `list`.
fn is_in(list: &str, word: &str) -> bool {
    place_in(list, word).is_some()
}

/// The place of `word` in `list`, from 0.
fn place_in(list: &str, word: &str) -> Option<usize> {
    let word = bare(word);
    list.split(' ').position(|listed| {
        if listed.is_ascii() {
            listed == word
        } else {
            bare(listed) == word
        }
    })
}

/// `text` without the signs around it.
pub fn trimmed(text: &str) -> &str {
    text.trim_matches(SIGNS)
}

/// How many words `text` has.
pub fn length(text: &str) -> usize {
    text.split_whitespace().count()
}

/// Whether `text` could be a heading: it is short, and does not start with a small letter.
pub fn is_like_heading(text: &str) -> bool {
    (1..=3).contains(&length(text)) && !trimmed(text).starts_with(char::is_lowercase)
}

/// The runs of letters and of digits in `text`, with where each starts.
fn runs(text: &str) -> Vec<(usize, &str)> {
    let characters = Vec::from_iter(text.char_indices());
    let kind = |c: char| (c.is_alphabetic(), c.is_numeric());
    let runs = characters.chunk_by(|(_, a), (_, b)| kind(*a) == kind(*b));
    let runs = runs.filter(|run| run[0].1.is_alphanumeric()).map(|run| {
        let start = run[0].0;
        let length: usize = run.iter().map(|(_, c)| c.len_utf8()).sum();
        (start, &text[start..start + length])
    });
    runs.collect()
}

/// The number that `word` is, in digits, in English or in Arabic. A date is none.
pub fn number(word: &str) -> Option<u32> {
    if trimmed(word).chars().all(char::is_numeric) {
        return bare(word).parse().ok();
    }
    let place = place_in(NUMBERS, word).or_else(|| place_in(ORDINALS, word))?;
    Some(place as u32 + 1)
}

/// The week that `text` names near its start, if any.
pub fn week(text: &str) -> Option<WeekLabel<'_>> {
    let runs = runs(&text[..text.floor_char_boundary(100)]);
    runs.windows(2)
        .take(6)
        .enumerate()
        .find_map(|(index, pair)| {
            let [(start, first), (second_start, second)] = [pair[0], pair[1]];
            let mut end = second_start + second.len();
            let gap = &text[start + first.len()..second_start];
            let is_week = is_in(WEEK, first);
            let found = if (is_week || is_in(LIST, first))
                && gap.trim_matches([' ', '.', '#', '_']).is_empty()
            {
                number(second)
            } else if index == 0
                && is_in(WEEK, second)
                && gap == ". "
                && !text[end..].contains(char::is_alphanumeric)
            {
                // German puts the number first, which a numbered list does too.
                number(first).filter(|_| second.starts_with(char::is_uppercase))
            } else {
                None
            };
            let is_dated = is_week
                && (gap == " " && is_in(BEGINNING, second) || gap == "/")
                && text.contains(char::is_numeric);
            if found.is_none() {
                is_dated.then_some(())?;
                end = text
                    .find(':')
                    .filter(|&colon| colon > end)
                    .unwrap_or(text.len());
            }
            let before = trimmed(&text[..start]);
            let is_heading = before.is_empty()
                || is_term(before)
                || has_title_word(before)
                || is_like_heading(before);
            // A word's sentence may speak of a week.
            let is_sentence = !before.is_empty() && text.ends_with(['.', '?', '!']);
            (is_heading && !is_sentence).then(|| WeekLabel {
                before,
                name: &text[start..end],
                number: found,
                after: subtitle(&text[end..]),
            })
        })
}

/// What follows a week's name in `rest`, without the signs around it. An ending such as "-ing" keeps its own.
fn subtitle(rest: &str) -> &str {
    let start = rest.len() - rest.trim_start_matches(SIGNS).len();
    let start = start - usize::from(rest[..start].ends_with(" -"));
    rest[start..].trim_end_matches(SIGNS)
}

/// The names beside weeks in `headings` that must be groups': each has several weeks, and shares them.
pub fn groups_beside_weeks<'a>(headings: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut weeks = BTreeMap::<_, BTreeSet<_>>::new();
    for label in headings.filter_map(week).take(MAX_HEADINGS) {
        for name in [label.before, label.after]
            .into_iter()
            .filter(|heading| is_like_heading(heading) && !is_term(heading))
        {
            weeks.entry(name).or_default().insert(label.number);
        }
    }
    let is_group = |name: &&str| {
        weeks.iter().any(|(other, other_weeks)| {
            other != name && other_weeks.intersection(&weeks[name]).count() > 1
        })
    };
    weeks.keys().copied().filter(is_group).collect()
}

/// Whether `text` names a term.
pub fn is_term(text: &str) -> bool {
    let has_word = || runs(text).iter().any(|(_, word)| is_in(TERM, word));
    length(text) <= 5 && !trimmed(text).starts_with(char::is_lowercase) && has_word()
}

/// Whether `text` tells of a test or a holiday.
pub fn is_reminder(text: &str) -> bool {
    let has_word = || runs(text).iter().any(|(_, word)| is_in(REMINDERS, word));
    length(text) > 1 && !text.starts_with(char::is_lowercase) && has_word()
}

/// Whether `name` stands for all the groups.
pub fn is_everyone(name: &str) -> bool {
    is_in(EVERYONE, name)
}

/// Whether `text` heads a list by its date, as "Spellings for 8 January" does.
pub fn is_dated_title(text: &str) -> bool {
    length(text) > 2 && has_title_word(text) && text.contains(char::is_numeric)
}

/// Whether `cell` heads a column of weeks.
pub fn heads_weeks(cell: &str) -> bool {
    let runs = runs(cell);
    let has_number = runs.iter().any(|(_, word)| number(word).is_some());
    (1..=3).contains(&runs.len()) && !has_number && is_in(WEEK, runs[0].1)
}

/// Whether `cell` heads a column of terms.
pub fn heads_terms(cell: &str) -> bool {
    is_in("term halfterm trimestre période halbjahr الفصل", cell)
}

/// Whether `cell` heads a column of groups.
pub fn heads_groups(cell: &str) -> bool {
    is_in(GROUP, cell) || is_in("set level spellinggroup", cell)
}

/// What two ways of writing a group's `name` have in common, such as "Red group" and "red".
pub fn group_key(name: &str) -> String {
    let words = runs(name).into_iter().map(|(_, word)| word);
    let key: String = words
        .filter(|word| !is_in(GROUP, word))
        .map(str::to_lowercase)
        .collect();
    if key.is_empty() {
        name.to_lowercase()
    } else {
        key
    }
}

/// Whether `text` can only be a group's name.
pub fn is_surely_group(text: &str) -> bool {
    let has_word = || runs(text).iter().any(|(_, word)| is_in(GROUP, word));
    is_like_heading(text) && has_word() && !heads_groups(text) && !text.contains(" - ")
}

/// Whether `text` is likely to be a group's name, in a class that has groups with these `names`.
pub fn is_likely_group(text: &str, names: &[&str]) -> bool {
    let is_known = || {
        let key = group_key(text);
        is_in(USUAL_GROUPS, &key) || names.iter().any(|name| group_key(name) == key)
    };
    is_like_heading(text) && (is_surely_group(text) || is_known())
}
