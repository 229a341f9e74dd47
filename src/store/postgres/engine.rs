//! Runs the statements that both engines take. Writes wait for the next read or for the commit, so a
//! transaction that reads once and then writes takes two round trips.

use std::borrow::Cow;
use std::error::Error;

use anyhow::Result;
use tokio_postgres::types::{FromSql, IsNull, ToSql, Type, to_sql_checked};
use tokio_util::bytes::BytesMut;

use super::connection::{Call, Database};
use crate::store::sql::{Engine, Query, Row, Table, Transaction, Value};

/// One statement puts this many rows at most, and this many are sent as soon as they wait.
const MAX_ROWS: usize = 10_000;

/// A connection whose transactions see the database as it was at one moment.
pub struct Reader(pub Database);

/// A transaction in progress. Dropping it before its commit undoes it, even in a panic.
pub struct OpenTransaction<'a> {
    database: &'a mut Database,
    /// The statements that have yet to be sent, and how many rows they put.
    waiting: Vec<(Cow<'static, str>, Vec<Value>)>,
    waiting_rows: usize,
    is_committed: bool,
}

impl<'a> OpenTransaction<'a> {
    /// A transaction that starts with the statement `begin`. Nothing is sent yet.
    pub fn new(database: &'a mut Database, begin: &'static str) -> Self {
        database.drop_if_ended();
        Self {
            database,
            waiting: vec![(begin.into(), Vec::new())],
            waiting_rows: 0,
            is_committed: false,
        }
    }

    /// The rows of the statement `sql` with these `values`, which is sent after those that wait.
    pub fn query(
        &mut self,
        sql: &str,
        values: &[&(dyn ToSql + Sync)],
    ) -> Result<Vec<tokio_postgres::Row>> {
        Ok(self
            .send(Some((sql, values.into())))?
            .pop()
            .unwrap_or_default())
    }

    /// Makes its changes last.
    pub fn commit(mut self) -> Result<()> {
        self.query("COMMIT", &[])?;
        self.is_committed = true;
        Ok(())
    }

    /// Sends the statements that wait and any `last` one, and returns the rows of each.
    fn send(&mut self, last: Option<Call>) -> Result<Vec<Vec<tokio_postgres::Row>>> {
        let waiting = std::mem::take(&mut self.waiting);
        self.waiting_rows = 0;
        let mut calls: Vec<_> = waiting
            .iter()
            .map(|(sql, values)| call(sql, values))
            .collect();
        if let Some(last) = last {
            calls.push(last);
        }
        self.database.pipeline(&calls)
    }

    /// Runs `work` in it, and commits.
    fn run(mut self, work: &mut dyn FnMut(&mut dyn Transaction) -> Result<()>) -> Result<()> {
        work(&mut self)?;
        self.commit()
    }
}

impl Drop for OpenTransaction<'_> {
    fn drop(&mut self) {
        if !self.is_committed {
            self.database.close();
        }
    }
}

impl Transaction for OpenTransaction<'_> {
    fn read(&mut self, queries: Vec<Query>) -> Result<Vec<Vec<Row>>> {
        let writes = self.waiting.len();
        self.waiting.extend(
            queries
                .into_iter()
                .map(|Query(sql, values)| (sql.into(), values)),
        );
        self.send(None)?
            .into_iter()
            .skip(writes)
            .map(read_rows)
            .collect()
    }

    fn write(&mut self, Query(sql, values): Query) -> Result<()> {
        self.waiting.push((sql.into(), values));
        Ok(())
    }

    fn put(&mut self, table: &'static Table, rows: Vec<Vec<Value>>) -> Result<()> {
        let mut rows = rows.into_iter();
        while rows.len() > 0 {
            self.waiting_rows += rows.len().min(MAX_ROWS);
            let mut columns: Vec<_> = table.columns.iter().map(|_| Vec::new()).collect();
            for row in rows.by_ref().take(MAX_ROWS) {
                for (column, value) in columns.iter_mut().zip(row) {
                    column.push(value);
                }
            }
            let columns = columns.into_iter().map(Value::List).collect();
            self.waiting.push((insert_into(table).into(), columns));
            if self.waiting_rows >= MAX_ROWS {
                self.send(None)?;
            }
        }
        Ok(())
    }
}

