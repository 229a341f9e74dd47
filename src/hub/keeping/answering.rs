//! The keeper's answers to what connections ask.

use std::time::Duration;

use anyhow::{Result, anyhow};

use super::recorder::Saved;
use super::records::{Decoded, MAIN};
use super::{Answer, Keeper, Question};
use crate::hub::homework::Request;
use crate::hub::{Answers, Caller, Found, Lookup, Network, clock};
use crate::room::Moment;
use crate::store::{HolderId, Part};

/// These take about half a millisecond.
const REQUESTS_BETWEEN_YIELDS: usize = 8;

impl Keeper {
    /// Answers what has been `asked`, each from its network, by calling its last part. Commits share one
    /// transaction, and so does homework. A question that fails gets no answer.
    pub fn answer(&mut self, asked: Vec<(Question, Network, impl FnOnce(Answer))>) -> Result<()> {
        let (mut commits, mut requests, mut is_ready) = (Vec::new(), Vec::new(), false);
        for (question, network, reply) in asked {
            match question {
                Question::Lookup(Lookup::Ready) => {
                    if !std::mem::replace(&mut is_ready, true) {
                        self.renew_lease()?;
                    }
                    reply(Answer::Exhausted(Lookup::Ready, Found::Nothing));
                }
                Question::Lookup(Lookup::Space) => reply(self.make_space()?),
                Question::Lookup(lookup) => reply(self.look_up(lookup, network)?),
                Question::TakeOver(id, node) => {
                    reply(self.take_over(id, node).map(|()| Answer::Done)?)
                }
                Question::Commit(id) => commits.push((id, reply)),
                Question::Homework(request) => requests.push(((request, network), reply)),
            }
        }
        if !commits.is_empty() {
            let (ids, replies): (Vec<_>, Vec<_>) = commits.into_iter().collect();
            let are_saved = self.commit(&ids)?;
            let saved = replies
                .into_iter()
                .zip(are_saved)
                .filter(|(_, is_saved)| *is_saved);
            saved.for_each(|(reply, _)| reply(Answer::Done));
        }
        if !requests.is_empty() {
            let (requests, replies): (Vec<_>, Vec<_>) = requests.into_iter().collect();
            let answers = self.do_homework(requests)?;
            replies
                .into_iter()
                .zip(answers)
                .for_each(|(reply, answer)| reply(answer));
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
        Ok(Answer::Exhausted(Lookup::Space, Found::Nothing))
    }

    /// Looks for the code or the token of `lookup`, for a connection from `network`.
    fn look_up(&mut self, lookup: Lookup, network: Network) -> Result<Answer> {
        let key = lookup.key().ok_or_else(|| anyhow!("a lookup has no key"))?;
        let is_in_memory = |keeper: &Self| keeper.hub.directory.lock().id_at(lookup).is_some();
        match self.store.find(&key, self.terms.cutoffs(clock::date()))? {
            Some((id, Some(_))) => return Ok(Answer::Exhausted(lookup, Found::Homework(id))),
            Some((id, None)) if !is_in_memory(self) => {
                // Memory's word that the key has gone is good only if it still has the holder.
                if self.recorder.has(id) {
                    self.renew_lease()?;
                }
                if !self.recorder.has(id) {
                    if let Some(owner) = self.claim(id)? {
                        return Ok(Answer::Exhausted(lookup, Found::Elsewhere(id, owner)));
                    }
                    self.bring_back(id, network)?;
                }
            }
            _ => {}
        }
        Ok(match is_in_memory(self) {
            true => Answer::Done,
            false => Answer::Exhausted(lookup, Found::Nothing),
        })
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

    /// Saves the holders with these `ids`, and puts away those that are abandoned. Returns for each
    /// whether it is saved, which it is not if it has ended or been taken over.
    fn commit(&mut self, ids: &[HolderId]) -> Result<Vec<bool>> {
        if let Some(unsaved) = &mut self.hub.directory.lock().unsaved {
            unsaved.note_saving();
        }
        let mut each_once = ids.to_vec();
        each_once.sort_unstable();
        each_once.dedup();
        self.write(self.recorder.draft(&self.hub, &each_once))?;
        let are_saved = ids.iter().map(|&id| self.recorder.has(id)).collect();
        self.put_away(each_once).map(|()| are_saved)
    }

    /// Carries out `requests` to homework, each from its network, in one transaction. Their answers
    /// come only once that is on the disk.
    fn do_homework(&mut self, requests: Vec<(Box<Request>, Network)>) -> Result<Vec<Answer>> {
        let (hub, cutoffs) = (&self.hub, self.terms.cutoffs(clock::date()));
        let keys = Vec::from_iter(requests.iter().filter_map(|(request, _)| request.key()));
        self.store.check()?;
        let answers = self.store.together(&keys, |store| {
            let answer = |(place, (request, network)): (usize, (Box<Request>, _))| {
                // On a single core, players in rooms would otherwise wait for the whole batch.
                if place % REQUESTS_BETWEEN_YIELDS == REQUESTS_BETWEEN_YIELDS - 1 {
                    std::thread::yield_now();
                }
                let caller = Caller {
                    hub,
                    network,
                    answers: &Answers::default(),
                };
                Ok(Answer::Homework(
                    request.apply(caller, store, cutoffs)?.into(),
                ))
            };
            requests.into_iter().enumerate().map(answer).collect()
        });
        answers
            .inspect(|_| self.count_write(0))
            .inspect_err(|_| _ = self.hub.metrics.store_failures.inc())
    }
}
