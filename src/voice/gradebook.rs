//! The report as CSV, with a row for each player. It never has a token.

use super::LINE_END;
use crate::game::Attempt;
use crate::school::{Name, PlayerLine, Report, Subject, Team, TeamLine};

/// The gradebook. A round's cell is 1 if the player solved it, 0 if not, and empty if they missed it.
/// If words were spelt, what each player first typed for them follows. Any teams come last.
pub fn csv(report: &Report) -> String {
    let is_homework = report.subject == Subject::Homework;
    let mut heads = if is_homework {
        vec!["Name", "Started", "Finished", "Late"]
    } else {
        vec!["Name", "Alias", "Solved", "Played", "Misses", "Score"]
    };
    heads.extend(report.rounds.iter().map(String::as_str));
    if is_homework || report.players.iter().any(|own| own.spelling.is_some()) {
        heads.extend(["First try", "Learned"]);
        heads.extend(report.words.iter().map(|word| &*word.puzzle));
    }
    let width = heads.len();
    let mut rows = vec![Vec::from_iter(heads.into_iter().map(text_cell))];
    rows.extend(report.players.iter().map(row));
    add_teams(report, width, &mut rows);
    rows.into_iter()
        .map(|row| row.join(",") + LINE_END)
        .collect()
}

/// Adds each player's team and its score to `rows`, which have this `width`: first for the report's teams,
/// and then for each match. A team that no player was in, as at one screen, gets a row of its own.
fn add_teams(report: &Report, width: usize, rows: &mut Vec<Vec<String>>) {
    let players = report.players.iter();
    let mut columns = Vec::new();
    if !report.teams.is_empty() {
        let teams = Vec::from_iter(players.clone().map(|player| player.team));
        columns.push((["Team".into(), "Team score".into()], &report.teams, teams));
    }
    for (index, played) in report.listed_matches().iter().enumerate() {
        let heads = ["team", "score"].map(|head| format!("Match {} {head}", index + 1));
        let teams = players
            .clone()
            .map(|player| player.match_teams.get(index).copied().flatten());
        columns.push((heads, &played.teams, teams.collect()));
    }
    let lacks_players = |team: Team, lines: &[TeamLine], teams: &[Option<Team>]| {
        lines.iter().any(|line| line.team == team) && !teams.contains(&Some(team))
    };
    let all = Team::all(Some(Team::MOST as u16));
    let spare = all.filter(|&team| {
        columns
            .iter()
            .any(|(_, lines, teams)| lacks_players(team, lines, teams))
    });
    let spare = Vec::from_iter(spare);
    rows.extend(spare.iter().map(|_| vec![String::new(); width]));

    for (heads, lines, teams) in &columns {
        let of_spare = spare
            .iter()
            .map(|&team| lacks_players(team, lines, teams).then_some(team));
        let pairs = teams.iter().copied().chain(of_spare).map(|team| {
            let line = lines.iter().find(|line| Some(line.team) == team);
            line.map(|own| [text_cell(own.team.name()), own.score.to_string()])
                .unwrap_or_default()
        });
        let heads = heads.each_ref().map(|head| text_cell(head));
        for (row, pair) in rows.iter_mut().zip([heads].into_iter().chain(pairs)) {
            row.extend(pair);
        }
    }
}

/// The cells of one `player`, without their teams.
fn row(player: &PlayerLine) -> Vec<String> {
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
            player.totals.solved.into(),
            player.totals.played.into(),
            player.totals.misses.into(),
            player.totals.score,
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
        cells.extend([spelling.first_try, spelling.learned].map(|count| count.to_string()));
        cells.extend(
            spelling
                .attempts
                .iter()
                .map(|own| own.as_ref().map(cell).unwrap_or_default()),
        );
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
