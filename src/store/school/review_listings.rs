//! What `/work` says of a pupil's review. Working a review out reads their year, so this is kept, and is deleted by
//! whatever could change it.

use anyhow::Result;

use crate::school::Date;
use crate::store::sql::{Query, Row, values};
use crate::store::{HolderId, Transaction, Value};

/// What `/work` says of a review.
#[derive(Default)]
pub struct ReviewListing {
    /// Its words and their clues in lower case, one to a line.
    pub texts: String,
    pub words: u64,
    pub left: usize,
}

/// The statement whose rows [`read_listing`] takes, for the pupil with this `id` at `date`.
pub(super) fn listing_query(id: u64, date: Date) -> Query {
    Query(
        "SELECT texts, words, words_left FROM review_listings WHERE pupil = $1 AND made <= $2 AND valid_until > $2",
        values![id, date],
    )
}

/// The listing in `rows`, unless there is none that is up to date.
pub(super) fn read_listing(mut rows: Vec<Row>) -> Result<Option<ReviewListing>> {
    let Some(mut row) = rows.pop() else {
        return Ok(None);
    };
    Ok(Some(ReviewListing {
        texts: row.take()?,
        words: row.take()?,
        left: row.take::<u32>()? as usize,
    }))
}

/// Deletes the listing of the pupil with this `id`.
pub(super) fn outdate(transaction: &mut dyn Transaction, id: u64) -> Result<()> {
    transaction.write(Query(
        "DELETE FROM review_listings WHERE pupil = $1",
        values![id],
    ))
}

/// Deletes the listing if it has the `word` that they have just missed. Any other word is not due
/// before the listing runs out.
pub(super) fn note_miss(transaction: &mut dyn Transaction, id: u64, word: &str) -> Result<()> {
    transaction.write(Query(
        "DELETE FROM review_listings WHERE pupil = $1 AND replace(texts, $2, '') <> texts",
        values![id, word.to_lowercase()],
    ))
}

/// Deletes the listings of all the pupils of these `classes`.
pub(super) fn outdate_classes(
    transaction: &mut dyn Transaction,
    classes: impl IntoIterator<Item = HolderId>,
) -> Result<()> {
    transaction.write(Query(
        "DELETE FROM review_listings WHERE class = ANY ($1)",
        values![Value::list(classes)],
    ))
}
