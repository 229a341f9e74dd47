//! What each command does for a member of a room.

mod async_commands;
mod class;

use super::async_command::RoomCommand;
use super::command::switch;
use super::common::{common_async_command, common_reply, list_named, lists, show};
use super::place::{record_in_room, take_notices};
use super::{
    AsyncCommand, Command, CommandError, CommandResult, Event, Exit, Handled, Line, Message, View,
};
use crate::game::Game;
use crate::hub::{Caller, LockedRoom};
use crate::rules::{RuleError, Setting};
use crate::school::Name;

/// Carries out `line`, or says what it needs. Notices from before it go into `earlier`.
pub fn handle<'a>(
    line: Line<'a>,
    locked: &mut LockedRoom,
    caller: Caller,
    earlier: &mut Vec<Message<'static>>,
) -> Handled<'a> {
    take_notices(locked, earlier);
    let id = locked.id;
    let now = locked.context.now;
    let step = locked.room().player(id).map(|player| player.solo.step);
    let command = line.command_at(step.unwrap_or_default());
    if command != Command::Ping {
        locked.room().mark_used(now);
    }
    let seen = matches!(command, Command::Bare(..)).then(|| locked.room().board_view(id));
    let board = seen
        .filter(|seen| seen.may_guess)
        .and_then(|seen| seen.board);
    let command = command.meaning(board.as_ref());
    if let Some(async_command) = common_async_command(command) {
        return Handled::Async(async_command.into());
    }
    let exit = match (command, RoomCommand::of(command, locked, caller.hub)) {
        (_, Err(error)) => return replied(Err(error), locked),
        (_, Ok(Some(async_command))) => {
            return Handled::Async(AsyncCommand::InRoom(async_command).into());
        }
        (Command::Quit, _) => Ok(Exit::Quit),
        (Command::Leave, _) => locked
            .leave()
            .map(|departure| Exit::Leave(departure.into(), locked.token())),
        (Command::Close, _) => locked
            .close()
            .map(|departure| Exit::Close(departure.into())),
        (command, _) => return replied(reply(command, locked, caller), locked),
    };
    exit.map_or_else(|error| replied(Err(error.into()), locked), Handled::Leaves)
}

/// `reply` with the board as it is before the room goes on, which may be to end the round.
fn replied<'a>(reply: CommandResult<'a>, locked: &mut LockedRoom) -> Handled<'a> {
    let id = locked.id;
    Handled::Replied(Message {
        event: reply.unwrap_or_else(Event::Refused),
        view: View::in_room(locked.room().board_view(id)),
    })
}

/// The reply to a command that leaves the player in the room.
fn reply<'a>(command: Command<'a>, locked: &mut LockedRoom, caller: Caller) -> CommandResult<'a> {
    let id = locked.id;
    Ok(match command {
        Command::Text(typed) => Event::Guessed {
            typed,
            verdict: locked.room().guess(id, typed)?,
        },
        Command::Stats => Event::Stats(record_in_room(locked)?),
        Command::Name(typed) => {
            if !typed.is_empty() {
                locked
                    .room()
                    .rename(id, Name::new(typed).ok_or(CommandError::BadName)?)?;
            }
            let room = locked.view()?;
            Event::Named {
                name: Some(room.name),
                alias: room.alias,
            }
        }
        Command::Resume(_) => Event::Token {
            token: locked.token().ok_or(RuleError::NotInRoom)?,
            is_for_host: locked.is_host(),
        },
        Command::Show => {
            let shown = show(&View::in_room(locked.room().board_view(id)))?;
            locked.room().note_shown();
            shown
        }
        Command::Who => Event::Who(locked.view()?),
        Command::Watch => {
            locked.watch();
            Event::Watching(locked.view()?)
        }
        Command::Game("") => Event::Menu,
        Command::List("") => lists(Some(&locked.view()?.list), caller.hub),
        Command::Set("", _) => settings(None, locked)?,
        command => return host_reply(command, locked, caller),
    })
}

/// The reply to one of the host's commands, or to one that means the same everywhere.
fn host_reply(command: Command, locked: &mut LockedRoom, caller: Caller) -> CommandResult<'static> {
    let id = locked.id;
    Ok(match command {
        Command::Game(name) => {
            locked.room().choose(
                id,
                Some(Game::from_name(name).ok_or(CommandError::UnknownGame)?),
                None,
            )?;
            Event::RoomChanged(locked.view()?)
        }
        Command::List(name) => {
            locked
                .room()
                .choose(id, None, Some(list_named(name, caller.hub)?.info().clone()))?;
            Event::RoomChanged(locked.view()?)
        }
        Command::Set(name, value) => {
            let setting = Setting::from_name(name)
                .filter(|setting| *setting != Setting::Due)
                .ok_or(CommandError::UnknownSetting)?;
            locked.set(setting, value)?;
            settings(Some(setting), locked)?
        }
        Command::Start(puzzle) => {
            // Unlike `/add` it has no escape, since programs may send a clue that ends in `\`.
            let typed_puzzle =
                (!puzzle.is_empty()).then(|| puzzle.split_once('|').unwrap_or(("", puzzle)));
            let (start, settings) = locked.start(caller, typed_puzzle)?;
            Event::Started(start, settings)
        }
        Command::Stop => locked.room().stop(id).map(|()| Event::Stopped)?,
        Command::Pass(number) => locked.room().pass(id, number).map(|()| Event::Passed)?,
        Command::Hold(typed) => {
            let is_held = typed.is_empty()
                || switch(typed).ok_or(CommandError::Usage("/hold, or /hold off"))?;
            locked.room().hold(id, is_held)?;
            Event::Held(is_held)
        }
        Command::Move("", _) => return Err(CommandError::Usage("/move NAME TEAM")),
        Command::Move(player, team) => {
            let (name, team) = locked.room().move_to_team(id, player, team)?;
            Event::MovedToTeam(name, team)
        }
        Command::Sweep => Event::Swept(locked.room().sweep(id)?),
        Command::Clear => locked.room().clear(id).map(|()| Event::Cleared)?,
        Command::Admit(name) => Event::Admitted(locked.readmit(name)?),
        Command::Kick(name) => Event::Kicked {
            name: locked.kick(name)?,
            room: locked.view()?,
        },
        Command::Erase("") => return Err(CommandError::ERASE_USAGE),
        Command::Erase(name) => Event::Erased(locked.erase(name)?),
        Command::Finish => locked.room().finish(id).map(|()| Event::LessonEnded)?,
        // Solo commands are refused, since they could reveal the room's puzzle.
        command => return common_reply(command, caller.hub).unwrap_or(Err(CommandError::InRoom)),
    })
}

/// The room's settings, one of which may have just `changed`.
fn settings(changed: Option<Setting>, locked: &LockedRoom) -> CommandResult<'static> {
    Ok(Event::Settings {
        values: locked.view()?.settings.values().collect(),
        changed,
    })
}
