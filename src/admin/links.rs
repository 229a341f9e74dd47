//! Ways back in for a teacher, and handing a class to another.

use anyhow::{Context, Result, ensure};

use super::{Admin, rooms};
use crate::hub::clock;
use crate::records::StoredRoom;
use crate::school::Date;
use crate::store::admin::catalogue::Class;
use crate::store::admin::changes;
use crate::store::school::{self, desks};
use crate::store::{self, HomeworkId, Transaction};
use crate::token::{DeskSecret, Token};

/// A link that lets a teacher in.
pub struct Link {
    /// What `/resume` takes, if a class was named.
    pub token: Option<Token>,
    /// What opens the whole desk, if that was asked for.
    pub secret: Option<DeskSecret>,
}

impl Link {
    /// The part of the link after the page's address.
    pub fn fragment(&self) -> String {
        match (self.secret, self.token) {
            (Some(secret), _) => format!("#desk={secret}"),
            (None, token) => token
                .map(|token| format!("#class={token}"))
                .unwrap_or_default(),
        }
    }
}

impl Admin {
    /// The link of the class whose code is `typed`. A lesson in play goes on undisturbed.
    pub fn link_to_class(&mut self, typed: &str) -> Result<Link> {
        let class = self.class(typed)?;
        self.require_unexpired(class.last_use)?;
        let token = self.record("link", format!("class {}", class.code), |transaction| {
            teachers_token(transaction, &class)
        })?;
        Ok(Link {
            token: Some(token),
            secret: None,
        })
    }

    /// One more link to the desk that `typed` names, by its number or by the code of a class on it.
    pub fn link_to_desk(&mut self, typed: &str) -> Result<Link> {
        let desk = self.desk(typed)?;
        self.require_unexpired(desk.last_use)?;
        let class = self.class(typed).ok();
        let secret = DeskSecret::random(&mut rand::rng());
        self.record("link", format!("desk {}", desk.id), |transaction| {
            desks::add_secret(transaction, desk.id, secret)?;
            let token = class
                .map(|class| teachers_token(transaction, &class))
                .transpose()?;
            Ok(Link {
                token,
                secret: Some(secret),
            })
        })
    }

    /// Hands the class with this `code` to the desk that `to` names. Returns its code, and that desk's number.
    pub fn move_class(&mut self, code: &str, to: &str) -> Result<(String, u64)> {
        let class = self.class(code)?;
        let desk = self.desk(to)?;
        let token = Token::random(&mut rand::rng());
        self.record(
            "move",
            format!("class {} to desk {}", class.code, desk.id),
            |transaction| {
                changes::hand_over(transaction, class.id, desk.id, token)?;
                rooms::follow_roster(transaction, class.id)?;
                // Homework that is a class of its own gets its new token here.
                teachers_token(transaction, &class)
            },
        )?;
        Ok((class.code, desk.id))
    }

    /// Fails if what had this `last_use` has expired, so that no link would open it.
    fn require_unexpired(&self, last_use: Date) -> Result<()> {
        let expiry = self.expiry(last_use, true);
        ensure!(
            expiry > clock::date(),
            "it expired on {}. To save it, restart the server with a higher --keep-days now",
            expiry.day()
        );
        Ok(())
    }
}

/// The token of the teacher of `class`.
fn teachers_token(transaction: &mut dyn Transaction, class: &Class) -> Result<Token> {
    let token = if class.has_room {
        let loaded = store::load_in(transaction, class.id)?;
        StoredRoom::decode(&loaded)?
            .and_then(|room| room.into_class())
            .map(|(_, token)| token)
    } else {
        school::teachers_token(
            transaction,
            HomeworkId::new(class.id, 1),
            Token::random(&mut rand::rng()),
        )?
    };
    token.context("that class is damaged, or has just been erased")
}
