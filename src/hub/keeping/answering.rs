//! The keeper's answers to what connections ask.

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::Result;

use super::recorder::Saved;
use super::records::{Decoded, MAIN};
use super::{Answer, Asked, Asker, Keeper, Question};
use crate::hub::homework::Request;
use crate::hub::{Caller, Key, Location, Network, clock};
use crate::room::Moment;
use crate::store::{HolderId, Part};

/// These take about half a millisecond.
const REQUESTS_BETWEEN_YIELDS: usize = 8;

impl Keeper {
    /// Answers what has been `asked`. Commits share one transaction, and so does homework. A question that
    /// fails gets no answer.
    pub(super) fn answer(&mut self, asked: Vec<Asked>) -> Result<()> {
        let (mut commits, mut requests, mut is_ready) = (Vec::new(), Vec::new(), false);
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
                Question::Find(key) => {
                    let location = self.locate(key, network)?;
                    asker.reply(location.map_or(Answer::Done, Answer::Found));
                }
                Question::TakeOver(id, node) => self
                    .take_over(id, node)
                    .map(|()| asker.reply(Answer::Done))?,
                Question::Commit(id) => commits.push((id, asker)),
                Question::Homework(request) => requests.push((request, network, asker)),
            }
        }
        if !commits.is_empty() {
            self.commit(commits)?;
        }
        if !requests.is_empty() {
            self.do_homework(requests)?;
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
    fn locate(&mut self, key: Key, network: Network) -> Result<Option<Location>> {
        let cutoffs = self.terms.cutoffs(clock::date());
        let is_in_memory = self.hub.directory.lock().locate(key).is_some();
        match self.store.find(&key.to_string(), cutoffs)? {
            Some((id, Some(_))) => return Ok(Some(Location::Homework(id))),
            Some((id, None)) if !is_in_memory => {
                // Memory's word that the key has gone is good only if it still has the holder.
                if self.recorder.has(id) {
                    self.renew_lease()?;
                }
                if !self.recorder.has(id) {
                    if let Some(owner) = self.claim(id)? {
                        return Ok(Some(Location::Elsewhere(id, owner)));
                    }
                    self.bring_back(id, network)?;
                }
            }
            _ => {}
        }
        Ok(self.hub.directory.lock().locate(key))
    }

    /// Reads a holder into memory, without any record that is bad. It counts against `network`.
    fn bring_back(&mut self, id: HolderId, network: Network) -> Result<()> {
        let (hub, store, mut decoded) = (&self.hub, &mut *self.store, Decoded::default());
        let clock = hub.read_records(store, id, 0..=Part::MAX, |part, record| {
            decoded.read(part, record)
        })?;
        let Some(saved) = Saved::of(&decoded) else {
            return Ok(());
        };
        match decoded.bring_back(
            hub,
            id,
            network,
            Moment::default() + Duration::from_millis(clock),
        ) {
            Ok(()) => self.recorder.add(id, saved),
            Err(cause) => hub.set_aside(store, id, MAIN, &cause.to_string())?,
        }
        self.count_put_away();
        Ok(())
    }

    /// Saves the holder of each of `commits`, and puts it away if it is abandoned. Its asker gets no answer
    /// if it has ended or been taken over.
    fn commit(&mut self, mut commits: Vec<(HolderId, Asker)>) -> Result<()> {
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

    /// Carries out `requests` to homework, each from its network, in one transaction. They are answered
    /// only once that is on the disk.
    fn do_homework(&mut self, requests: Vec<(Box<Request>, Network, Asker)>) -> Result<()> {
        let (hub, cutoffs) = (&self.hub, self.terms.cutoffs(clock::date()));
        let keys = Vec::from_iter(requests.iter().filter_map(|(request, ..)| request.key()));
        self.store.check()?;
        let responses = self.store.together(&keys, |store| {
            let mut responses = Vec::new();
            // One that has been refused while this waited for another node must not happen after all.
            for (request, network, asker) in
                requests.into_iter().filter(|(.., asker)| asker.may_begin())
            {
                let caller = Caller { hub, network };
                responses.push((asker, request.apply(caller, store, cutoffs)?));
                // On a single core, players in rooms would otherwise wait for the whole batch.
                if responses.len() % REQUESTS_BETWEEN_YIELDS == 0 {
                    std::thread::yield_now();
                }
            }
            Ok(responses)
        });
        let responses = responses.inspect_err(|_| _ = hub.metrics.store_failures.inc())?;
        self.count_write(0);
        for (asker, response) in responses {
            asker.reply(Answer::Homework(response.into()));
        }
        Ok(())
    }
}
