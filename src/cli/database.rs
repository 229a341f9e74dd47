//! Opens a server's database.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::flags::Serve;
use super::location::{Location, default_path, make_folder};
use super::signals;
use crate::hub::Persister;
use crate::store::{self, Sqlite, Store};

/// The result of opening a server's database.
pub enum Database {
    Open(Box<dyn Store>),
    NotWanted,
    /// The default file could not be opened.
    Lacking,
}

/// The database that `config` asks for, for a server that other nodes may reach at `node`. Only one
/// that was named has to work.
pub fn open(config: &Serve, node: Option<SocketAddr>) -> Result<Database> {
    match config.state.as_deref().map(Location::of).transpose()? {
        Some(Location::Postgres(url)) => return open_postgres(&url, node).map(Database::Open),
        _ if node.is_some() => {
            bail!("--node needs a database that the nodes share: --state postgres://…")
        }
        Some(Location::File(path)) => return serve_from(&path).map(Database::Open),
        None if !wants_default(config) => return Ok(Database::NotWanted),
        None => {}
    }
    let (store, news) = match open_default() {
        Ok((store, path)) => (
            Database::Open(store),
            format!("keeping classes in {}", path.display()),
        ),
        Err(error) => (
            Database::Lacking,
            format!("warning: classes will not be kept: {error:#}"),
        ),
    };
    // If standard error is closed, the server carries on without it.
    let _ = writeln!(io::stderr(), "{news}");
    Ok(store)
}

/// The file that `config` asks for as the database, if it asks for one.
pub fn file(config: &Serve) -> Option<PathBuf> {
    match &config.state {
        Some(state) => Location::of(state).ok()?.file(),
        None => default_path().ok().filter(|_| wants_default(config)),
    }
}

/// Whether `config` asks for the default file if it names no database.
fn wants_default(config: &Serve) -> bool {
    !config.no_state && config.listen.is_empty()
}

/// The store at `url`, for a server that other nodes may reach at `node`.
pub fn open_postgres(url: &str, node: Option<SocketAddr>) -> Result<Box<dyn Store>> {
    store::open_postgres(url, node).context("cannot use PostgreSQL")
}

/// The store in the user's data folder, and its path.
fn open_default() -> Result<(Box<dyn Store>, PathBuf)> {
    let path = default_path()?;
    make_folder(path.parent().unwrap_or(&path))?;
    Ok((serve_from(&path)?, path))
}

/// Like `open_file`, for a server, which has to outlast a file that cannot grow.
fn serve_from(path: &Path) -> Result<Box<dyn Store>> {
    signals::survive_file_size_limit().context("cannot handle signals")?;
    Ok(Box::new(open_file(path)?))
}

/// The store in the file at `path`.
pub fn open_file(path: &Path) -> Result<Sqlite> {
    Persister::open_file(path)
        .with_context(|| format!("cannot use the state file {}", path.display()))
}
