//! What a class's teacher asks of its plan, and of its markbook.

use crate::hub::{Caller, NoPlace};
use crate::rules::Denial;
use crate::school::plan::Plan;
use crate::store::HolderId;
use crate::store::school::markbook::{self, Page, Selection};
use crate::store::school::plans::{self, Stored};

impl Caller<'_> {
    /// The plan of `class`.
    pub async fn plan(self, class: HolderId) -> Result<Stored, NoPlace> {
        self.read(move |engine| engine.together(|own| plans::load(own, class)))
            .await
    }

    /// Gives `class` this `plan` within the quotas, in place of the one with this `version`.
    pub async fn save_plan(self, class: HolderId, version: u64, plan: Plan) -> Result<(), NoPlace> {
        if !plan.is_valid() {
            return Err(Denial::BadPlan.into());
        }
        self.require_quota()?;
        let _turn = self.take_turn(class).await?;
        let saved = self.change_class(class, move |own, dates| {
            plans::save(own, class, version, &plan, dates)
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
    ) -> Result<Page, NoPlace> {
        let dates = self.dates()?;
        let page = self.read(move |engine| {
            engine.together(|own| markbook::load(own, class, desk, selection, dates))
        });
        Ok(page.await??)
    }
}
