//! What a list says about a word, and nobody is expected to type: its gender, its plural, its
//! pronunciation, or a star beside it.

use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

use super::brackets::{self, CLOSING, OPENING};
use super::endings::{self, Kind};
use crate::game::spelling::is_listed;
use crate::game::spelling::small_words::{self, DETERMINERS};

/// Dictionaries' labels, which count as notes after a word even with no brackets.
const LABELS: &str = "m f n v nt pl Pl sg Sg mf m/f nm nf n.m n.f mpl fpl m.pl f.pl adj adv vb vt prep conj \
    BrE AmE м ж м.р ж.р ср.р";
/// What a verb takes, as that is written after a plus sign.
const COMPLEMENTS: &str = "akk acc dat gen a d g inf infinitive infinitif subj -ing ing";
/// The plurals of German nouns, as they are written after a comma.
const PLURALS: &str = "e en er es n nen s se";
/// The first parts of German verbs that come apart.
const PREFIXES: &str =
    "ab an auf aus bei ein fern fest her hin los mit nach statt teil um vor weg zu zurück zusammen";

/// `text` without its notes. One that gives a second form, as in `heureux, -euse`, is put after a slash.
pub fn without_notes(text: &str) -> String {
    let text = without_pronunciation(without_complement(text.trim_matches(is_decoration)));
    let text = text.replace(",-", ", -");
    let words = brackets::words(&text);
    if let Some(noun) = with_article_in_front(&words) {
        return noun;
    }
    let is_label = |word: &&str| word.starts_with(OPENING) || is_among(LABELS, word);
    let last_word = words.iter().rposition(|word| !is_label(word)).unwrap_or(0);
    let mut kept: Vec<String> = Vec::new();
    for (at, word) in words.iter().enumerate() {
        let Some(last) = kept
            .last_mut()
            .filter(|last| is_note(word, last, at >= last_word))
        else {
            kept.push(without_notes_in(word));
            continue;
        };
        last.truncate(last.trim_end_matches(',').len());
        if let Some(ending) = second_form(last, word) {
            *last = format!("{last}/-{}", ending.trim_start_matches('-'));
        }
        if word.ends_with(',') {
            last.push(',');
        }
    }
    kept.join(" ")
}

/// Whether `text` starts as a dictionary's ending does: `-e`, or `¨-er` for an umlaut too.
pub fn is_marked_ending(text: &str) -> bool {
    let is_umlaut = text.starts_with("\"-") || ["Ä-", "Ö-", "Ü-"].contains(&text);
    let has_mark = text.starts_with(['-', '–', '‑', '¨', '⸚', '~', '=']);
    (is_umlaut || has_mark) && !text.contains(char::is_numeric)
}

/// Whether `word`, which may have only labels after it, is a note on the word `before` it.
fn is_note(word: &str, before: &str, is_last: bool) -> bool {
    let follows_comma = before.ends_with(',');
    let before = before.trim_end_matches(',');
    let word = word.trim_end_matches(',');
    if let Some(("", inside, "")) = brackets::around(word) {
        let is_round = word.starts_with(['(', '（']);
        return !is_round || is_marked_ending(inside) || second_form(before, inside).is_some();
    }
    let is_after_word = before.ends_with(|c: char| c.is_alphabetic() || CLOSING.contains(&c));
    let is_marked = is_marked_ending(word)
        || is_among(LABELS, word)
        || (word.starts_with('<') && word.ends_with('>'));
    let is_bare_ending = is_plural(before, word) || second_form(before, word).is_some();
    is_after_word
        && ((is_marked && (follows_comma || is_last))
            || (is_bare_ending && follows_comma && is_last))
}

/// The ending in `note`, if it gives the feminine of `word` and so a second right spelling.
fn second_form<'a>(word: &str, note: &'a str) -> Option<&'a str> {
    let ending = note.trim_matches(|c| c == ',' || OPENING.contains(&c) || CLOSING.contains(&c));
    let first_form = word.split("/-").next()?;
    let (_, kind) = endings::attach(first_form, ending)?;
    // With no hyphen, these are more often words: `give (in)`, `laver (se)`, `ir (a)`.
    let may_be_word =
        is_among("in se le te ne as es", ending) || (ending == "a" && !word.ends_with('o'));
    (kind == Kind::Feminine && !is_plural(word, ending) && !may_be_word).then_some(ending)
}

/// Whether `ending` is the plural of `word`, as a German noun.
fn is_plural(word: &str, ending: &str) -> bool {
    word.starts_with(char::is_uppercase) && is_among(PLURALS, ending.trim_start_matches('-'))
}

/// `(der) Hund`, if the `words` are a noun with its article behind it: `Hund, der`.
fn with_article_in_front(words: &[&str]) -> Option<String> {
    let [noun, article] = words else {
        return None;
    };
    let noun = noun
        .strip_suffix(',')
        .filter(|noun| !small_words::includes(&noun.to_lowercase()))?;
    DETERMINERS
        .include(article)
        .then(|| format!("({article}) {noun}"))
}

/// `word` without a note that is joined on, as in `maison[f]`, or the sign within `auf|stehen`. The
/// sign in `Lehrer*in` or `étudiant·e` becomes the slash that it stands for.
fn without_notes_in(word: &str) -> String {
    if let Some((before, _, "")) = brackets::around(word)
        && !before.is_empty()
        && !word.ends_with([')', '）'])
    {
        return before.into();
    }
    let Some((start, end)) = word.split_once(['/', '|', '*', ':', '_', '·', '.']) else {
        return word.into();
    };
    let is_verb = end.len() > 4 && end.ends_with('n') && end.chars().all(char::is_lowercase);
    if is_verb && is_among(PREFIXES, start) {
        format!("{start}{end}")
    } else if endings::attach(start, end).is_some() {
        format!("{start}/{end}")
    } else {
        word.into()
    }
}

/// `text` without what its verb takes, as in `warten auf + Akk.`
fn without_complement(text: &str) -> &str {
    match text.rsplit_once(" +") {
        Some((verb, taken)) if is_among(COMPLEMENTS, &taken.trim().to_lowercase()) => verb,
        _ => text,
    }
}

/// `text` without a pronunciation between slashes, as in `friend /frend/`.
fn without_pronunciation(text: &str) -> String {
    let Some((before, rest)) = text.split_once(" /") else {
        return text.into();
    };
    let is_tight = |inside: &str| !inside.is_empty() && inside.trim() == inside;
    match rest.split_once('/') {
        Some((inside, after)) if is_tight(inside) && !after.starts_with(char::is_alphabetic) => {
            format!("{before}{after}")
        }
        _ => text.into(),
    }
}

/// Whether `word`, without a stop or a comma after it, is in `list`.
fn is_among(list: &str, word: &str) -> bool {
    is_listed(list, word.trim_end_matches(['.', ',']))
}

/// Whether `c` is a space, a bullet, a star or a picture, which at either end of an entry only marks it.
fn is_decoration(c: char) -> bool {
    let is_picture = c.general_category() == GeneralCategory::OtherSymbol && c != '°';
    is_picture || c.is_whitespace() || "•·◦‣*†‡:,\u{fe0f}".contains(c)
}
