//! The report as CSV, with a row for each player. It never has a token.

use super::LINE_END;
use crate::game::Attempt;
use crate::room::{PlayerLine, Report};
use crate::school::{Name, TeamLine};

/// The gradebook. A round's cell is 1 if the player solved it, 0 if not, and empty if they missed it.
/// If words were spelt, what each player first typed for them follows. Any teams come last.
pub fn csv(report: &Report) -> String {
    let mut heads = match report.is_homework {
        true => vec!["Name", "Started", "Finished", "Late"],
        false => vec!["Name", "Alias", "Solved", "Played", "Misses", "Score"],
    };
    heads.extend(report.rounds.iter().map(String::as_str));
    if report.is_homework || report.players.iter().any(|own| own.spelling.is_some()) {
        heads.extend(["First try", "Learned"]);
        heads.extend(report.words.iter().map(|word| &*word.puzzle));
    }
    if !report.teams.is_empty() {
        heads.extend(["Team", "Team score"]);
    }
    let heads = Vec::from_iter(heads.into_iter().map(text_cell));
    let rows = [heads].into_iter().chain(
        report
            .players
            .iter()
            .map(|player| row(player, &report.teams)),
    );
    rows.map(|row| row.join(",") + LINE_END).collect()
}

/// The cells of one `player`, who may be in one of `teams`.
fn row(player: &PlayerLine, teams: &[TeamLine]) -> Vec<String> {
    let name = |name: &Option<Name>| text_cell(name.as_ref().map_or("", Name::as_str));
    let flag = |flag: bool| u8::from(flag).to_string();
    let mut cells = vec![name(&player.name)];
    if let Some(homework) = &player.homework {
        let finished = homework.finished.map(|date| date.to_string());
        cells.extend([
            homework.started.to_string(),
            finished.unwrap_or_default(),
            flag(homework.is_late),
        ]);
    } else {
        let totals = [
            player.solved.into(),
            player.played.into(),
            player.misses.into(),
            player.score,
        ];
        cells.push(name(&player.alias));
        cells.extend(totals.map(|total: u64| total.to_string()));
    }
    cells.extend(
        player
            .marks
            .iter()
            .map(|mark| mark.map(flag).unwrap_or_default()),
    );
    if let Some(spelling) = &player.spelling {
        let cell = |attempt: &Attempt| attempt.typed().map_or(flag(attempt.is_right), text_cell);
        cells.extend([spelling.first_try(), spelling.learned].map(|count| count.to_string()));
        cells.extend(
            spelling
                .attempts
                .iter()
                .map(|own| own.as_ref().map(cell).unwrap_or_default()),
        );
    }
    if !teams.is_empty() {
        let own = teams.iter().find(|line| Some(line.team) == player.team);
        let pair = |line: &TeamLine| [text_cell(line.team.name()), line.score.to_string()];
        cells.extend(own.map(pair).unwrap_or_default());
    }
    cells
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
