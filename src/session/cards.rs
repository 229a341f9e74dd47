//! The errands of a child who has a card: showing it, listing their work, and opening that. A class's
//! teacher can list and open its homework in the same way.

use super::place::Place;
use super::{Event, HomeworkEvent, Message, Outcome, Refusal, Relay, Session, View};
use crate::homework::{REVIEW_NUMBER, Request};
use crate::hub::{Caller, Key, NoPlace, WorkList};
use crate::room::Player;
use crate::rules::Denial;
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
    ) -> Result<Outcome<'static>, Refusal> {
        let child = caller.cardholder(card).await?;
        if self.is_visitor {
            return Ok(Outcome::SentHome);
        }
        let mut player = Player::default();
        player.solo.show_menu();
        let view = View::alone(&player.solo);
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
    pub(super) async fn list_work(&mut self, caller: Caller<'_>) -> Result<WorkList, Refusal> {
        Ok(match self.class_in_hand(caller)? {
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
    ) -> Result<Outcome<'static>, Refusal> {
        if let Some(class) = self.class_in_hand(caller)? {
            let id = HomeworkId::new(class, number.ok_or(Denial::UnknownWork)?);
            let request = Request::Resume(caller.homework_token(id).await?);
            let seat = caller
                .do_homework(id, request)
                .await?
                .seat
                .ok_or(Denial::UnknownWork)?;
            let reply = self
                .step_into_homework(id, seat, HomeworkEvent::Resumed, caller)
                .await;
            return Ok(Outcome::Replied(reply));
        }
        let child = self.child(caller).await?;
        let number = number.ok_or(Denial::UnknownWork)?;
        if number == LESSON_NUMBER {
            return self.go_to(Key::Code(child.code), caller, relay).await;
        }
        if number == REVIEW_NUMBER && !caller.prepare_review(&child).await? {
            return Err(Denial::UnknownWork.into());
        }
        let id = child.homework(number);
        let response = match caller.do_homework(id, Request::Resume(child.card)).await {
            Err(NoPlace::UnknownToken) => return Err(Denial::UnknownWork.into()),
            response => response?,
        };
        let seat = match response.result {
            // Until it opens, it is as if it had not been set.
            Err(Denial::NotOpen) => return Err(Denial::UnknownWork.into()),
            Err(denial) => return Err(denial.into()),
            Ok(_) => response.seat.ok_or(NoPlace::UnknownToken)?,
        };
        Ok(Outcome::Replied(self.take_seat(
            id,
            seat,
            HomeworkEvent::Joined,
        )))
    }

    /// The child whose card the player has shown, if that works and is of `class`.
    pub(super) async fn child_of(
        &mut self,
        class: HolderId,
        caller: Caller<'_>,
    ) -> Result<Option<Cardholder>, NoPlace> {
        let Some(&card) = self.card.as_deref() else {
            return Ok(None);
        };
        match caller.cardholder(card).await {
            Err(NoPlace::UnknownToken) => Ok(None),
            child => Ok(Some(child?).filter(|own| own.class == class)),
        }
    }

    /// The child whose card the player has shown. It is looked up each time, since it can be replaced.
    async fn child(&mut self, caller: Caller<'_>) -> Result<Cardholder, Refusal> {
        let card = *self.card.as_deref().ok_or(Refusal::NoCard)?;
        Ok(caller.cardholder(card).await?)
    }

    /// The class whose room the player is in as its teacher, if any. It fails if there is no database.
    fn class_in_hand(&mut self, caller: Caller) -> Result<Option<HolderId>, NoPlace> {
        if !caller.hub.is_stored() {
            return Err(NoPlace::NeedsState);
        }
        let class = self.visit(|visit| visit.is_teacher().then(|| visit.holder()));
        Ok(class.ok().flatten())
    }
}
