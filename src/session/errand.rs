//! What a line asks for that may have to wait for the database or for another node.

use super::{Event, Farewell, Message, Refusal, Relay, Session, in_room};
use crate::code::RoomCode;
use crate::homework::Action;
use crate::hub::{Caller, Key, NoPlace, Turn};
use crate::rules::RoomKind;
use crate::token::Token;

/// The connection is closed at this many wrong room codes, tokens and keys.
const MOST_WRONG_CODES: u8 = 10;

/// The rest of a line's work. [`Session::run`] does it.
pub enum Errand {
    /// To give a solo player their token.
    Keep,
    OpenRoom,
    /// With what was typed as the teacher's key.
    OpenClass(String),
    SetHomework(String),
    /// With `None`, what was typed is not a code, a token or a number.
    Join(Option<RoomCode>),
    Resume(Option<Token>),
    Check(Option<Token>, Option<RoomCode>),
    ListWork,
    OpenWork(Option<u32>),
    InRoom(in_room::RoomErrand),
    InHomework(Action),
}

/// How an errand has ended.
pub enum Outcome<'a> {
    Replied(Message<'a>),
    /// The reply has taken a turn of its class, which is to last until it has been sent.
    RepliedInTurn(Message<'a>, Turn),
    /// Another node has taken the player in, and has written the reply.
    Relayed,
    /// The player is a visitor, and their own node is to answer the line.
    SentHome,
}

impl Session {
    /// Does `errand`. Notices that must be heard before its reply go into `earlier`.
    pub async fn run<'a>(
        &mut self,
        errand: &'a Errand,
        caller: Caller<'_>,
        relay: &mut impl Relay,
        earlier: &mut Vec<Message<'static>>,
    ) -> Outcome<'a> {
        let refusal = match self.try_run(errand, caller, relay, earlier).await {
            Ok(outcome) => return outcome,
            Err(refusal) => refusal,
        };
        self.wrong_codes = self
            .wrong_codes
            .saturating_add(refusal.is_wrong_code().into());
        Outcome::Replied(if self.wrong_codes >= MOST_WRONG_CODES {
            self.close(Farewell::WrongCodes)
        } else {
            self.refuse(refusal, caller.hub, earlier)
        })
    }

    /// Does `errand`, or says why not.
    async fn try_run<'a>(
        &mut self,
        errand: &'a Errand,
        caller: Caller<'_>,
        relay: &mut impl Relay,
        earlier: &mut Vec<Message<'static>>,
    ) -> Result<Outcome<'a>, Refusal> {
        Ok(Outcome::Replied(match errand {
            Errand::Keep => self.keep(caller).await?,
            Errand::OpenRoom => self.open(RoomKind::Room, caller).await?,
            Errand::OpenClass(key) => {
                caller.hub.require_teacher_key(key)?;
                self.open(RoomKind::Class, caller).await?
            }
            Errand::SetHomework(key) => self.set_homework(key, caller).await?,
            Errand::Join(code) => {
                let code = code.ok_or(NoPlace::UnknownRoom)?;
                let key = self.way_into(code, caller).await?;
                return self.go_to(key, caller, relay).await;
            }
            Errand::Resume(Some(card)) if card.is_card() => {
                return self.show_card(*card, caller).await;
            }
            Errand::Resume(token) => {
                let key = Key::Token(token.ok_or(NoPlace::UnknownToken)?);
                // Whoever has a token is no longer the child whose card this connection has shown.
                let card = self.card.take();
                let outcome = self.go_to(key, caller, relay).await;
                if !matches!(outcome, Ok(Outcome::Replied(_) | Outcome::Relayed)) {
                    self.card = card;
                }
                return outcome;
            }
            Errand::ListWork => {
                let event = Event::Work(self.list_work(caller).await?.into());
                self.reply(event, caller.hub, earlier)
            }
            Errand::OpenWork(number) => return self.open_work(*number, caller, relay).await,
            Errand::Check(token, code) => {
                let event = check(*token, *code, caller).await?;
                self.reply(event, caller.hub, earlier)
            }
            Errand::InRoom(errand) => return self.run_in_room(errand, caller, earlier).await,
            Errand::InHomework(action) => return self.run_in_homework(action, caller).await,
        }))
    }
}

/// Tells whether `token` has a place in the room or the homework with `code`.
async fn check(
    token: Option<Token>,
    code: Option<RoomCode>,
    caller: Caller<'_>,
) -> Result<Event<'static>, NoPlace> {
    let not_found = |removal| Event::Checked {
        is_found: false,
        removal,
    };
    // This answers at once, so it must not tell whether a card is good.
    let Some(token) = token.filter(|own| !own.is_card()) else {
        return Ok(not_found(None));
    };
    match (caller.locate(Key::Token(token)).await, code) {
        (Ok(location), Some(code)) => Ok(Event::Checked {
            is_found: caller.id_at(Key::Code(code)).await? == Some(location.id()),
            removal: None,
        }),
        (Ok(_), None) | (Err(NoPlace::UnknownToken), _) => Ok(not_found(None)),
        (Err(NoPlace::Removed(why)), _) => Ok(not_found(Some(why))),
        (Err(reason), _) => Err(reason),
    }
}
