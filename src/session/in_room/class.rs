//! What a class's teacher does to its rows from its room: to its roster, and setting it homework.

use crate::hub::{Caller, Hub, NoPlace, Visit};
use crate::rules::Denial;
use crate::school::roster::{Edit, Identity};
use crate::school::{Name, PupilNumber, Roster, number_in};
use crate::session::command::switch;
use crate::session::errand::ClassErrand;
use crate::session::{Command, Event, HomeworkEvent, Message, Refusal, Session};

impl ClassErrand {
    /// The errand for `command`, if it is one of these and the room is a class.
    pub(super) fn of(
        command: Command,
        visit: &mut Visit,
        hub: &Hub,
    ) -> Result<Option<Self>, Refusal> {
        if !visit.room().is_class() {
            return Ok(None);
        }
        let errand = match command {
            Command::Pupil("") => Err(Refusal::Usage("/pupil NAME")),
            Command::Pupil(name) => Identity::new(name, "")
                .map(Self::AddPupil)
                .ok_or(Refusal::BadFullName),
            Command::Guests(typed) => switch(typed)
                .map(Self::AdmitGuests)
                .ok_or(Refusal::Usage("/guests on, or /guests off")),
            Command::Erase(typed) if hub.is_stored() && !typed.is_empty() => {
                Ok(Self::Erase(typed.into()))
            }
            Command::Homework(_) if visit.is_teacher() => Ok(Self::SetHomework),
            _ => return Ok(None),
        };
        if !visit.is_teacher() {
            return Err(Denial::NotHost.into());
        } else if !hub.is_stored() {
            return Err(NoPlace::NeedsState.into());
        }
        errand.map(Some)
    }
}

impl Session {
    /// Does the teacher's `errand`. Notices that must be heard before its reply go into `earlier`.
    pub(super) async fn run_in_class(
        &mut self,
        errand: &ClassErrand,
        caller: Caller<'_>,
        earlier: &mut Vec<Message<'static>>,
    ) -> Result<Message<'static>, Refusal> {
        let class = self.visit(|visit| visit.holder())?;
        let event = match errand {
            ClassErrand::AddPupil(identity) => {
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
                    card: card.ok_or(Denial::UnknownPlayer)?,
                }
            }
            &ClassErrand::AdmitGuests(admits) => {
                caller.edit_roster(class, Edit::AdmitGuests(admits)).await?;
                Event::Guests(admits)
            }
            ClassErrand::Erase(typed) => {
                let roster = caller.roster(class).await?;
                let (number, name) = self.visit(|visit| find_to_erase(typed, &roster, visit))??;
                caller.edit_roster(class, Edit::Erase(number)).await?;
                Event::Erased(name)
            }
            ClassErrand::SetHomework => {
                let (id, seat) = caller.set_homework_in(class, &[]).await?;
                return Ok(self
                    .step_into_homework(id, seat, HomeworkEvent::Opened, caller)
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
    visit: &mut Visit,
) -> Result<(PupilNumber, Name), Denial> {
    let name = Name::full(typed);
    let children = roster.children.iter().filter(|(number, child)| {
        Some(**number) == number_in(typed)
            || name
                .as_ref()
                .is_some_and(|own| own.looks_like(&child.identity.name))
    });
    let mut meant = Vec::from_iter(children.map(|(number, _)| *number));
    let id = visit.id;
    match visit.room().find_to_erase(id, typed) {
        Ok(number) if !meant.contains(&number) => meant.push(number),
        Ok(_) | Err(Denial::UnknownPlayer) => {}
        Err(denial) => return Err(denial),
    }
    match meant[..] {
        [number] => Ok((number, visit.room().shown_name(number))),
        [] => Err(Denial::UnknownPlayer),
        _ => Err(Denial::SharedName),
    }
}
