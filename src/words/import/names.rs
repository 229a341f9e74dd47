//! The words that people head their columns, lists and sections with.

use crate::text;
use crate::words::{Accents, spelled_out};

/// Names for one kind of column, the better first, and without Latin accents. Plurals count too.
pub struct Names(&'static str);

pub const PUZZLE: Names = Names(
    "puzzle answer word phrase term solution vocabulary \
     mot reponse palabra respuesta palavra parola wort worter woerter begriff antwort woord слово",
);
pub const CLUE: Names = Names(
    "clue hint definition meaning description question translation category topic theme \
     indice traduction categorie pista definicion significado traduccion categoria \
     dica definicao traducao indizio definizione significato traduzione \
     hinweis bedeutung ubersetzung uebersetzung kategorie betekenis vertaling \
     подсказка значение перевод категория",
);
/// Columns that have the word in a sentence, which is the clue if nothing else is.
pub const EXAMPLE: Names = Names(
    "sentence example context phrase exemple frase oracion ejemplo exemplo esempio \
     satz satze beispiel beispielsatz zin voorbeeld предложение пример",
);
/// Columns that hold neither puzzles nor clues.
pub const OTHER: Names =
    Names("# no number id level difficulty grade week unit lesson note example point length date");
/// The names that are rarely anything else at the top of a file.
pub const USUAL: Names = Names("puzzle answer word term clue hint definition category");
/// Headings of a vocabulary table that do not say which column is the puzzle.
const SIDES: Names = Names(
    "front back english french german spanish italian portuguese dutch russian polish greek latin \
     chinese japanese korean arabic hebrew hindi turkish ukrainian swedish vietnamese welsh \
     deutsch englisch franzosisch francais anglais espanol ingles \
     italiano inglese portugues русский английский",
);

/// Words that titles of word lists are made of, in a few languages.
const TITLE_WORDS: &str = "words list wordlist vocabulary vocab spelling spellings phrases puzzles \
    hangman week unit lesson chapter grade liste lista mots palabras palavras parole wörter \
    vokabeln vocabulaire vocabulario semaine semana woche слова";
/// What spreadsheets show for a formula that fails.
const ERROR_VALUES: &str = "#N/A #NV #REF! #BEZUG! #VALUE! #WERT! #VALEUR! #DIV/0! #NAME? #NOM? #NUM! #NULL! #SPILL! #CALC! #ERROR!";

impl Names {
    /// Whether `cell` is one of these names.
    pub fn include(&self, cell: &str) -> bool {
        self.rank(cell).is_some()
    }

    /// The index in `cells` of the best of these names.
    pub fn column_in(&self, cells: &[impl AsRef<str>]) -> Option<usize> {
        let ranked = cells
            .iter()
            .zip(0..)
            .filter_map(|(cell, at)| Some((self.rank(cell.as_ref())?, at)));
        ranked.min().map(|(_, at)| at)
    }

    /// The index of `cell` among these names.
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

/// The columns of the puzzle and the clue under `header`. If only one is named, the other is the only
/// column with an unknown name. An example is a better clue than that, unless it is a language.
pub fn columns_in(header: &[impl AsRef<str>]) -> Option<(usize, Option<usize>)> {
    let mut header: Vec<_> = header.iter().map(AsRef::as_ref).collect();
    // "Phrase" is an example beside "Mot", and otherwise the puzzle.
    let puzzles = header.iter().filter(|name| PUZZLE.include(name)).count();
    let example = EXAMPLE
        .column_in(&header)
        .filter(|&at| puzzles > 1 || !PUZZLE.include(header[at]));
    example.inspect(|&at| header[at] = "");
    let puzzle = PUZZLE.column_in(&header);
    let clue = CLUE.column_in(&header);
    let is_unknown = |name: &str| !(name.is_empty() || OTHER.include(name) || PUZZLE.include(name));
    let mut unknown = (0..header.len()).filter(|&at| Some(at) != clue && is_unknown(header[at]));
    let only_unknown = unknown.next().filter(|_| unknown.next().is_none());
    let other = only_unknown.filter(|&at| example.is_none() || is_side(header[at]));
    match (puzzle, clue) {
        (Some(puzzle), _) => Some((puzzle, clue.or(other).or(example))),
        (None, Some(_)) => Some((only_unknown.or(example)?, clue)),
        (None, None) => Some((other?, Some(example?))),
    }
}

/// Whether `cell` is a heading such as "Spanish", "English word" or "DE".
pub fn is_side(cell: &str) -> bool {
    let name = plain(cell);
    SIDES.include(name.strip_suffix(" word").unwrap_or(&name))
        || ["EN", "DE", "FR", "ES", "IT", "PT", "NL", "RU", "PL", "AR"].contains(&cell.trim())
}

/// The name in a row whose only filled cell says `CATEGORY: Name`.
pub fn category<'a>(filled: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let mut filled = filled.into_iter();
    let (label, name) = filled
        .next()
        .filter(|_| filled.next().is_none())?
        .split_once(':')?;
    label
        .trim()
        .eq_ignore_ascii_case("category")
        .then_some(name)
}

/// Whether an entry reads like the heading of a section: "Fruit:", "[Fruit]" or "Week 2".
pub fn is_like_heading(entry: &str) -> bool {
    let is_numbered =
        |(word, number): (&str, &str)| number.parse::<u8>().is_ok() && has_title_word(word);
    entry.ends_with(':')
        || (entry.starts_with('[') && entry.ends_with(']'))
        || entry.split_once(' ').is_some_and(is_numbered)
        || entry
            .split_once(": ")
            .is_some_and(|(label, _)| ["Topic", "Theme"].contains(&label))
}

/// Whether `text` has a word that titles are made of.
pub fn has_title_word(text: &str) -> bool {
    let is_title_word = |word: &str| TITLE_WORDS.split(' ').any(|known| known == word);
    text.to_lowercase()
        .split(|c: char| !c.is_alphabetic())
        .any(is_title_word)
}

/// Whether `cell` is what a spreadsheet shows for a formula that fails.
pub fn is_error_value(cell: &str) -> bool {
    cell.starts_with('#') && ERROR_VALUES.split(' ').any(|error| error == cell.trim())
}

/// Whether `cell` is what a spreadsheet shows for a tick box.
pub fn is_boolean(cell: &str) -> bool {
    ["TRUE", "FALSE"].contains(&cell)
}

/// Whether `text` could be a puzzle.
pub fn has_letters(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

/// A name tidied, in lower case, and without the signs around it. No name is very long.
pub fn bare(cell: &str) -> String {
    text::tidy(&cell[..cell.floor_char_boundary(200)])
        .trim_matches([' ', '*', ':', '.', '"'])
        .to_lowercase()
}

/// A name bare, singular and unaccented: "word" for "**WORDS:**" or "Spelling word (s)".
pub fn plain(cell: &str) -> String {
    let name = bare(cell.split(['/', '(']).next().unwrap_or_default());
    let name = spelled_out(&name, &Accents::Ignored);
    let kinds = "spelling vocabulary vocab secret hidden example sample";
    let name = match name.split_once(' ') {
        Some((kind, rest)) if kinds.split(' ').any(|known| known == kind) => rest,
        _ => &name,
    };
    match name.strip_suffix("ies") {
        Some(stem) => format!("{stem}y"),
        None => name.strip_suffix('s').unwrap_or(name).into(),
    }
}
