//! The tests that are open in a class, which close the practice of their words.

use std::collections::BTreeMap;

use anyhow::Result;

use crate::homework::OpenTest;
use crate::school::{Date, PupilNumber};
use crate::store::HolderId;
use crate::store::sql::{Query, Row, values};

/// The statement whose rows [`read`] takes, for the tests of `class` that are open at `date`. Each row has a
/// word, or else an excused pupil.
pub fn query(class: HolderId, date: Date) -> Query {
    Query(
        "SELECT work, answer, NULL FROM assignments JOIN items USING (work)
         WHERE class = $1 AND is_test AND ended IS NULL AND opens <= $2 AND NOT is_removed
         UNION ALL
         SELECT work, NULL, number FROM assignments JOIN drills USING (work) JOIN pupils ON id = pupil
         WHERE assignments.class = $1 AND is_test AND ended IS NULL AND opens <= $2 AND has_sat",
        values![class, date],
    )
}

/// The tests in `rows`.
pub fn read(rows: Vec<Row>) -> Result<Vec<OpenTest>> {
    let mut tests = BTreeMap::<u64, OpenTest>::new();
    for mut row in rows {
        let test = tests.entry(row.take()?).or_default();
        test.words.extend(
            row.take::<Option<String>>()?
                .map(|word| word.to_lowercase()),
        );
        test.excused.extend(row.take::<Option<PupilNumber>>()?);
    }
    Ok(tests.into_values().collect())
}
