//! How the persister answers the requests of connections.

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::Result;
use tracing::error;

use super::tracker::Saved;
use super::{Persister, QueuedRequest, Request, Response};
use crate::hub::reply::ReplySender;
use crate::hub::{Holder, HubError, Key, Location, Network, clock};
use crate::records::{Decoded, MAIN};
use crate::room::Moment;
use crate::store::{self, Found, HolderId, Part};
use crate::stored;

impl Persister {
    /// Answers `requests`. Commits share one transaction. A request that fails gets no response.
    pub(super) fn answer(&mut self, requests: Vec<QueuedRequest>) -> Result<()> {
        self.upgrade()?;
        let mut commits = Vec::new();
        let mut is_ready = false;
        for (request, network, reply) in requests {
            match request {
                _ if reply.is_closed() => {}
                Request::Ready => {
                    if !std::mem::replace(&mut is_ready, true) {
                        self.renew_lease()?;
                    }
                    reply.send(Response::Done);
                }
                Request::MakeSpace => reply.send(self.make_space()?),
                Request::Find(key) => reply.send(self.find(key, network)?),
                Request::TakeOver(id, node) => {
                    self.take_over(id, node)?;
                    reply.send(Response::Done);
                }
                Request::Restore(upload) => {
                    self.restore(&upload)?;
                    reply.send(Response::Done);
                }
                Request::Commit(id) => commits.push((id, reply)),
            }
        }
        if !commits.is_empty() {
            self.commit(commits)?;
        }
        Ok(())
    }

    /// Unloads every holder that is abandoned.
    fn make_space(&mut self) -> Result<Response> {
        // If this fails, the caller evicts holders instead, as with no database.
        if self.save().is_ok() {
            self.unload_abandoned(Duration::ZERO)?;
            self.make_way_for_casual()?;
        }
        Ok(Response::Done)
    }

    /// Finds where `key` leads, for a connection from `network`.
    fn find(&mut self, key: Key, network: Network) -> Result<Response> {
        let cutoffs = self.limits.cutoffs(clock::date());
        let found = store::find(self.store.engine(), &key.to_string(), cutoffs)?;
        if let Some(here) = self.hub.locate(key) {
            return Ok(Response::Found(Ok(here)));
        }
        let id = match found {
            None => return Ok(Response::Done),
            Some(Found::Homework(id)) => {
                return Ok(Response::Found(Ok(Location::Homework(id))));
            }
            Some(Found::Removed(why)) => return Ok(Response::Found(Err(HubError::Removed(why)))),
            Some(Found::Expired) => return Ok(Response::Found(Err(HubError::Expired))),
            Some(Found::Live(id)) => id,
        };
        // Memory lacks the key. That can be trusted only if this node still owns the holder.
        if self.tracker.contains(id) {
            self.renew_lease()?;
        }
        if !self.tracker.contains(id) {
            if let Some(owner) = self.claim(id)? {
                return Ok(Response::Found(Ok(Location::Elsewhere(id, owner))));
            }
            if !self.load(id, network)? {
                return Ok(Response::Found(Err(HubError::Unreadable)));
            }
        }
        let here = self.hub.locate(key);
        Ok(here.map_or(Response::Done, |here| Response::Found(Ok(here))))
    }

    /// Reads a holder into memory, where it counts against `network`. A damaged record is set aside, and
    /// the rest go on. Returns false, and changes nothing, if it has what this server does not know.
    fn load(&mut self, id: HolderId, network: Network) -> Result<bool> {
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
        match Holder::load(decoded, &self.hub, id, network, then) {
            Ok(()) => self.tracker.add(id, saved),
            Err(cause) => self.set_aside(id, MAIN, &cause.to_string())?,
        }
        self.count_unloaded();
        self.follow_rosters(vec![id])?;
        Ok(true)
    }

    /// Moves a bad record out of the way, and logs the `cause`.
    fn set_aside(&mut self, id: HolderId, part: Part, cause: &str) -> Result<()> {
        let engine = self.store.engine();
        engine.in_transaction(|transaction| store::set_aside(transaction, id, part))?;
        error!(holder = id, part, "set a record aside: {cause}");
        self.hub.metrics.records_set_aside.inc();
        Ok(())
    }

    /// Saves the holder of each of `commits`, and unloads it if it is abandoned. Its requester gets
    /// no answer if it has ended or been taken over.
    fn commit(&mut self, mut commits: Vec<(HolderId, ReplySender<Response>)>) -> Result<()> {
        if let Some(dirty) = &mut self.hub.directory.lock().dirty {
            dirty.begin_save();
        }
        let ids = Vec::from_iter(commits.iter().map(|(id, _)| *id).collect::<BTreeSet<_>>());
        self.write(self.tracker.prepare_save(&self.hub, &ids))?;
        commits.retain(|(id, _)| self.tracker.contains(*id));
        let released = self.unload(ids);
        for (_, reply) in commits {
            reply.send(Response::Done);
        }
        released
    }
}
