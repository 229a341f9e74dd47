//! Brings the database up to date by numbered migrations.
//!
//! A node uses a database that has had later migrations as it is. So a migration must either only add, with
//! a default for each new column, or else make older nodes fail safely, as the second does.

use anyhow::Result;

use super::connection::Database;

const MIGRATIONS: [&str; 2] = [
    include_str!("migrations/1.sql"),
    include_str!("migrations/2.sql"),
];

/// Runs each migration that the database has not had, inside the caller's transaction.
pub fn migrate(database: &mut Database) -> Result<()> {
    // Nodes that start together take turns here. The number is "Hang".
    database.run("SELECT pg_advisory_xact_lock(1214344807)")?;
    database.run("CREATE TABLE IF NOT EXISTS migrations (number integer PRIMARY KEY)")?;
    let latest: i32 = database
        .query_one("SELECT coalesce(max(number), 0) FROM migrations", &[])?
        .try_get(0)?;
    for (number, sql) in (1..).zip(MIGRATIONS).filter(|(number, _)| *number > latest) {
        database.run(sql)?;
        database.query("INSERT INTO migrations VALUES ($1)", &[&number])?;
    }
    Ok(())
}
