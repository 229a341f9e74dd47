//! Brings the database up to date by numbered migrations.
//!
//! A node uses a database that has had later migrations as it is. So a migration must either only add, with
//! a default for each new column, or else make older nodes fail safely, as the second does.

use anyhow::{Result, ensure};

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
    let latest = latest(database)?;
    for (number, sql) in (1..).zip(MIGRATIONS).filter(|(number, _)| *number > latest) {
        database.run(sql)?;
        database.query("INSERT INTO migrations VALUES ($1)", &[&number])?;
    }
    Ok(())
}

/// Fails unless the database has had just this release's migrations.
pub fn require_current(database: &mut Database) -> Result<()> {
    let row = database.query_one(
        "SELECT to_regclass('migrations') IS NOT NULL AND to_regclass('holders') IS NOT NULL",
        &[],
    )?;
    ensure!(
        row.try_get::<_, bool>(0)?,
        "no server has used that database"
    );
    let latest = latest(database)?;
    let known = MIGRATIONS.len() as i32;
    ensure!(
        latest >= known,
        "it is from an older release. Start a node of this one first, which converts it"
    );
    ensure!(latest == known, "it is from a newer release");
    Ok(())
}

/// The number of the last migration that the database has had.
fn latest(database: &mut Database) -> Result<i32> {
    let row = database.query_one("SELECT coalesce(max(number), 0) FROM migrations", &[])?;
    Ok(row.try_get(0)?)
}
