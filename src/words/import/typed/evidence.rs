//! Which separator a text uses, judged from all its lines together.

use std::cmp::Reverse;

use super::separator::{COMMA, Separator, USUAL, Usage};
use crate::words::import::names;

/// An item of a series has at most this many words. A longer one is part of a sentence.
const MAX_WORDS_IN_ITEM: usize = 3;

/// How a text's lines use one separator.
pub struct Evidence<'a> {
    pub separator: Separator<'a>,
    /// Lines that it divides, or starts with an empty cell.
    pub lines: usize,
    /// Lines in which it cannot be punctuation.
    pub certain: usize,
}

impl<'a> Evidence<'a> {
    /// The evidence for the `given` separator, or for each usual one, that divides any of `lines`.
    pub fn gather(lines: &[&str], given: Option<Separator<'a>>) -> Vec<Self> {
        Separator::candidates(given)
            .filter_map(|separator| Self::weigh(separator, lines))
            .collect()
    }

    /// The evidence for `separator`, if it divides any of `lines`.
    fn weigh(separator: Separator<'a>, lines: &[&str]) -> Option<Self> {
        let mut divided = 0;
        let mut certain = 0;
        let mut with_empty = 0;
        let mut empty_first = 0;
        for line in lines.iter().filter(|line| separator.occurs_in(line)) {
            if separator.divides(line) {
                divided += 1;
                certain += usize::from(separator.is_certain_in(line));
            } else {
                with_empty += 1;
                empty_first += usize::from(separator.filled(line).all(|only| only.column > 0));
            }
        }
        // A spreadsheet writes the separator even for an empty cell.
        let empty_cells = if certain > 0 { with_empty } else { 0 };
        (divided > 0).then_some(Self {
            separator,
            lines: divided + empty_first.max(empty_cells),
            certain: certain + empty_cells,
        })
    }

    /// The separator of a text of `total` lines. A few lines with punctuation do not make one, but
    /// fewer are needed if the host has said that files have columns.
    pub fn verdict<'e>(
        all: impl IntoIterator<Item = &'e Self>,
        total: usize,
        expects_columns: bool,
    ) -> Option<Separator<'a>>
    where
        'a: 'e,
    {
        let is_no_punctuation = |evidence: &Self| evidence.separator.usage == Usage::ColumnsOnly;
        let convincing = all.into_iter().filter(|evidence| {
            is_no_punctuation(evidence)
                || evidence.certain * 4 >= total
                || evidence.lines * 2 > total
                || (expects_columns && evidence.lines * 4 >= total)
        });
        let weight = |evidence: &&Self| {
            Reverse((
                evidence.lines << usize::from(is_no_punctuation(evidence)),
                evidence.certain,
            ))
        };
        convincing
            .min_by_key(weight)
            .map(|evidence| evidence.separator)
    }
}

/// If the `only` line of a text is a series of entries: the separator between them and, as Quizlet
/// writes them, any within each. Either may be the `given` one.
pub fn series_separator<'a>(
    only: &str,
    given: Option<Separator<'a>>,
    expects_columns: bool,
) -> Option<(Separator<'a>, Option<Separator<'a>>)> {
    let are_pairs = |&(between, within): &(Separator, Separator)| {
        let items = between.filled(only).count();
        let pairs = between
            .filled(only)
            .filter(|item| within.divides(&item.text))
            .count();
        // In a long line the last may have been cut off.
        between != within
            && between.usage != Usage::Label
            && items > 1
            && pairs + items / 20 >= items
            && (items > 2 || between.is_certain_in(only))
    };
    let mut pairings = USUAL
        .into_iter()
        .flat_map(|between| Separator::candidates(given).map(move |within| (between, within)));
    if let Some((between, within)) = pairings.find(are_pairs) {
        return Some((between, Some(within)));
    }
    let between = given.or_else(|| Separator::first_in(only))?;
    let are_short = between.filled(only).all(|item| is_short(&item.text));
    let is_spaced = !between.is_certain_in(only);
    let is_series = match between.filled(only).count() {
        ..2 => false,
        _ if expects_columns && given.is_some() => false,
        2 => between == COMMA && is_spaced && are_short && !expects_columns,
        3..6 => between.usage != Usage::Label && (are_short || !is_spaced),
        _ => between.usage != Usage::Label,
    };
    is_series.then_some((between, None))
}

/// The separator of `lines` that are each a series of entries, and not a row. It takes two of three
/// signs: headings among them, lengths that differ, and a space after each separator.
pub fn separator_of_many_series(lines: &[&str]) -> Option<Separator<'static>> {
    let mut rows = lines.to_vec();
    rows.retain(|line| !names::is_like_heading(line));
    let between =
        Separator::first_in(rows.first()?).filter(|separator| separator.usage == Usage::Series)?;
    let is_word = |text: &str| names::has_letters(text) && is_short(text);
    let are_words = rows
        .iter()
        .all(|row| between.filled(row).all(|item| is_word(&item.text)));
    let widths: Vec<_> = rows.iter().map(|row| between.filled(row).count()).collect();
    let are_wide = widths.iter().filter(|&&width| width > 2).count() * 2 > rows.len();
    let changes = widths.windows(2).filter(|pair| pair[0] != pair[1]).count();
    let are_spaced = !rows.iter().any(|row| between.is_certain_in(row));
    let signs = [
        rows.len() < lines.len(),
        changes * 2 >= rows.len(),
        are_spaced,
    ];
    (are_words && are_wide && signs.iter().filter(|&&sign| sign).count() > 1).then_some(between)
}

/// Whether `text` is short enough for an item of a series.
fn is_short(text: &str) -> bool {
    text.split_whitespace().count() <= MAX_WORDS_IN_ITEM
}
