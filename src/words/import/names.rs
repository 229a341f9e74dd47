//! The words that people head their columns with.

use crate::text;

/// Names for one kind of column, the better first. Plurals count too.
pub struct Names(&'static str);

pub const PUZZLE: Names = Names(
    "puzzle answer word phrase term solution vocabulary \
     mot réponse palabra respuesta palavra parola wort wörter begriff antwort woord слово",
);
pub const CLUE: Names = Names(
    "clue hint definition meaning description question translation category topic theme \
     indice définition traduction catégorie pista definición significado traducción categoría \
     dica definição tradução categoria indizio definizione significato traduzione \
     hinweis bedeutung übersetzung kategorie betekenis vertaling \
     подсказка значение перевод категория",
);
/// Columns that hold neither puzzles nor clues.
pub const OTHER: Names =
    Names("# no number id level difficulty grade week unit lesson note example point length date");
/// The names that are rarely anything else at the top of a file.
pub const USUAL: Names = Names("puzzle answer word term clue hint definition category");
/// Headings of a vocabulary table that do not say which column is the puzzle.
pub const SIDES: Names = Names(
    "front back english french german spanish italian portuguese dutch russian polish greek latin \
     chinese japanese arabic welsh deutsch englisch französisch français anglais español inglés \
     italiano inglese português inglês русский английский",
);

impl Names {
    /// Whether `cell` is one of these names.
    pub fn include(&self, cell: &str) -> bool {
        self.rank(cell).is_some()
    }

    /// The place in `cells` of the best of these names.
    pub fn column_in(&self, cells: &[String]) -> Option<usize> {
        let ranked = cells
            .iter()
            .zip(0..)
            .filter_map(|(cell, at)| Some((self.rank(cell)?, at)));
        ranked.min().map(|(_, at)| at)
    }

    /// The place of `cell` among these names.
    fn rank(&self, cell: &str) -> Option<usize> {
        let name = plain(cell);
        self.0
            .split(' ')
            .position(|known| known.trim_end_matches('s') == name)
    }
}

/// Whether `cell` would be a natural heading for a list of one column.
pub fn heads_a_list(cell: &str) -> bool {
    USUAL.include(cell) || plain(cell) == "phrase"
}

/// A name bare, in lower case and singular: "word" for "**WORDS:**" or "Spelling word (s)".
pub fn plain(cell: &str) -> String {
    let first = cell.split(['/', '(']).next().unwrap_or_default();
    let name = text::tidy(first)
        .trim_matches([' ', '*', ':', '.', '"'])
        .to_lowercase();
    let name = ["spelling ", "vocabulary ", "vocab ", "secret ", "hidden "]
        .iter()
        .find_map(|kind| name.strip_prefix(kind))
        .unwrap_or(&name);
    match name.strip_suffix("ies") {
        Some(stem) => format!("{stem}y"),
        None => name.strip_suffix('s').unwrap_or(name).into(),
    }
}
