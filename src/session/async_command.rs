//! The commands that may have to wait for the database or for another node.

use super::Message;
use crate::code::RoomCode;
use crate::homework::Action;
use crate::hub::ReadPermit;
use crate::school::roster::Identity;
use crate::school::{ReportForm, Subject};
use crate::token::Token;

/// A parsed command that has to be awaited. [`Session::run`] carries it out.
pub enum AsyncCommand {
    /// To give a solo player their token.
    CreateToken,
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
    InRoom(RoomCommand),
    InHomework(Action),
}

/// What a room's member asks for.
pub enum RoomCommand {
    /// A token, in place of any that they have.
    NewToken,
    Add {
        answer: String,
        clue: String,
    },
    /// To put a player out of a friends' room, which gives it a new code.
    Kick(String),
    Report {
        subject: Subject,
        form: ReportForm,
    },
    InClass(ClassCommand),
}

/// What a class's teacher asks for from its room.
pub enum ClassCommand {
    AddPupil(Identity),
    AdmitGuests(bool),
    /// With what was typed: a name, or a `#number`.
    Erase(String),
    SetHomework,
}

/// How an async command has ended.
pub enum Outcome<'a> {
    Replied(Message<'a>),
    /// The reply holds its class's read permit, which must be kept until it has been sent.
    RepliedWithPermit(Message<'a>, ReadPermit),
    /// Another node has taken the player in, and has written the reply.
    Relayed,
    /// The player is relayed here, and the edge is to answer the line.
    HandedBack,
}
