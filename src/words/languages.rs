//! Each language's whole alphabet, from CLDR, for scripts that can be spelled out and are not Latin.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use icu_collator::Collator;
use icu_locale::Locale;
use icu_locale::exemplar_chars::ExemplarCharacters;
use unicode_normalization::UnicodeNormalization;
use unicode_script::Script;

use super::Accents;
use super::letter::{fold, script_of};

/// Among languages that fit a list equally well, the earlier is taken.
const LANGUAGES: &str =
    "ru uk sr be mk kk ky tg tt ba cv mn uz-Cyrl ar fa ur ps sd ug ckb ks el he yi hy ka";

static ALPHABETS: LazyLock<Vec<Language>> =
    LazyLock::new(|| LANGUAGES.split(' ').filter_map(Language::load).collect());

/// One language's letters.
pub struct Language {
    script: Script,
    /// Each letter folded, and as the language spells it, in the language's order.
    pub letters: Vec<(String, String)>,
}

impl Language {
    /// The languages that are written in `script`.
    pub fn all_in(script: Script) -> impl Iterator<Item = &'static Self> {
        ALPHABETS
            .iter()
            .filter(move |language| language.script == script)
    }

    /// The language with this `tag`, if CLDR has its letters.
    fn load(tag: &str) -> Option<Self> {
        let locale: Locale = tag.parse().ok()?;
        let exemplars = ExemplarCharacters::try_new_main(&(&locale).into()).ok()?;
        let mut spellings: Vec<_> = exemplars
            .code_points()
            .iter_chars()
            .map(String::from)
            .collect();
        // Of the spellings that are one guess, the plainest stands for them.
        spellings.sort_by_key(|spelling| {
            (
                spelling.nfkd().count(),
                fold(spelling, &Accents::Ignored).as_ref() != Some(spelling),
                std::cmp::Reverse(spelling.clone()),
            )
        });
        let by_guess: BTreeMap<_, _> = spellings
            .into_iter()
            .rev()
            .filter_map(|spelling| Some((fold(&spelling, &Accents::Ignored)?, spelling)))
            .collect();
        let script = script_of(by_guess.keys().nth(by_guess.len() / 2)?);
        let is_letter = |(folded, _): &(String, String)| {
            script_of(folded) == script
                && !folded.starts_with(unicode_normalization::char::is_combining_mark)
        };
        let mut letters: Vec<_> = by_guess.into_iter().filter(is_letter).collect();
        let collator = Collator::try_new((&locale).into(), Default::default()).ok()?;
        letters.sort_by(|a, b| collator.compare(&a.1, &b.1));
        Some(Self { script, letters })
    }
}
