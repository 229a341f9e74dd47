//! Whether a word of a clue is a form of the word that is asked for. There is no dictionary, so this
//! goes by endings, and knows no irregular forms.

use unicode_normalization::UnicodeNormalization;

use crate::game::spelling::{is_listed, small_words};
use crate::words::{self, Accents};

/// How many letters of a word stay before its blank, and after it.
pub type Margins = (usize, usize);

/// How like the key a word is, the most alike first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    Sure(Margins),
    /// It has the key's stem, and may be another word or a translation.
    Likely(Margins),
    /// It has the key's letters or most of them, perhaps by chance, as `train` has `rain`.
    Possible,
}

/// What an English word loses at its end, and the endings that it then takes.
const ENGLISH: [(&str, &str); 8] = [
    ("", "s es ing ed er est ly ings ers ful ness ren"),
    ("e", "ing ed er est en ings ers"),
    ("y", "ies ied ier iest ily iness"),
    ("ie", "ying"),
    ("le", "ly"),
    ("f", "ves"),
    ("fe", "ves"),
    ("an", "en"),
];
/// Likewise for the other languages of the Latin alphabet, where any ending may follow any loss.
const LOSSES: &str = " e o a er ir re ar en n oir are ere ire al eau eux eur if um us \
    arse erse irse arsi ersi irsi z ao m y ac ic ec mek mak";
const ENDINGS: &str = "e s x es a o i as os n en em er ern t et st est te ten tet ne le se nes les ses nen \
    ons eons ez ent ais ait aient eais eait ee ees is it ie ies ant era erai issons issez issent u ue us ues \
    aux elle euse euses ive ives rice amos emos imos an eis ado ada ido ida ando iendo aba ia aron io \
    iamo ate ete ite ano ono ato ata uto ito am ou ar or na arna lar ler da de je jes \
    ces oes aes ns y asz amy uje iyor iyorum uyor uyorum yor yorum di du";
/// A key of this many letters is seldom inside another word by chance.
const LONG_KEY: usize = 5;

/// How like `key` the `word` of a clue is, if at all. The clue may be known to be in English.
pub fn likeness(word: &str, key: &str, is_english: bool) -> Option<Likeness> {
    let small = word.to_lowercase();
    if small == key.to_lowercase() {
        return Some(Likeness::Sure((0, 0)));
    } else if small.chars().count() < 3 || small_words::includes(&small) {
        // French `a` is not `à`, and `the` is no form of `thé`.
        return None;
    }
    let word = plain(word);
    let key = plain(key);
    let length = key.chars().count();
    // Nearly every word is passed over here, before any table is looked at.
    let has_start = word.contains(&key[..key.floor_char_boundary(2)]) || key.ends_with("ie");
    if word == key {
        return Some(Likeness::Sure((0, 0)));
    } else if !has_start {
        return None;
    } else if length < 4 && small_words::includes(&key) {
        // `son` and `die` are English words too, and `they` is no form of `the`.
        return (length == 3 && matches!(word.strip_prefix(&key), Some("s" | "d")))
            .then_some(Likeness::Sure((0, 1)));
    }
    let inflected = if key.is_ascii() {
        in_english(&word, &key).or_else(|| in_latin_script(&word, &key).filter(|_| !is_english))
    } else {
        in_other_scripts(&word, &key)
    };
    let shared = word
        .chars()
        .zip(key.chars())
        .take_while(|(letter, other)| letter == other)
        .count();
    let has_stem =
        !is_english && shared >= length.saturating_sub(3).max(3) && shared.max(length) > 3;
    inflected
        .or_else(|| within(&word, &key))
        .or(has_stem.then_some(Likeness::Possible))
}

/// The likeness of `word` to `key` if it has all of that in it.
fn within(word: &str, key: &str) -> Option<Likeness> {
    let (before, after) = word.split_once(key)?;
    match count(key) {
        LONG_KEY.. => Some(Likeness::Sure((count(before), count(after)))),
        4 => Some(Likeness::Possible),
        3 if before.is_empty() => Some(Likeness::Possible),
        _ => None,
    }
}

