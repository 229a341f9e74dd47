//! Runs the statements that both engines take.

use std::path::PathBuf;
use std::sync::Weak;

use anyhow::{Context, Result};
use parking_lot::{Mutex, MutexGuard};
use rusqlite::types::{Assign, Null, ToSql, ValueRef};
use rusqlite::{Connection, OpenFlags, params_from_iter};

use super::{OpenFile, schema};
use crate::store::sql::{Engine, Query, Row, Table, Transaction, Value};
use crate::store::yield_if_busy;

/// Shares the file's one writing connection, for as long as its store has it open.
#[derive(Clone)]
pub struct Writer(pub(super) Weak<Mutex<OpenFile>>);

/// Reads the file at this path beside the writer. It connects for each call, so it never has an old file.
pub struct Reader(pub(super) PathBuf);

/// A connection, as what statements are run on.
pub struct Statements<'a>(pub &'a Connection);

impl Writer {
    /// Runs `work` on the file when it is this writer's turn.
    fn with_file<T>(&self, work: impl FnOnce(&mut OpenFile) -> Result<T>) -> Result<T> {
        let file = self.0.upgrade().context("it is closed")?;
        let mut turn = file.lock();
        let result = work(&mut turn);
        // However busy homework is, a lesson's save is next.
        MutexGuard::unlock_fair(turn);
        result
    }
}

impl Engine for Writer {
    fn transaction(
        &mut self,
        work: &mut dyn FnMut(&mut dyn Transaction) -> Result<()>,
    ) -> Result<()> {
        self.with_file(|file| {
            file.check_file()?;
            let transaction = file.connection()?.transaction()?;
            work(&mut Statements(&transaction))?;
            Ok(transaction.commit()?)
        })
    }

    fn query(&mut self, query: Query) -> Result<Vec<Row>> {
        self.with_file(|file| Statements(file.connection()?).run(query))
    }
}

impl Reader {
    /// A new connection.
    fn connect(&self) -> Result<Connection> {
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        Ok(Connection::open_with_flags(&self.0, flags)?)
    }
}

impl Engine for Reader {
    fn transaction(
        &mut self,
        work: &mut dyn FnMut(&mut dyn Transaction) -> Result<()>,
    ) -> Result<()> {
        let mut connection = self.connect()?;
        let transaction = connection.transaction()?;
        work(&mut Statements(&transaction))
    }

    fn query(&mut self, query: Query) -> Result<Vec<Row>> {
        Statements(&self.connect()?).run(query)
    }
}

impl Statements<'_> {
    /// The rows of one statement.
    pub fn run(&self, Query(sql, values): Query) -> Result<Vec<Row>> {
        let mut statement = self.0.prepare_cached(&in_own_words(sql))?;
        let width = statement.column_count();
        let rows = statement.query_map(params_from_iter(values), |row| {
            yield_if_busy();
            let mut values = Vec::with_capacity(width);
            for column in 0..width {
                values.push(match row.get_ref(column)? {
                    ValueRef::Integer(number) => Value::Number(number),
                    ValueRef::Text(text) => Value::Text(String::from_utf8_lossy(text).into()),
                    ValueRef::Blob(bytes) => Value::Bytes(bytes.into()),
                    ValueRef::Null | ValueRef::Real(_) => Value::Null,
                });
            }
            Ok(Row(values.into_iter()))
        })?;
        Ok(rows.collect::<Result<_, _>>()?)
    }
}

impl Transaction for Statements<'_> {
    fn read(&mut self, queries: Vec<Query>) -> Result<Vec<Vec<Row>>> {
        queries.into_iter().map(|query| self.run(query)).collect()
    }

    fn write(&mut self, query: Query) -> Result<()> {
        self.run(query).map(drop)
    }

    fn put(&mut self, table: &'static Table, rows: Vec<Vec<Value>>) -> Result<()> {
        if rows.is_empty() {
            return Ok(());
        }
        let mut columns = table.column_names();
        let mut places = vec!["?"; columns.len()];
        if table.padded_columns > 0 {
            columns.push("padding");
            places.push("zeroblob(?)");
        }
        let mut insert = self.0.prepare_cached(&format!(
            "INSERT INTO {} ({}) VALUES ({}) {}",
            table.name,
            columns.join(", "),
            places.join(", "),
            table.on_conflict(&columns)
        ))?;
        for mut row in rows {
            if table.padded_columns > 0 {
                let padding = padding_for(row.iter().rev().take(table.padded_columns));
                row.push(Value::Number(padding as i64));
            }
            insert.execute(params_from_iter(row))?;
            yield_if_busy();
        }
        Ok(())
    }
}

/// The padding for a row that ends in these `values`.
fn padding_for<'a>(values: impl Iterator<Item = &'a Value>) -> usize {
    let lengths = values.filter_map(|value| match value {
        Value::Text(text) => Some(text.len()),
        Value::Bytes(bytes) => Some(bytes.len()),
        _ => None,
    });
    lengths
        .reduce(|sum, length| sum + length)
        .map_or(0, schema::padding)
}

/// A statement in PostgreSQL's dialect, as SQLite takes it. A list is given to it as JSON.
fn in_own_words(sql: &str) -> String {
    let sql = sql.trim_end_matches(" FOR NO KEY UPDATE").replace('$', "?");
    let mut pieces = sql.split("= ANY (");
    let mut translated = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        translated += "IN (SELECT value FROM json_each(";
        translated += &piece.replacen(')', "))", 1);
    }
    translated
}

/// `value` as a member of a list.
fn as_json(value: &Value) -> serde_json::Value {
    match value {
        Value::Number(number) => (*number).into(),
        Value::Text(text) => text.as_str().into(),
        Value::List(items) => items.iter().map(as_json).collect(),
        Value::Null | Value::Bytes(_) => serde_json::Value::Null,
    }
}

impl ToSql for Value {
    fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
        match self {
            Self::Null => Null.to_sql(to),
            Self::Number(number) => number.to_sql(to),
            Self::Text(text) => text.to_sql(to),
            Self::Bytes(bytes) => bytes.to_sql(to),
            Self::List(_) => as_json(self).to_string().to_sql(to),
        }
    }
}
