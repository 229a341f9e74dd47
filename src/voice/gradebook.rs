//! The report as CSV: a row for each player, and a column for each round.

use crate::room::{Mark, Name, Report};

use super::LINE_END;

/// The gradebook. A round's cell is 1 if the player solved it, 0 if not, and empty if they missed it.
pub fn csv(report: &Report) -> String {
    let totals = ["Name", "Alias", "Solved", "Played", "Misses", "Score"].into_iter();
    let mut rows = vec![Vec::from_iter(
        totals
            .chain(report.rounds.iter().map(String::as_str))
            .map(text_cell),
    )];
    for player in &report.players {
        let names = [&player.name, &player.alias]
            .map(|name| text_cell(name.as_ref().map_or("", Name::as_str)));
        let totals = [
            player.solved.into(),
            player.played.into(),
            player.misses.into(),
            player.score,
        ]
        .map(|total: u64| total.to_string());
        let mark = |mark: &Option<Mark>| {
            mark.map(|mark| u8::from(mark.is_solved).to_string())
                .unwrap_or_default()
        };
        rows.push(
            names
                .into_iter()
                .chain(totals)
                .chain(player.marks.iter().map(mark))
                .collect(),
        );
    }
    rows.iter().map(|row| row.join(",") + LINE_END).collect()
}

/// `text` as a cell that no spreadsheet runs as a formula. It is always quoted, so that no row can
/// pass for a notice.
fn text_cell(text: &str) -> String {
    let is_formula = text.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!(
        "\"{}{}\"",
        if is_formula { "'" } else { "" },
        text.replace('"', "\"\"")
    )
}
