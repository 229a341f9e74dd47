//! The report as a table with a row for each player: as cells, which a page words in its own language, and
//! as CSV. It never has a token.

use serde::Serialize;

use super::LINE_END;
use crate::game::Attempt;
use crate::school::{Name, PlayerLine, Report, Subject, Team, TeamLine};
use crate::text;

/// The headings, and then each player's row.
pub type Rows<'a> = Vec<Vec<Cell<'a>>>;

/// One cell.
#[derive(Clone, Serialize)]
#[serde(untagged)]
pub enum Cell<'a> {
    Empty,
    Text(&'a str),
    Number(u64),
    /// A heading in English, and the match that it is about, if any.
    Head {
        head: &'static str,
        #[serde(rename = "match", skip_serializing_if = "Option::is_none")]
        of_match: Option<usize>,
        /// The lesson of that match.
        #[serde(skip_serializing_if = "Option::is_none")]
        lesson: Option<u32>,
    },
    /// The heading for a word, and the lesson in which it was spelt, if any.
    Word {
        word: &'a str,
        lesson: Option<u32>,
    },
    Date {
        date: String,
    },
    Attempt {
        typed: Option<&'a str>,
        right: bool,
    },
    Team {
        team: u32,
        #[serde(skip)]
        name: &'static str,
    },
    Score {
        score: String,
    },
}

impl Cell<'_> {
    /// A heading cell with the English text `head`.
    fn head(head: &'static str) -> Self {
        Self::Head {
            head,
            of_match: None,
            lesson: None,
        }
    }

    /// The cell as CSV has it.
    fn to_csv(&self) -> String {
        match self {
            Self::Empty => String::new(),
            Self::Head {
                head,
                of_match: Some(number),
                ..
            } => text_cell(&format!(
                "Match {number} {}",
                head.trim_start_matches("Team ").to_lowercase()
            )),
            Self::Text(text)
            | Self::Head { head: text, .. }
            | Self::Word { word: text, .. }
            | Self::Team { name: text, .. }
            | Self::Attempt {
                typed: Some(text), ..
            } => text_cell(text),
            Self::Attempt { right, .. } => u8::from(*right).to_string(),
            Self::Number(number) => number.to_string(),
            Self::Date { date: plain } | Self::Score { score: plain } => plain.clone(),
        }
    }
}

/// The gradebook as CSV.
pub fn csv(report: &Report) -> String {
    let line =
        |row: &Vec<Cell>| row.iter().map(Cell::to_csv).collect::<Vec<_>>().join(",") + LINE_END;
    rows(report).iter().map(line).collect()
}

/// The gradebook. A round's cell is 1 if the player solved it, 0 if not, and empty if they missed it.
/// If words were spelt, what each player first typed for them follows. Any teams come last.
pub fn rows(report: &Report) -> Rows<'_> {
    let is_homework = report.subject == Subject::Homework;
    let first: &[_] = if is_homework {
        &["Name", "Started", "Finished", "Late"]
    } else {
        &["Name", "Alias", "Solved", "Played", "Misses", "Score"]
    };
    let mut heads: Vec<_> = first.iter().map(|head| Cell::head(head)).collect();
    heads.extend(report.rounds.iter().map(|round| Cell::Text(round)));
    if is_homework || report.players.iter().any(|line| line.spelling.is_some()) {
        heads.extend(["First try", "Learned"].map(Cell::head));
        heads.extend(report.words.iter().map(|line| Cell::Word {
            word: &line.puzzle,
            lesson: line.lesson,
        }));
    }
    let width = heads.len();
    let mut rows = vec![heads];
    rows.extend(report.players.iter().map(row));
    add_teams(report, width, &mut rows);
    rows
}

/// Adds each player's team and its score to `rows`, which have this `width`: first for the report's teams,
/// and then for each match. A team that no player was in, as at one screen, gets a row of its own.
fn add_teams(report: &Report, width: usize, rows: &mut Rows) {
    let players = report.players.iter();
    let heads = |of_match, lesson| {
        ["Team", "Team score"].map(|head| Cell::Head {
            head,
            of_match,
            lesson,
        })
    };
    let mut columns = Vec::new();
    if !report.teams.is_empty() {
        let teams: Vec<_> = players.clone().map(|player| player.team).collect();
        columns.push((heads(None, None), &report.teams, teams));
    }
    for (index, played) in report.listed_matches().iter().enumerate() {
        let teams = players
            .clone()
            .map(|player| player.match_teams.get(index).copied().flatten());
        columns.push((
            heads(Some(index + 1), Some(played.lesson)),
            &played.teams,
            teams.collect(),
        ));
    }
    let lacks_players = |team: Team, lines: &[TeamLine], teams: &[Option<Team>]| {
        lines.iter().any(|line| line.team == team) && !teams.contains(&Some(team))
    };
    let all = Team::all(Some(Team::MAX as u16));
    let spare = all.filter(|&team| {
        columns
            .iter()
            .any(|(_, lines, teams)| lacks_players(team, lines, teams))
    });
    let spare = Vec::from_iter(spare);
    rows.extend(spare.iter().map(|_| vec![Cell::Empty; width]));

    for (heads, lines, teams) in columns {
        let of_spare = spare
            .iter()
            .map(|&team| lacks_players(team, lines, &teams).then_some(team));
        let pairs = teams.iter().copied().chain(of_spare).map(|team| {
            match lines.iter().find(|line| Some(line.team) == team) {
                Some(TeamLine { team, score }) => [
                    Cell::Team {
                        team: team.number(),
                        name: team.name(),
                    },
                    Cell::Score {
                        score: score.to_string(),
                    },
                ],
                None => [Cell::Empty, Cell::Empty],
            }
        });
        for (row, pair) in rows.iter_mut().zip([heads].into_iter().chain(pairs)) {
            row.extend(pair);
        }
    }
}

/// The cells of one `player`, without their teams.
fn row<'a>(player: &'a PlayerLine) -> Vec<Cell<'a>> {
    let name = |name: &'a Option<Name>| Cell::Text(name.as_ref().map_or("", Name::as_str));
    let flag = |flag: bool| Cell::Number(flag.into());
    let mut cells = vec![name(&player.name)];
    if let Some(homework) = &player.homework {
        let dates = [homework.started, homework.finished];
        cells.extend(dates.map(|date| {
            date.map_or(Cell::Empty, |date| Cell::Date {
                date: date.to_string(),
            })
        }));
        cells.push(flag(homework.is_late));
    } else {
        let totals = [
            player.totals.solved.into(),
            player.totals.played.into(),
            player.totals.misses.into(),
            player.totals.score,
        ];
        cells.push(name(&player.alias));
        cells.extend(totals.map(Cell::Number));
    }
    cells.extend(
        player
            .marks
            .iter()
            .map(|mark| mark.map_or(Cell::Empty, flag)),
    );
    if let Some(spelling) = &player.spelling {
        let cell = |attempt: &'a Attempt| Cell::Attempt {
            typed: attempt.typed(),
            right: attempt.is_right,
        };
        let counts = [spelling.first_try, spelling.learned];
        cells.extend(counts.map(|count| {
            if player.has_mark() {
                Cell::Number(count.into())
            } else {
                Cell::Empty
            }
        }));
        cells.extend(
            spelling
                .attempts
                .iter()
                .map(|value| value.as_ref().map_or(Cell::Empty, cell)),
        );
    }
    cells
}

/// `text` as a cell that no spreadsheet runs as a formula. It is always quoted, so that no row can
/// pass for a notice.
fn text_cell(text: &str) -> String {
    format!("\"{}\"", text::inert(text).replace('"', "\"\""))
}
