//! Each language's whole alphabet, for scripts that can be spelled out and are not Latin.
//!
//! The letters are the main exemplar characters of Unicode's CLDR (© Unicode, Inc., under the Unicode
//! License v3), in each language's own order. Of those that are one guess, the plainest stands for all.

use std::sync::LazyLock;

use unicode_script::Script;

use super::Accents;
use super::accents::fold;
use super::glyph::script_of;

/// Each language's tag and letters. Among those that fit a list equally well, the earlier is taken.
const LETTERS: [(&str, &str); 25] = [
    ("ru", "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"),
    ("uk", "абвгґдеєжзиіїйклмнопрстуфхцчшщьюя"),
    ("sr", "абвгдђежзијклљмнњопрстћуфхцчџш"),
    ("be", "абвгдеёжзійклмнопрстуўфхцчшыьэюя"),
    ("mk", "абвгдѓежзѕијклљмнњопрстќуфхцчџш"),
    ("kk", "аәбвгғдеёжзийкқлмнңоөпрстуұүфхһцчшщъыіьэюя"),
    ("ky", "абгдеёжзийклмнңоөпрстуүхчшъыэюя"),
    ("tg", "абвгғдеёжзиӣйкқлмнопрстуӯфхҳчҷшъэюя"),
    ("tt", "аәбвгдеёжҗзийклмнңоөпрстуүфхһцчшщъыьэюя"),
    ("ba", "аәбвгғдҙеёжзийкҡлмнңоөпрсҫтуүфхһцчшщъыьэюя"),
    ("cv", "аӑбвгдеӗёжзийклмнопрсҫтуӳфхцчшщъыьэюя"),
    ("mn", "абвгдеёжзийклмноөпрстуүфхцчшщъыьэюя"),
    ("uz-Cyrl", "абвгғдеёжзийкқлмнопрстуўфхҳчшъэюя"),
    ("ar", "ءابةتثجحخدذرزسشصضطظعغفقكلمنهوي"),
    ("fa", "اءبپتثجچحخدذرزژسشصضطظعغفقکگلمنوهةی"),
    ("ur", "ابپتٹثجچحخدڈذرڑزژسشصضطظعغفقکگلمنوہھءیے"),
    ("ps", "اءبپتټثجځچڅحخدډذرړزژږسشښصضطظعغفقکګگلمنڼهةويېۍ"),
    ("sd", "ءابٻپڀتثٺٽٿجڃڄچڇحخدذڊڌڍڏرزڙسشصضطظعغفڦقکڪگڱڳلمنڻهھوي"),
    ("ug", "اەبپتجچخدرزژسشغفقكگڭلمنھوۇۆۈۋېي"),
    ("ckb", "ابپتجچحخدرزڕژسشعغفڤقکگلڵمنهەوۆیێ"),
    ("ks", "ءٲابپتثٹجچحخدذڈرزڑژسشصضطظعغفقکگلمنںھہوۄۆیؠے"),
    ("el", "αβγδεζηθικλμνξοπρστυφχψω"),
    ("he", "אבגדהוזחטיכלמנסעפצקרשת"),
    ("hy", "աբգդեզէըթժիլխծկհձղճմյնշոչպջռսվտրցւփքօֆ"),
    ("ka", "აბგდევზთიკლმნოპჟრსტუფქღყშჩცძწჭხჯჰ"),
];

static LANGUAGES: LazyLock<[Language; LETTERS.len()]> =
    LazyLock::new(|| LETTERS.map(|(_, letters)| Language::of(letters)));

/// One language's letters.
pub struct Language {
    script: Script,
    /// Each letter folded, and as the language spells it, in the language's order.
    pub letters: Vec<(String, String)>,
}

impl Language {
    /// The languages that are written in `script`.
    pub fn all_in(script: Script) -> impl Iterator<Item = &'static Self> {
        LANGUAGES
            .iter()
            .filter(move |language| language.script == script)
    }

    /// The language whose letters, end to end, are `spelling`.
    fn of(spelling: &str) -> Self {
        let with_folded = |letter: String| Some((fold(&letter, &Accents::Ignored)?, letter));
        Self {
            script: script_of(spelling),
            letters: spelling
                .chars()
                .map(String::from)
                .filter_map(with_folded)
                .collect(),
        }
    }
}
