//! What each command does for a member of a room.

mod class;
mod errands;

use super::command::switch;
use super::common::{answer_anywhere, errand_anywhere, list_named, lists, show};
use super::errand::RoomErrand;
use super::place::{record_in_room, take_notices};
use super::{Answered, Command, Errand, Event, Exit, Handled, Line, Message, Refusal, View};
use crate::game::Game;
use crate::hub::{Caller, Visit};
use crate::rules::{Denial, Setting};
use crate::school::Name;

/// Carries out `line`, or says what it needs. What the room did before it, and the
/// player has yet to hear, goes into `earlier`.
pub fn handle<'a>(
    line: Line<'a>,
    visit: &mut Visit,
    caller: Caller,
    earlier: &mut Vec<Message<'static>>,
) -> Handled<'a> {
    take_notices(visit, earlier);
    let (id, now) = (visit.id, visit.context.now);
    let step = visit.room().player(id).map(|player| player.solo.step);
    let command = line.command_at(step.unwrap_or_default());
    if command != Command::Ping {
        visit.room().mark_used(now);
    }
    let seen = matches!(command, Command::Bare(..)).then(|| visit.room().board_view(id));
    let board = seen
        .filter(|seen| seen.may_guess)
        .and_then(|seen| seen.board);
    let command = command.meaning(board.as_ref());
    if let Some(errand) = errand_anywhere(command) {
        return Handled::Waits(errand.into());
    }
    let exit = match (command, RoomErrand::of(command, visit, caller.hub)) {
        (_, Err(refusal)) => return replied(Err(refusal), visit),
        (_, Ok(Some(errand))) => return Handled::Waits(Errand::InRoom(errand).into()),
        (Command::Quit, _) => Ok(Exit::Quit),
        (Command::Leave, _) => visit
            .leave()
            .map(|departure| Exit::Leave(departure.into(), visit.token())),
        (Command::Close, _) => visit.close().map(|departure| Exit::Close(departure.into())),
        (command, _) => return replied(reply(command, visit, caller), visit),
    };
    exit.map_or_else(|denial| replied(Err(denial.into()), visit), Handled::Leaves)
}

/// `reply` with the board as it is before the room goes on, which may be to end the round.
fn replied<'a>(reply: Answered<'a>, visit: &mut Visit) -> Handled<'a> {
    let id = visit.id;
    Handled::Replied(Message {
        event: reply.unwrap_or_else(Event::Refused),
        view: View::in_room(visit.room().board_view(id)),
    })
}

/// The reply to a command that leaves the player in the room.
fn reply<'a>(command: Command<'a>, visit: &mut Visit, caller: Caller) -> Answered<'a> {
    let id = visit.id;
    Ok(match command {
        Command::Text(typed) => Event::Guessed {
            typed,
            verdict: visit.room().guess(id, typed)?,
        },
        Command::Stats => Event::Stats(record_in_room(visit)?),
        Command::Name(typed) => {
            if !typed.is_empty() {
                visit
                    .room()
                    .rename(id, Name::new(typed).ok_or(Refusal::BadName)?)?;
            }
            let room = visit.view()?;
            Event::Named {
                name: Some(room.name),
                alias: room.alias,
            }
        }
        Command::Resume(_) => Event::Token {
            token: visit.token().ok_or(Denial::NotInRoom)?,
            is_for_host: visit.is_host(),
        },
        Command::Show => {
            let shown = show(&View::in_room(visit.room().board_view(id)))?;
            visit.room().note_shown();
            shown
        }
        Command::Who => Event::Who(visit.view()?),
        Command::Watch => {
            visit.watch();
            Event::Watching(visit.view()?)
        }
        Command::Game("") => Event::Menu,
        Command::List("") => lists(Some(&visit.view()?.list), caller.hub),
        Command::Set("", _) => settings(None, visit)?,
        command => return host_reply(command, visit, caller),
    })
}

/// The reply to a command that is for the host, or else is not for rooms alone.
fn host_reply(command: Command, visit: &mut Visit, caller: Caller) -> Answered<'static> {
    let id = visit.id;
    Ok(match command {
        Command::Game(name) => {
            visit.room().choose(
                id,
                Some(Game::named(name).ok_or(Refusal::UnknownGame)?),
                None,
            )?;
            Event::RoomChanged(visit.view()?)
        }
        Command::List(name) => {
            visit
                .room()
                .choose(id, None, Some(list_named(name, caller.hub)?.info().clone()))?;
            Event::RoomChanged(visit.view()?)
        }
        Command::Set(name, value) => {
            let setting = Setting::named(name)
                .filter(|own| *own != Setting::Due)
                .ok_or(Refusal::UnknownSetting)?;
            visit.set(setting, value)?;
            settings(Some(setting), visit)?
        }
        Command::Start(own) => {
            // Unlike `/add` it has no escape, since programs may send a clue that ends in `\`.
            let own = (!own.is_empty()).then(|| own.split_once('|').unwrap_or(("", own)));
            let (start, settings) = visit.start(caller, own)?;
            Event::Started(start, settings)
        }
        Command::Stop => visit.room().stop(id).map(|()| Event::Stopped)?,
        Command::Pass(number) => visit.room().pass(id, number).map(|()| Event::Passed)?,
        Command::Hold(typed) => {
            let is_held =
                typed.is_empty() || switch(typed).ok_or(Refusal::Usage("/hold, or /hold off"))?;
            visit.room().hold(id, is_held)?;
            Event::Held(is_held)
        }
        Command::Move("", _) => return Err(Refusal::Usage("/move NAME TEAM")),
        Command::Move(player, team) => {
            let (name, team) = visit.room().move_to_team(id, player, team)?;
            Event::MovedToTeam(name, team)
        }
        Command::Sweep => Event::Swept(visit.room().sweep(id)?),
        Command::Clear => visit.room().clear(id).map(|()| Event::Cleared)?,
        Command::Admit(name) => Event::Admitted(visit.readmit(name)?),
        Command::Kick(name) => Event::Kicked {
            name: visit.kick(name)?,
            room: visit.view()?,
        },
        Command::Erase("") => return Err(Refusal::ERASE_USAGE),
        Command::Erase(name) => Event::Erased(visit.erase(name)?),
        Command::Finish => visit.room().finish(id).map(|()| Event::LessonEnded)?,
        // None of the rest may be a way round a room's round.
        command => return answer_anywhere(command, caller.hub).unwrap_or(Err(Refusal::InRoom)),
    })
}

/// The room's settings, one of which may have just `changed`.
fn settings(changed: Option<Setting>, visit: &Visit) -> Answered<'static> {
    Ok(Event::Settings {
        values: visit.view()?.settings.values().collect(),
        changed,
    })
}
