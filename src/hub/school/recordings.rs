//! Keeping a teacher's recordings, and giving each to those who may hear it.

use crate::homework::Request;
use crate::hub::{Caller, HubError, clock};
use crate::school::Sound;
use crate::school::plan::Entry;
use crate::store::school::recordings;
use crate::store::{self, Found, HolderId, HomeworkId};
use crate::token::Token;

impl Caller<'_> {
    /// The entries that the `desk` has recordings of.
    pub async fn recorded_entries(self, desk: HolderId) -> Result<Vec<Entry>, HubError> {
        self.read(move |engine| recordings::entries(engine, desk))
            .await
    }

    /// The recording of `entry` on the desk that `holder` is, or whose class it is.
    pub async fn recording(
        self,
        holder: HolderId,
        entry: Entry,
    ) -> Result<Option<Vec<u8>>, HubError> {
        self.read(move |engine| recordings::load(engine, holder, entry))
            .await
    }

    /// Saves `sound` for `entry` on the `desk`, within the quotas.
    pub async fn save_recording(
        self,
        desk: HolderId,
        entry: Entry,
        sound: Sound,
    ) -> Result<(), HubError> {
        self.require_quota()?;
        let now = clock::date();
        let added = self.write(desk, move |transaction| {
            recordings::save(transaction, desk, entry, sound, now)
        });
        self.hub
            .spend(self.network, desk, added.await?.ok_or(HubError::DeskFull)?);
        Ok(())
    }

    /// Deletes the recording of `entry` from the `desk`.
    pub async fn delete_recording(self, desk: HolderId, entry: Entry) -> Result<(), HubError> {
        self.write(desk, move |transaction| {
            recordings::delete(transaction, desk, vec![entry])
        })
        .await
    }

    /// The recording of the word that the pupil with `token` has in play at this `step`. A card needs the number of
    /// its `work` too.
    pub async fn recording_in_play(
        self,
        token: Token,
        work: u32,
        step: u64,
    ) -> Result<Option<Vec<u8>>, HubError> {
        let id = self.homework_of(token, work).await?;
        let snapshot = self
            .request_homework(id, Request::Resume(token))
            .await?
            .snapshot;
        let snapshot = snapshot.filter(|snapshot| {
            snapshot
                .pupil()
                .is_some_and(|pupil| pupil.drill.step.number() == step)
        });
        match snapshot.and_then(|snapshot| snapshot.recorded) {
            Some(entry) => self.recording(id.class, entry).await,
            None => Ok(None),
        }
    }

    /// The homework that `token` leads to or, if that is a card, its child's `work` with this number.
    async fn homework_of(self, token: Token, work: u32) -> Result<HomeworkId, HubError> {
        if token.is_card() {
            return Ok(self.cardholder(token).await?.homework(work));
        }
        let cutoffs = self.persistence()?.limits.cutoffs(clock::date());
        match self
            .read(move |engine| store::find(engine, &token.to_string(), cutoffs))
            .await?
        {
            Some(Found::Homework(id)) => Ok(id),
            _ => Err(HubError::UnknownToken),
        }
    }
}
