//! Tables in Markdown.

use crate::words::import::warning::Problem;
use crate::words::import::{ImportError, Limits, Table, Warnings};

/// Stands in for `\|` while a row is split.
const ESCAPED_BAR: &str = "\x1f";

/// Whether a table starts near the top of `text`.
pub fn has_table(text: &str) -> bool {
    text.lines()
        .zip(text.lines().skip(1))
        .take(60)
        .any(|(line, next)| line.contains('|') && is_rule(next))
}

/// The rows of every table in `text`, under the header of the first.
pub fn read(text: &str, limits: Limits, warnings: &mut Warnings) -> Result<Table, ImportError> {
    let mut table = Table::new(limits);
    let mut lines = text.lines().zip(1..).peekable();
    let mut tables = 0;
    while let Some((line, number)) = lines.next() {
        let line = line.trim();
        let is_header = lines.next_if(|(next, _)| is_rule(next)).is_some();
        tables += usize::from(is_header);
        if tables == 0 || !line.contains('|') {
            if line.contains(char::is_alphabetic) && !line.starts_with(['#', '`']) {
                warnings.record(Problem::OutsideTable, number);
            }
        } else if !is_header || tables == 1 {
            let line = line.strip_prefix('|').unwrap_or(line);
            let line = line.replace("\\|", ESCAPED_BAR);
            let cells = line
                .split('|')
                .enumerate()
                .filter(|(_, cell)| !cell.trim().is_empty())
                .take(limits.columns + 1);
            let cells: Vec<_> = cells
                .map(|(column, cell)| (column, unstyled(cell).replace(ESCAPED_BAR, "|")))
                .collect();
            table.shape.has_header |= is_header && !cells.is_empty();
            table.add_texts(
                number,
                cells.iter().map(|(column, text)| (*column, &**text)),
            )?;
        }
    }
    table.shape.description = "a Markdown table".into();
    Ok(table)
}

/// Whether `line` is the rule under a table's header.
fn is_rule(line: &str) -> bool {
    line.contains('|') && line.contains('-') && line.chars().all(|c| "|-: \t".contains(c))
}

/// `cell` without the marks that make the whole of it bold, italic or code.
fn unstyled(cell: &str) -> &str {
    ["**", "*", "`"].iter().fold(cell.trim(), |cell, mark| {
        cell.strip_prefix(mark)
            .and_then(|rest| rest.strip_suffix(mark))
            .filter(|inner| !inner.contains(mark))
            .unwrap_or(cell)
    })
}
