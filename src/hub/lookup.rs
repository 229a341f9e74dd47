//! What a line looks up in the database, and what it has been told so far.

use std::cell::Cell;

use serde::{Deserialize, Serialize};

use super::homework::Response;
use super::{Answer, NoPlace, Token};
use crate::room::RoomCode;
use crate::store::{HolderId, Owner};

/// A request to the database.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Lookup {
    /// To bring back the holder with this code or token.
    Code(RoomCode),
    Token(Token),
    /// To make space, by putting away every holder that is abandoned.
    Space,
    /// To show that it can be written, before a line makes a code or a token.
    Ready,
}

impl Lookup {
    /// Its code or token, as it is spelled.
    pub(super) fn key(self) -> Option<String> {
        match self {
            Self::Code(code) => Some(code.to_string()),
            Self::Token(token) => Some(token.to_string()),
            Self::Space | Self::Ready => None,
        }
    }
}

/// What a lookup has led to, if not to this node's memory.
#[derive(Clone, Copy)]
pub enum Found {
    Nothing,
    Homework(HolderId),
    /// A holder that another node has.
    Elsewhere(HolderId, Owner),
    /// That node has refused the player, for this reason.
    Refused(NoPlace),
}

/// A holder that must be saved before a line's reply is sent, since that gives a code or a token.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Promise {
    pub holder: HolderId,
    /// The player's token before the line, which is all that they know of if the reply is not sent.
    pub former_token: Option<Token>,
}

/// What the database has said so far about one line.
#[derive(Default)]
pub struct Answers {
    /// The lookups that can bring nothing into memory.
    exhausted: Vec<(Lookup, Found)>,
    homework: Cell<Option<Box<Response>>>,
    pub promise: Cell<Option<Promise>>,
}

impl Answers {
    /// Adds an `answer`, in place of any to the same lookup.
    pub fn add(&mut self, answer: Answer) {
        match answer {
            Answer::Done => {}
            Answer::Exhausted(lookup, found) => {
                self.forget(lookup);
                self.exhausted.push((lookup, found));
            }
            Answer::Homework(response) => self.homework.set(Some(response)),
        }
    }

    /// Has `lookup` made again if it is needed.
    pub fn forget(&mut self, lookup: Lookup) {
        self.exhausted.retain(|(own, _)| *own != lookup);
    }

    /// What `lookup` has found, if it has been made.
    pub fn found(&self, lookup: Lookup) -> Option<Found> {
        Some(self.exhausted.iter().find(|(own, _)| *own == lookup)?.1)
    }

    /// Whether `lookup` has been found to lead to homework.
    pub fn is_homework(&self, lookup: Lookup) -> bool {
        matches!(self.found(lookup), Some(Found::Homework(_)))
    }

    /// Takes the response to the line's request to homework, if that has come.
    pub fn take_homework(&self) -> Option<Box<Response>> {
        self.homework.take()
    }
}
