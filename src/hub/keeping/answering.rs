//! The keeper's answers to what connections ask.

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::Result;
use tracing::error;

use super::recorder::Saved;
use super::{Answer, Asked, Keeper, Question};
use crate::hub::asker::Asker;
use crate::hub::{Holder, Key, Location, Network, NoPlace, clock};
use crate::records::{Decoded, MAIN};
use crate::room::Moment;
use crate::store::{self, Found, HolderId, Part};
use crate::stored;

impl Keeper {
    /// Answers what has been `asked`. Commits share one transaction. A question that fails gets no answer.
    pub(super) fn answer(&mut self, asked: Vec<Asked>) -> Result<()> {
        self.upgrade()?;
        let mut commits = Vec::new();
        let mut is_ready = false;
        for (question, network, asker) in asked {
            match question {
                _ if asker.has_gone() => {}
                Question::Ready => {
                    if !std::mem::replace(&mut is_ready, true) {
                        self.renew_lease()?;
                    }
                    asker.reply(Answer::Done);
                }
                Question::MakeSpace => asker.reply(self.make_space()?),
                Question::Find(key) => asker.reply(self.find(key, network)?),
                Question::TakeOver(id, node) => {
                    self.take_over(id, node)?;
                    asker.reply(Answer::Done);
                }
                Question::Restore(upload) => {
                    self.restore(&upload)?;
                    asker.reply(Answer::Done);
                }
                Question::Commit(id) => commits.push((id, asker)),
            }
        }
        if !commits.is_empty() {
            self.commit(commits)?;
        }
        Ok(())
    }

    /// Puts away every holder that is abandoned.
    fn make_space(&mut self) -> Result<Answer> {
        // If this fails, the line goes by what a hub does when it cannot save.
        if self.save().is_ok() {
            self.put_away_abandoned(Duration::ZERO)?;
            self.make_way_for_casual()?;
        }
        Ok(Answer::Done)
    }

    /// Finds where `key` leads, for a connection from `network`.
    fn find(&mut self, key: Key, network: Network) -> Result<Answer> {
        let cutoffs = self.terms.cutoffs(clock::date());
        let found = store::find(self.store.engine(), &key.to_string(), cutoffs)?;
        if let Some(here) = self.hub.locate(key) {
            return Ok(Answer::Found(Ok(here)));
        }
        let id = match found {
            None => return Ok(Answer::Done),
            Some(Found::Homework(id)) => {
                return Ok(Answer::Found(Ok(Location::Homework(id))));
            }
            Some(Found::Removed(why)) => return Ok(Answer::Found(Err(NoPlace::Removed(why)))),
            Some(Found::Expired) => return Ok(Answer::Found(Err(NoPlace::Expired))),
            Some(Found::Live(id)) => id,
        };
        // Memory's word that the key has gone is good only if it still has the holder.
        if self.recorder.has(id) {
            self.renew_lease()?;
        }
        if !self.recorder.has(id) {
            if let Some(owner) = self.claim(id)? {
                return Ok(Answer::Found(Ok(Location::Elsewhere(id, owner))));
            }
            if !self.bring_back(id, network)? {
                return Ok(Answer::Found(Err(NoPlace::Unreadable)));
            }
        }
        let here = self.hub.locate(key);
        Ok(here.map_or(Answer::Done, |here| Answer::Found(Ok(here))))
    }

    /// Reads a holder into memory, where it counts against `network`. A damaged record is set aside, and
    /// the rest go on. Returns false, and changes nothing, if it has what this server does not know.
    fn bring_back(&mut self, id: HolderId, network: Network) -> Result<bool> {
        let loaded = store::load(self.store.engine(), id)?;
        let mut decoded = Decoded::default();
        let mut records = loaded.records.iter();
        let is_known = records.len() == 0 || loaded.version == stored::VERSION;
        // The decoder's own message could quote a name.
        if !is_known || records.any(|(part, record)| decoded.read(*part, record).is_err()) {
            error!(
                holder = id,
                version = loaded.version,
                "left alone a record that this server cannot read, which may be from a newer one"
            );
            return Ok(false);
        }
        for part in loaded.damaged {
            self.set_aside(id, part, "its checksum is wrong")?;
        }
        let Some(saved) = Saved::of(&decoded) else {
            return Ok(true);
        };
        let then = Moment::default() + Duration::from_millis(loaded.clock);
        match Holder::bring_back(decoded, &self.hub, id, network, then) {
            Ok(()) => self.recorder.add(id, saved),
            Err(cause) => self.set_aside(id, MAIN, &cause.to_string())?,
        }
        self.count_put_away();
        self.follow_rosters(vec![id])?;
        Ok(true)
    }

    /// Moves a bad record out of the way, and logs the `cause`.
    fn set_aside(&mut self, id: HolderId, part: Part, cause: &str) -> Result<()> {
        let engine = self.store.engine();
        engine.together(|transaction| store::set_aside(transaction, id, part))?;
        error!(holder = id, part, "set a record aside: {cause}");
        self.hub.metrics.records_set_aside.inc();
        Ok(())
    }

    /// Saves the holder of each of `commits`, and puts it away if it is abandoned. Its asker gets no answer
    /// if it has ended or been taken over.
    fn commit(&mut self, mut commits: Vec<(HolderId, Asker<Answer>)>) -> Result<()> {
        if let Some(unsaved) = &mut self.hub.directory.lock().unsaved {
            unsaved.note_saving();
        }
        let ids = Vec::from_iter(BTreeSet::from_iter(commits.iter().map(|(id, _)| *id)));
        self.write(self.recorder.draft(&self.hub, &ids))?;
        commits.retain(|(id, _)| self.recorder.has(*id));
        let released = self.put_away(ids);
        commits
            .into_iter()
            .for_each(|(_, asker)| asker.reply(Answer::Done));
        released
    }
}
