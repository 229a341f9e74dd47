//! What lets a statement be written once for both engines.
//!
//! Statements are in PostgreSQL's dialect, and keep to what SQLite takes too. For SQLite, `= ANY
//! ($1)` is translated, and `FOR NO KEY UPDATE` is dropped, since it has one writer.

mod value;

use anyhow::{Context, Result};

pub use value::{Row, Value};

/// Makes a statement's values, or a row's, from anything that converts.
macro_rules! values {
    ($($value:expr),* $(,)?) => { vec![$($value.into()),*] };
}
pub(super) use values;

/// One connection to the database. Every call waits for it.
pub trait Engine: Send {
    /// Runs `work` as one transaction. If that fails or panics, nothing of it is kept.
    fn transaction(
        &mut self,
        work: &mut dyn FnMut(&mut dyn Transaction) -> Result<()>,
    ) -> Result<()>;

    /// The rows of one `query` that changes nothing, with no transaction around it.
    fn query(&mut self, query: Query) -> Result<Vec<Row>>;
}

/// A transaction in progress.
pub trait Transaction {
    /// The rows of each of `queries`. They take one round trip together.
    fn read(&mut self, queries: Vec<Query>) -> Result<Vec<Vec<Row>>>;

    /// Runs `query`. It may be sent, and so may fail, only with the next read or the commit.
    fn write(&mut self, query: Query) -> Result<()>;

    /// Adds `rows` to `table`, as `write` does. No two may have the same key.
    fn put(&mut self, table: &'static Table, rows: Vec<Vec<Value>>) -> Result<()>;
}

/// A statement, and the values of its `$1`, `$2` and so on.
pub struct Query(pub &'static str, pub Vec<Value>);

/// A table that rows are put into.
pub struct Table {
    pub name: &'static str,
    /// Each with its type in PostgreSQL.
    pub columns: &'static [(&'static str, &'static str)],
    /// How many of the first columns are its key.
    pub key_length: usize,
    /// Whether a row takes the place of one with the same key. If not, it is left out.
    pub replaces: bool,
    /// How many of its last columns SQLite pads, so that no trace of them outlasts their row.
    pub padded_columns: usize,
}

impl Table {
    /// The names of its columns.
    pub fn column_names(&self) -> Vec<&'static str> {
        self.columns.iter().map(|(name, _)| *name).collect()
    }

    /// The end of a statement that inserts these `columns`. A row that is there already is not written.
    pub fn on_conflict(&self, columns: &[&str]) -> String {
        if !self.replaces {
            return "ON CONFLICT DO NOTHING".into();
        }
        let (key, rest) = columns.split_at(self.key_length);
        let of = |table: &str| {
            rest.iter()
                .map(|column| format!("{table}.{column}"))
                .collect::<Vec<_>>()
                .join(", ")
        };
        format!(
            "ON CONFLICT ({}) DO UPDATE SET ({}) = ({new}) WHERE ({}) IS DISTINCT FROM ({new})",
            key.join(", "),
            rest.join(", "),
            of(self.name),
            new = of("excluded"),
        )
    }
}

impl dyn Engine + '_ {
    /// Like `transaction`, for `work` that has a result.
    pub fn in_transaction<T>(
        &mut self,
        work: impl FnOnce(&mut dyn Transaction) -> Result<T>,
    ) -> Result<T> {
        let mut work = Some(work);
        let mut result = None;
        self.transaction(&mut |transaction| {
            result = work.take().map(|work| work(transaction)).transpose()?;
            Ok(())
        })?;
        result.context("a transaction did not run")
    }
}

impl dyn Transaction + '_ {
    /// Like `read`, for a fixed number of `queries`.
    pub fn read_each<const N: usize>(&mut self, queries: [Query; N]) -> Result<[Vec<Row>; N]> {
        let rows = self.read(queries.into())?;
        rows.try_into().ok().context("a query has no result")
    }
}
