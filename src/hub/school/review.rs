//! What a child and their teacher ask of the child's review.

use crate::hub::{Caller, HubError};
use crate::school::PupilNumber;
use crate::school::review::Review;
use crate::store::HolderId;
use crate::store::school::classes::Cardholder;
use crate::store::school::review;

impl Caller<'_> {
    /// Brings the review of a `child` up to date, and returns whether it has any words.
    pub async fn prepare_review(self, child: &Cardholder) -> Result<bool, HubError> {
        let child = child.clone();
        let dates = self.dates()?;
        self.write(child.class, move |transaction| {
            review::prepare(transaction, &child, dates)
        })
        .await
    }

    /// The review of the `pupil` of `class`.
    pub async fn review(self, class: HolderId, pupil: PupilNumber) -> Result<Review, HubError> {
        self.read(move |engine| {
            engine.in_transaction(|transaction| review::load(transaction, class, pupil))
        })
        .await
    }

    /// Takes `word` out of that review.
    pub async fn drop_word(
        self,
        class: HolderId,
        pupil: PupilNumber,
        word: String,
    ) -> Result<(), HubError> {
        self.change_class(class, move |transaction, dates| {
            review::drop_word(transaction, class, pupil, &word, dates.now)
        })
        .await
    }
}
