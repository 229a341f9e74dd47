//! What a host does to any teacher's classes, straight in the database and whether or not a server is running:
//! `listing` them, giving out `links`, an `export`, and `erasing`. A server follows within a second.

mod erasing;
mod export;
mod links;
mod listing;
mod pupils;
mod restoring;
mod rooms;

use anyhow::{Context, Result, bail};

use crate::code::RoomCode;
use crate::hub::{self, clock};
use crate::records::version_3;
use crate::school::Date;
use crate::store::admin::catalogue::{self, Class, Desk};
use crate::store::admin::log::{self, Entry};
use crate::store::{Engine, Transaction, expiry};
use crate::text::excerpt;

pub use erasing::Erasure;
pub use links::Link;

/// A database, and who is working on it.
pub struct Admin {
    engine: Box<dyn Engine>,
    login: String,
    /// For how many days a class is kept after its last use.
    keep_days: u16,
    classes: Vec<Class>,
}

/// What is exported or erased, as it was typed.
pub enum Subject {
    Pupil(String),
    Class(String),
    Desk(String),
}

impl Admin {
    /// Opens the database on `engine` for the user with this `login`, and converts any old records.
    pub fn new(mut engine: Box<dyn Engine>, login: String) -> Result<Self> {
        version_3::convert(&mut *engine, clock::date())?;
        Ok(Self {
            keep_days: expiry::keep_days(&mut *engine)?,
            classes: catalogue::classes(&mut *engine)?,
            engine,
            login,
        })
    }

    /// The class whose code is `typed`.
    fn class(&mut self, typed: &str) -> Result<Class> {
        let code = RoomCode::parse(typed)
            .map(|code| code.to_string())
            .unwrap_or_default();
        let holder = catalogue::holder_of(&mut *self.engine, &code)?;
        match self.classes.iter().find(|class| Some(class.id) == holder) {
            Some(class) if class.code == code => Ok(class.clone()),
            Some(class) => bail!(
                "{code} is the code of homework in the class {}. Give that code",
                class.code
            ),
            None => bail!(
                "no class has the code {}. \"admin classes\" lists them",
                excerpt(typed)
            ),
        }
    }

    /// The desk whose number is `typed`, or else the desk of the class with that code.
    fn desk(&mut self, typed: &str) -> Result<Desk> {
        let id = match RoomCode::parse(typed) {
            Some(_) => Some(
                self.class(typed)?
                    .desk
                    .context("that class is on no desk")?,
            ),
            None => typed.trim().parse().ok(),
        };
        let desk = catalogue::desks(&mut *self.engine)?
            .into_iter()
            .find(|desk| Some(desk.id) == id);
        desk.with_context(|| {
            format!(
                "there is no desk {}. \"admin desks\" lists them",
                excerpt(typed)
            )
        })
    }

    /// When something that was last used at `last_use` expires. Classes and desks are kept for the
    /// long term.
    fn expiry(&self, last_use: Date, is_long_term: bool) -> Date {
        last_use + hub::retention(self.keep_days, is_long_term)
    }

    /// Makes a `change` and logs it as this `action` on this `subject`, in one transaction.
    fn record<T>(
        &mut self,
        action: &str,
        subject: String,
        change: impl FnOnce(&mut dyn Transaction) -> Result<T>,
    ) -> Result<T> {
        let entry = Entry {
            time: clock::unreached_number(),
            action: action.into(),
            subject,
            login: self.login.clone(),
        };
        self.engine.in_transaction(|transaction| {
            let result = change(transaction)?;
            log::add(transaction, entry)?;
            Ok(result)
        })
    }
}