impl Engine for Database {
    fn transaction(
        &mut self,
        work: &mut dyn FnMut(&mut dyn Transaction) -> Result<()>,
    ) -> Result<()> {
        OpenTransaction::new(self, "BEGIN").run(work)
    }

    fn query(&mut self, Query(sql, values): Query) -> Result<Vec<Row>> {
        self.drop_if_ended();
        read_rows(
            self.pipeline(&[call(sql, &values)])?
                .pop()
                .unwrap_or_default(),
        )
    }
}

impl Engine for Reader {
    fn transaction(
        &mut self,
        work: &mut dyn FnMut(&mut dyn Transaction) -> Result<()>,
    ) -> Result<()> {
        OpenTransaction::new(
            &mut self.0,
            "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
        )
        .run(work)
    }

    fn query(&mut self, query: Query) -> Result<Vec<Row>> {
        Engine::query(&mut self.0, query)
    }
}

/// The call of `sql` with these `values`.
fn call<'a>(sql: &'a str, values: &'a [Value]) -> Call<'a> {
    (sql, values.iter().map(|value| value as _).collect())
}

/// The statement that puts rows into `table`, given an array for each column.
fn insert_into(table: &Table) -> String {
    let columns = table.column_names();
    let arrays = table
        .columns
        .iter()
        .zip(1..)
        .map(|((_, kind), place)| format!("${place}::{kind}[]"));
    format!(
        "INSERT INTO {} ({}) SELECT * FROM unnest({}) {}",
        table.name,
        columns.join(", "),
        Vec::from_iter(arrays).join(", "),
        table.on_conflict(&columns)
    )
}

/// The values of `rows`.
fn read_rows(rows: Vec<tokio_postgres::Row>) -> Result<Vec<Row>> {
    let read = |row: tokio_postgres::Row| {
        let mut values = Vec::with_capacity(row.len());
        for column in 0..row.len() {
            values.push(row.try_get(column)?);
        }
        Ok(Row(values.into_iter()))
    };
    rows.into_iter().map(read).collect()
}

impl ToSql for Value {
    fn to_sql(
        &self,
        kind: &Type,
        out: &mut BytesMut,
    ) -> Result<IsNull, Box<dyn Error + Sync + Send>> {
        match self {
            Self::Null => Ok(IsNull::Yes),
            Self::Number(number) if *kind == Type::BOOL => (*number != 0).to_sql(kind, out),
            Self::Number(number) => number.to_sql_checked(kind, out),
            Self::Text(text) => text.to_sql_checked(kind, out),
            Self::Bytes(bytes) => bytes.to_sql_checked(kind, out),
            Self::List(items) => items.to_sql_checked(kind, out),
        }
    }

    fn accepts(_: &Type) -> bool {
        true
    }

    to_sql_checked!();
}

impl FromSql<'_> for Value {
    fn from_sql(kind: &Type, raw: &[u8]) -> Result<Self, Box<dyn Error + Sync + Send>> {
        Ok(match *kind {
            Type::BOOL => Self::Number(bool::from_sql(kind, raw)?.into()),
            Type::INT8 => Self::Number(i64::from_sql(kind, raw)?),
            Type::TEXT => Self::Text(String::from_sql(kind, raw)?),
            _ => Self::Bytes(raw.into()),
        })
    }

    fn from_sql_null(_: &Type) -> Result<Self, Box<dyn Error + Sync + Send>> {
        Ok(Self::Null)
    }

    fn accepts(_: &Type) -> bool {
        true
    }
}