/// The likeness of `word` to `key` if either is an English inflection of the other.
fn in_english(word: &str, key: &str) -> Option<Likeness> {
    if let Some(ending) = english_ending(word, key) {
        return Some(Likeness::Sure((0, ending.len())));
    }
    let ending = english_ending(key, word).filter(|_| word.len() > 2)?;
    (ending.ends_with(['s', 'd']) || ending == "ing").then_some(Likeness::Likely((0, 0)))
}

/// The ending that makes `word` of `base`, if one does.
fn english_ending<'a>(word: &'a str, base: &str) -> Option<&'a str> {
    let is_vowel = |c: char| "aeiou".contains(c);
    let last = base.chars().last()?;
    let doubled = word
        .strip_prefix(base)
        .and_then(|rest| rest.strip_prefix(last));
    if let Some(ending @ ("ing" | "ed" | "er" | "ers" | "est")) = doubled.filter(|_| base.len() > 2)
    {
        return Some(ending);
    }
    // `hated` and `cares` are not forms of `hat` and `car`, nor `been` of `bee`.
    let is_short = base.len() < 4
        && !is_vowel(last)
        && !"wxy".contains(last)
        && base.chars().nth_back(1).is_some_and(is_vowel);
    let may_take = |loss: &str, ending: &str| match (loss, ending) {
        ("", "es") => "sxzho".contains(last),
        ("", _) if base.len() < 3 => ending == "ing",
        ("", _) => !(is_short && ending.starts_with(is_vowel)),
        ("e", _) => base.len() > 3 || (base.len() == 3 && !base.ends_with("ee")),
        _ => true,
    };
    ENGLISH.iter().find_map(|&(loss, endings)| {
        let ending = word.strip_prefix(base.strip_suffix(loss)?)?;
        (is_listed(endings, ending) && may_take(loss, ending)).then_some(ending)
    })
}

/// The likeness of `word` to `key` by the endings of French, Spanish, German and their neighbours.
fn in_latin_script(word: &str, key: &str) -> Option<Likeness> {
    let alike = LOSSES.split(' ').filter_map(|loss| {
        let stem = key
            .strip_suffix(loss)
            .filter(|stem| stem.len() > 2 || loss == "z")?;
        let (before, rest) = word.split_once(stem)?;
        let is_ending = is_listed(ENDINGS, rest) || (rest.is_empty() && stem.len() > 3);
        match (before, loss) {
            _ if !is_ending => None,
            ("", "") => Some(Likeness::Sure((0, rest.len()))),
            ("" | "ge", _) => Some(Likeness::Likely((before.len(), rest.len()))),
            _ => None,
        }
    });
    alike.min()
}

/// The likeness of `word` to `key` in another alphabet: the same stem, a short ending, and in Arabic
/// or Hebrew a short word joined on in front.
fn in_other_scripts(word: &str, key: &str) -> Option<Likeness> {
    const LOST: &str = "аеиоуыьэюяαεηιουωσةهהाीे";
    const JOINED: &str = "الوبفكسيتنהובלמכש";
    let stem = key
        .strip_suffix("ться")
        .or(key.strip_suffix("ть"))
        .unwrap_or(key);
    let stem =
        Some(stem.trim_end_matches(|c| LOST.contains(c))).filter(|stem| stem.chars().count() > 2);
    let (before, after) = word.split_once(stem.unwrap_or(key))?;
    let kept = (count(before), count(after));
    let is_form = count(key) > 2
        && kept.0 <= 3
        && kept.1 <= 4.min(count(key))
        && before.chars().all(|c| JOINED.contains(c));
    is_form.then(|| {
        if word.contains(key) {
            Likeness::Sure(kept)
        } else {
            Likeness::Likely(kept)
        }
    })
}

/// `word` in lower case, with no accents or vowel points, and no final forms.
fn plain(word: &str) -> String {
    if word.is_ascii() {
        return word.to_ascii_lowercase();
    }
    let is_accent = |c: &char| matches!(c, '\u{300}'..='\u{36f}' | '\u{591}'..='\u{5c7}' | '\u{64b}'..='\u{655}');
    let small = words::spelled_out(&word.to_lowercase(), &Accents::Ignored);
    let letters = small.nfd().filter(|c| !is_accent(c));
    letters
        .map(|c| match c {
            'ς' => 'σ',
            _ => words::medial_form(c),
        })
        .collect()
}

/// The number of letters in `text`.
fn count(text: &str) -> usize {
    words::glyphs(text).count()
}
