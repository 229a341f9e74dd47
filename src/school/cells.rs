//! Typed text as rows of cells, for the readers of rosters and of plans.

use deunicode::deunicode;

use crate::words::import::Cells;

/// `text` with plain line ends, and with no note of its separator, which Excel may put first.
pub fn plain_lines(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    match text.split_once('\n') {
        Some((first, rest)) if first.trim_matches('"').starts_with("sep=") => format!("\n{rest}"),
        _ => text,
    }
}

/// The rows of `text` that have anything, divided at `separator`.
pub fn split(text: &str, separator: u8) -> impl Iterator<Item = Cells> {
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    reader.into_records().flatten().filter_map(move |record| {
        // A record's position is before the empty lines above it.
        let position = record.position()?;
        let skipped = text
            .get(position.byte() as usize..)?
            .bytes()
            .take_while(|&byte| byte == b'\n');
        let line = position.line() as usize + skipped.count();
        let cells: Vec<_> = record.iter().map(|cell| cell.trim().to_owned()).collect();
        cells
            .iter()
            .any(|cell| !cell.is_empty())
            .then_some((line, cells))
    })
}

/// Those of `cells` that hold something.
pub fn filled(cells: &[String]) -> Vec<&str> {
    cells
        .iter()
        .map(String::as_str)
        .filter(|cell| !cell.is_empty())
        .collect()
}

/// `text` without any number or bullet at its start.
pub fn without_marker(text: &str) -> &str {
    let rest = text.trim_start_matches(char::is_numeric);
    let is_marker = rest.len() == text.len() || !rest.starts_with(char::is_alphabetic);
    if is_marker && text.len() - rest.len() <= 4 {
        rest.trim_start_matches(['.', ')', '-', '–', '*', '•', ':', ' '])
    } else {
        text
    }
}

/// `text` in plain small letters and digits.
pub fn bare(text: &str) -> String {
    let mut plain = deunicode(text).to_ascii_lowercase();
    plain.retain(|c| c.is_ascii_alphanumeric());
    plain
}
