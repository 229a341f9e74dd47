//! What a child and their teacher ask of the child's review.

use crate::hub::{Caller, NoPlace};
use crate::school::PupilNumber;
use crate::school::review::Review;
use crate::store::HolderId;
use crate::store::school::classes::Cardholder;
use crate::store::school::review;

impl Caller<'_> {
    /// Brings the review of a `child` up to date, and returns whether it has any words.
    pub async fn prepare_review(self, child: &Cardholder) -> Result<bool, NoPlace> {
        let (child, dates) = (child.clone(), self.dates()?);
        self.write(child.class, move |own| review::prepare(own, &child, dates))
            .await
    }

    /// The review of the `pupil` of `class`.
    pub async fn review(self, class: HolderId, pupil: PupilNumber) -> Result<Review, NoPlace> {
        self.read(move |engine| engine.together(|own| review::load(own, class, pupil)))
            .await
    }

    /// Takes `word` out of that review.
    pub async fn drop_word(
        self,
        class: HolderId,
        pupil: PupilNumber,
        word: String,
    ) -> Result<(), NoPlace> {
        self.change_class(class, move |own, dates| {
            review::drop_word(own, class, pupil, &word, dates.now)
        })
        .await
    }
}
