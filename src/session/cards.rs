//! The async commands of a child who has a card: showing it, listing their work, and opening that.
//! A class's teacher can list and open its homework in the same way.

use super::place::Place;
use super::{CommandError, Event, HomeworkEvent, Message, Outcome, Relay, Session, View};
use crate::homework::{REVIEW_NUMBER, Request};
use crate::hub::{Caller, HubError, Key, WorkList};
use crate::room::Player;
use crate::rules::RuleError;
use crate::store::school::classes::Cardholder;
use crate::store::{HolderId, HomeworkId};
use crate::token::Token;

/// What `/work` calls the lesson. Homework's numbers are from 1.
pub const LESSON_NUMBER: u32 = 0;

impl Session {
    /// Makes the player the child who has `card`, alone and in no work yet. Nothing is left of who they were.
    pub(super) async fn show_card(
        &mut self,
        card: Token,
        caller: Caller<'_>,
    ) -> Result<Outcome<'static>, CommandError> {
        let child = caller.cardholder(card).await?;
        if self.is_relayed {
            return Ok(Outcome::HandedBack);
        }
        let mut player = Player::default();
        player.solo.show_menu();
        let view = View::solo(&player.solo);
        *self = Self {
            place: Place::Solo(player),
            card: Some(card.into()),
            wrong_codes: self.wrong_codes,
            ..Self::new(self.network)
        };
        let event = Event::CardShown(child.name, child.aids);
        Ok(Outcome::Replied(Message { event, view }))
    }

    /// What is set now for the player, or in the class that they are teaching.
    pub(super) async fn list_work(&mut self, caller: Caller<'_>) -> Result<WorkList, CommandError> {
        Ok(match self.class_being_taught(caller)? {
            Some(class) => caller.work_of(class).await?,
            None => caller.work_for(&self.child(caller).await?).await?,
        })
    }

    /// Takes the player into the work with this `number`.
    pub(super) async fn open_work(
        &mut self,
        number: Option<u32>,
        caller: Caller<'_>,
        relay: &mut impl Relay,
    ) -> Result<Outcome<'static>, CommandError> {
        if let Some(class) = self.class_being_taught(caller)? {
            let id = HomeworkId::new(class, number.ok_or(RuleError::UnknownWork)?);
            let request = Request::Resume(caller.homework_token(id).await?);
            let snapshot = caller
                .request_homework(id, request)
                .await?
                .snapshot
                .ok_or(RuleError::UnknownWork)?;
            let reply = self
                .step_into_homework(id, snapshot, HomeworkEvent::Resumed, caller)
                .await;
            return Ok(Outcome::Replied(reply));
        }
        let child = self.child(caller).await?;
        let number = number.ok_or(RuleError::UnknownWork)?;
        if number == LESSON_NUMBER {
            return self.go_to(Key::Code(child.code), caller, relay).await;
        }
        if number == REVIEW_NUMBER && !caller.prepare_review(&child).await? {
            return Err(RuleError::UnknownWork.into());
        }
        let id = child.homework(number);
        let response = match caller
            .request_homework(id, Request::Resume(child.card))
            .await
        {
            Err(HubError::UnknownToken) => return Err(RuleError::UnknownWork.into()),
            response => response?,
        };
        let snapshot = match response.result {
            // Until it opens, it is as if it had not been set.
            Err(RuleError::NotOpen) => return Err(RuleError::UnknownWork.into()),
            Err(error) => return Err(error.into()),
            Ok(_) => response.snapshot.ok_or(HubError::UnknownToken)?,
        };
        Ok(Outcome::Replied(self.move_into_homework(
            id,
            snapshot,
            HomeworkEvent::Joined,
        )))
    }

    /// The child whose card the player has shown, if that works and is of `class`.
    pub(super) async fn child_of(
        &mut self,
        class: HolderId,
        caller: Caller<'_>,
    ) -> Result<Option<Cardholder>, HubError> {
        let Some(&card) = self.card.as_deref() else {
            return Ok(None);
        };
        match caller.cardholder(card).await {
            Err(HubError::UnknownToken) => Ok(None),
            child => Ok(Some(child?).filter(|child| child.class == class)),
        }
    }

    /// The child whose card the player has shown. It is looked up each time, since it can be replaced.
    async fn child(&mut self, caller: Caller<'_>) -> Result<Cardholder, CommandError> {
        let card = *self.card.as_deref().ok_or(CommandError::NoCard)?;
        Ok(caller.cardholder(card).await?)
    }

    /// The class whose room the player is in as its teacher, if any. It fails if there is no database.
    fn class_being_taught(&mut self, caller: Caller) -> Result<Option<HolderId>, HubError> {
        if !caller.hub.is_stored() {
            return Err(HubError::NeedsState);
        }
        let class = self.with_room(|locked| locked.is_teacher().then(|| locked.holder()));
        Ok(class.ok().flatten())
    }
}
