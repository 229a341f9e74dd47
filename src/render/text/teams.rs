//! Teams in plain text.

use super::Writer;
use crate::school::{Team, TeamLine};
use crate::session::View;

/// Tells a player which team they are in, if any.
pub fn membership(view: &View, out: &mut Writer) {
    if let Some(team) = view.teams.as_ref().and_then(|teams| teams.viewers_team) {
        out.line_fmt(format_args!("Your team is the {}.", team.name()));
    }
}

/// Gives the score of each team in the player's room, if it has any.
pub fn standing(view: &View, out: &mut Writer) {
    scores(view.teams.as_ref().map_or(&[], |teams| &teams.lines), out);
}

/// Gives each of `lines`.
pub fn scores(lines: &[TeamLine], out: &mut Writer) {
    for TeamLine { team, score } in lines {
        out.line_fmt(format_args!(
            "Team {}: {}, score {score}",
            team.number(),
            team.name()
        ));
    }
}

/// What a player's line of a list says of their `team`.
pub fn note(team: Team) -> String {
    format!("in the {}", team.name())
}
