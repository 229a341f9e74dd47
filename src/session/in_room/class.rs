//! What a class's teacher does to its rows from its room: to its roster, and setting it homework.

use crate::hub::{Caller, Hub, HubError, LockedRoom};
use crate::rules::RuleError;
use crate::school::roster::{Edit, Identity};
use crate::school::{Name, PupilNumber, Roster, number_in};
use crate::session::async_command::ClassCommand;
use crate::session::command::switch;
use crate::session::{Command, CommandError, Event, HomeworkEvent, Message, Session};

impl ClassCommand {
    /// The async command for `command`, if it is one of these and the room is a class.
    pub(super) fn of(
        command: Command,
        locked: &mut LockedRoom,
        hub: &Hub,
    ) -> Result<Option<Self>, CommandError> {
        if !locked.room().is_class() {
            return Ok(None);
        }
        let async_command = match command {
            Command::Pupil("") => Err(CommandError::Usage("/pupil NAME")),
            Command::Pupil(name) => Identity::new(name, "")
                .map(Self::AddPupil)
                .ok_or(CommandError::BadFullName),
            Command::Guests(typed) => switch(typed)
                .map(Self::AdmitGuests)
                .ok_or(CommandError::Usage("/guests on, or /guests off")),
            Command::Erase(typed) if hub.is_stored() && !typed.is_empty() => {
                Ok(Self::Erase(typed.into()))
            }
            Command::Homework(_) if locked.is_teacher() => Ok(Self::SetHomework),
            _ => return Ok(None),
        };
        if !locked.is_teacher() {
            return Err(RuleError::NotHost.into());
        } else if !hub.is_stored() {
            return Err(HubError::NeedsState.into());
        }
        async_command.map(Some)
    }
}

impl Session {
    /// Runs the teacher's `async_command`. Notices that come before its reply go into `earlier`.
    pub(super) async fn run_in_class(
        &mut self,
        async_command: &ClassCommand,
        caller: Caller<'_>,
        earlier: &mut Vec<Message<'static>>,
    ) -> Result<Message<'static>, CommandError> {
        let class = self.with_room(|locked| locked.holder())?;
        let event = match async_command {
            ClassCommand::AddPupil(identity) => {
                let edit = Edit::Update {
                    revision: None,
                    children: vec![(None, identity.clone())],
                    leavers: Vec::new(),
                };
                let roster = caller.edit_roster(class, edit).await?;
                let number = roster.last_pupil;
                let card = roster.children.get(&number).and_then(|child| child.card);
                Event::PupilAdded {
                    number,
                    name: identity.name.clone(),
                    card: card.ok_or(RuleError::UnknownPlayer)?,
                }
            }
            &ClassCommand::AdmitGuests(admits) => {
                caller.edit_roster(class, Edit::AdmitGuests(admits)).await?;
                Event::Guests(admits)
            }
            ClassCommand::Erase(typed) => {
                let roster = caller.roster(class).await?;
                let (number, name) =
                    self.with_room(|locked| find_to_erase(typed, &roster, locked))??;
                caller.edit_roster(class, Edit::Erase(number)).await?;
                Event::Erased(name)
            }
            ClassCommand::SetHomework => {
                let (id, snapshot) = caller.set_homework_in(class, &[]).await?;
                return Ok(self
                    .step_into_homework(id, snapshot, HomeworkEvent::Opened, caller)
                    .await);
            }
        };
        self.reply_in_room(earlier, |_| Ok(event))
    }
}

/// The one pupil who is `typed`, in the room or on its `roster`, and what the projector may call them.
fn find_to_erase(
    typed: &str,
    roster: &Roster,
    locked: &mut LockedRoom,
) -> Result<(PupilNumber, Name), RuleError> {
    let name = Name::full(typed);
    let children = roster.children.iter().filter(|(number, child)| {
        Some(**number) == number_in(typed)
            || name
                .as_ref()
                .is_some_and(|name| name.looks_like(&child.identity.name))
    });
    let mut meant: Vec<_> = children.map(|(number, _)| *number).collect();
    let id = locked.id;
    match locked.room().find_to_erase(id, typed) {
        Ok(number) if !meant.contains(&number) => meant.push(number),
        Ok(_) | Err(RuleError::UnknownPlayer) => {}
        Err(error) => return Err(error),
    }
    match meant[..] {
        [number] => Ok((number, locked.room().shown_name(number))),
        [] => Err(RuleError::UnknownPlayer),
        _ => Err(RuleError::SharedName),
    }
}
