//! A room's replies in plain text.
//!
//! No line of a reply starts with a name, so that none can pass for a prompt or a notice.

use super::boards::misses_in_words;
use super::{Writer, notices, teams, way_back};
use crate::room::{Listing, MemberStatus, PhaseView, RoomView};
use crate::rules::{Mode, RoomKind};
use crate::school::Name;
use crate::text::counted;
use crate::token::Token;

/// Tells the opener how others join. The opener's token is not shown: this may be on a projector.
pub fn opened(room: &RoomView, out: &mut Writer) {
    let noun = if room.kind == RoomKind::Class {
        "class"
    } else {
        "room"
    };
    out.line_fmt(format_args!(
        "Your {noun} is open. Others connect and type:"
    ));
    way_in(room, out);
    game_and_list(room, out);
    if room.kind == RoomKind::Class {
        out.line(
            "Off the projector, type /resume and keep the line that it shows. It brings you back.",
        );
        out.line("Type /add to use your own words, /set for the settings, and /start to begin.");
    } else {
        out.line_fmt(format_args!(
            "You are the host, {}. Type /start when everyone is here.",
            room.name
        ));
    }
}

/// Welcomes a player to a room.
pub fn joined(room: &RoomView, token: Option<Token>, out: &mut Writer) {
    if room.is_name_taken {
        out.line("Someone in this room already has your name.");
    }
    match &room.alias {
        None => out.line_fmt(format_args!(
            "You have joined as {}. Type /name NAME to change that.",
            room.name
        )),
        // Only a child with a card has no token in a class.
        Some(alias) if room.kind == RoomKind::Class && token.is_none() => out.line_fmt(
            format_args!("You have joined the lesson. The others see you as {alias}."),
        ),
        Some(alias) => out.line_fmt(format_args!(
            "You have joined as {alias}. Type /name NAME to tell the host who you are."
        )),
    }
    game_and_list(room, out);
    if let Some(token) = token {
        way_back(token, out);
    }
    if room.timing.phase == PhaseView::Round && room.settings.mode == Mode::Race {
        out.line("A round is under way. You will be in the next one.");
    }
}

/// Tells a player who is back where things stand.
pub fn resumed(room: &RoomView, out: &mut Writer) {
    let viewer = room.members.iter().find(|member| member.number == room.you);
    match viewer
        .and_then(|listing| listing.score)
        .filter(|_| room.code.is_none() || !room.settings.host_watches)
    {
        Some(score) => out.line_fmt(format_args!(
            "Welcome back, {}. Your score is {score}.",
            room.alias.as_ref().unwrap_or(&room.name)
        )),
        None => out.line("Welcome back."),
    }
    game_and_list(room, out);
    if let Some(code) = room.code {
        out.line_fmt(format_args!(
            "You are the host. Others can type: /join {code}"
        ));
    }
    if let Some(results) = &room.results {
        notices::finished(results, out);
    }
    if let Some(ranking) = &room.final_standings {
        notices::match_over(&ranking.lines, out);
    }
    if room.timing.phase == PhaseView::Round {
        let left = room.timing.seconds_left.map(|left| {
            format!(
                ", with {} left",
                counted(left as usize, "second", "seconds")
            )
        });
        out.line_fmt(format_args!(
            "Round {} is under way{}.",
            room.round,
            left.unwrap_or_default()
        ));
    }
}

/// Confirms the host's choice of game or list.
pub fn changed(room: &RoomView, out: &mut Writer) {
    game_and_list(room, out);
    if room.entries > 0 {
        out.line("Type /clear to play a list of the server's instead.");
    }
}

/// Confirms an entry without showing it, since this may be on a projector.
pub fn added(entries: usize, is_repeat: bool, out: &mut Writer) {
    let result = if is_repeat {
        "That was there already."
    } else {
        "Added."
    };
    out.line_fmt(format_args!(
        "{result} The room's own list has {}.",
        counted(entries, "entry", "entries")
    ));
}

/// Lists the members, with their progress as counts.
pub fn who(room: &RoomView, out: &mut Writer) {
    game_and_list(room, out);
    match room.code {
        Some(_) if room.settings.is_locked => {
            out.line("The room is locked. Type /set lock off to let others in.")
        }
        Some(code) => out.line_fmt(format_args!("Others can type: /join {code}")),
        None => {}
    }
    for (index, member) in room.members.iter().enumerate() {
        let Listing {
            number,
            name,
            progress,
            misses,
            score,
            is_away,
            team,
            ..
        } = member;
        let progress = match *progress {
            MemberStatus::Waiting => "waiting".into(),
            MemberStatus::Watching if room.settings.host_watches => "watching".into(),
            MemberStatus::Watching => "set the puzzle".into(),
            MemberStatus::Guessing { found, letters } => format!("{found} of {letters} letters"),
            MemberStatus::Spelling => "spelling".into(),
            MemberStatus::BeingRescued => "guessing".into(),
            MemberStatus::Solved => "solved".into(),
            MemberStatus::Out => "out".into(),
        };
        let facts = [
            team.map(teams::note),
            Some(progress),
            misses.map(misses_in_words),
            score.map(|score| format!("score {score}")),
            is_away.then(|| "away".into()),
        ];
        let role = if index == 0 { "Host" } else { "Player" };
        out.line_fmt(format_args!(
            "{role} #{number}: {name}, {}",
            Vec::from_iter(facts.into_iter().flatten()).join(", ")
        ));
    }
    teams::scores(&room.teams, out);
}

/// Tells the host who is out, and what keeps them out.
pub fn kicked(name: &Name, room: &RoomView, out: &mut Writer) {
    if room.kind == RoomKind::Class {
        out.line_fmt(format_args!(
            "You have removed {name}. The class is locked until you type /set lock off."
        ));
    } else {
        out.line_fmt(format_args!(
            "You have removed {name}. The code has changed. Others now type:"
        ));
        way_in(room, out);
    }
}

/// Tells the host that `count` no-shows have been removed.
pub fn swept(count: usize, out: &mut Writer) {
    out.line_fmt(format_args!(
        "You have removed {} who had gone away without playing.",
        counted(count, "player", "players")
    ));
}

/// Gives the host the line that joins the room.
fn way_in(room: &RoomView, out: &mut Writer) {
    if let Some(code) = room.code {
        out.line_fmt(format_args!("/join {code}"));
    }
}

/// Names the room's game and list.
fn game_and_list(room: &RoomView, out: &mut Writer) {
    out.line_fmt(format_args!(
        "The room plays {} with {}.",
        room.game.rules().title,
        room.list
    ));
}
