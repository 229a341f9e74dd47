//! What a class's teacher asks of its plan, and of its markbook.

use crate::hub::{Caller, HubError};
use crate::rules::RuleError;
use crate::school::plan::Plan;
use crate::store::HolderId;
use crate::store::school::markbook::{self, Page, Selection};
use crate::store::school::plans::{self, Stored};

impl Caller<'_> {
    /// The plan of `class`.
    pub async fn plan(self, class: HolderId) -> Result<Stored, HubError> {
        self.read(move |engine| {
            engine.in_transaction(|transaction| plans::load(transaction, class))
        })
        .await
    }

    /// Gives `class` this `plan` within the quotas, in place of the one with this `version`.
    pub async fn save_plan(
        self,
        class: HolderId,
        version: u64,
        plan: Plan,
    ) -> Result<(), HubError> {
        if !plan.is_valid() {
            return Err(RuleError::BadPlan.into());
        }
        self.require_quota()?;
        let _permit = self.read_permit(class).await?;
        let saved = self.change_class(class, move |transaction, dates| {
            plans::save(transaction, class, version, &plan, dates)
        });
        self.hub.spend(self.network, class, saved.await??);
        self.follow_roster(class).await;
        Ok(())
    }

    /// A page of the markbook of `class`, for a teacher who may have shown the link of its `desk`.
    pub async fn markbook(
        self,
        class: HolderId,
        desk: Option<HolderId>,
        selection: Selection,
    ) -> Result<Page, HubError> {
        let dates = self.dates()?;
        let page = self.read(move |engine| {
            engine.in_transaction(|transaction| {
                markbook::load(transaction, class, desk, selection, dates)
            })
        });
        Ok(page.await??)
    }
}
