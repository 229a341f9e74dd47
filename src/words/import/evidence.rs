//! Which separator a file uses, judged from all its lines together.

use super::separator::{ALL, Separator, Usage, filled};

/// How a file's lines use one separator.
pub struct Evidence {
    pub separator: &'static Separator,
    /// Lines that it divides, or starts with an empty cell.
    pub lines: usize,
    /// Lines in which it cannot be punctuation.
    pub certain: usize,
}

impl Evidence {
    /// The evidence for each separator that divides any of `lines`.
    pub fn gather(lines: &[&str]) -> Vec<Self> {
        ALL.into_iter()
            .filter_map(|separator| Self::weigh(separator, lines))
            .collect()
    }

    /// The evidence for `separator`, if it divides any of `lines`.
    fn weigh(separator: &'static Separator, lines: &[&str]) -> Option<Self> {
        let (mut divided, mut certain, mut empty_first, mut empty_last) = (0, 0, 0, 0);
        for cells in lines
            .iter()
            .filter(|l| separator.occurs_in(l))
            .map(|l| separator.split(l))
        {
            if filled(&cells).count() > 1 {
                divided += 1;
                certain += usize::from(separator.is_certain_in(&cells));
            } else if cells.len() > 1 {
                *(if cells[0].trim().is_empty() {
                    &mut empty_first
                } else {
                    &mut empty_last
                }) += 1;
            }
        }
        // A spreadsheet writes the separator even for an empty cell.
        let empty_cells = if certain > 0 {
            empty_first + empty_last
        } else {
            0
        };
        let lines = divided + empty_first.max(empty_cells);
        (divided > 0).then_some(Self {
            separator,
            lines,
            certain: certain + empty_cells,
        })
    }

    /// The separator of a file of `total` lines. A few lines with punctuation do not make one,
    /// but fewer are needed if the host has said that files have columns.
    pub fn verdict<'a>(
        all: impl IntoIterator<Item = &'a Self>,
        total: usize,
        columns_expected: bool,
    ) -> Option<&'a Self> {
        let convincing = all.into_iter().filter(|evidence| {
            evidence.separator.usage == Usage::ColumnsOnly
                || evidence.certain * 4 >= total
                || evidence.lines * 2 > total
                || (columns_expected && evidence.lines * 4 >= total)
        });
        convincing.min_by_key(|evidence| {
            let trust = if evidence.separator.usage == Usage::ColumnsOnly {
                2
            } else {
                1
            };
            std::cmp::Reverse((evidence.lines * trust, evidence.certain))
        })
    }
}
