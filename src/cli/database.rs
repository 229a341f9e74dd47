//! Where the database is, `backup` and `copy`.

use std::fs::DirBuilder;
use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::flags::Serve;
use super::signals;
use crate::hub::Keeper;
use crate::store::{self, Sqlite, Store};
use crate::text::counted;

/// What a server has to keep things in.
pub enum Database {
    Open(Box<dyn Store>),
    NotWanted,
    /// The default file could not be opened.
    Lacking,
}

/// The database that `config` asks for, for a server that other nodes may reach at `node`. Only one
/// that was named has to work.
pub fn open(config: &Serve, node: Option<SocketAddr>) -> Result<Database> {
    if let Some(url) = config.state.as_deref().and_then(as_url) {
        return open_postgres(url, node).map(Database::Open);
    } else if node.is_some() {
        bail!("--node needs a database that the nodes share: --state postgres://…");
    } else if let Some(path) = &config.state {
        return serve_from(path).map(Database::Open);
    } else if !wants_default(config) {
        return Ok(Database::NotWanted);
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
        Some(state) => as_url(state).is_none().then(|| state.clone()),
        None => default_path().ok().filter(|_| wants_default(config)),
    }
}

/// Whether `config` asks for the default file if it names no database.
fn wants_default(config: &Serve) -> bool {
    !config.no_state && config.listen.is_empty()
}

/// Writes a `copy` of the database at `state`, or of the default one.
pub fn back_up(state: Option<PathBuf>, copy: &Path) -> Result<()> {
    let path = state.map_or_else(default_path, Ok)?;
    ensure!(
        as_url(&path).is_none(),
        "backup is for a state file. For PostgreSQL, use pg_dump"
    );
    store::back_up(&path, copy).with_context(|| format!("cannot back up {}", path.display()))
}

/// Copies the state `file` into the PostgreSQL database at `url`, and says how much that was.
pub fn copy(file: &Path, url: &str) -> Result<()> {
    ensure!(
        as_url(file).is_none() && as_url(url.as_ref()).is_some(),
        "give the state file first, and then a postgres:// URL"
    );
    ensure!(file.exists(), "there is no state file {}", file.display());
    let (mut from, mut to) = (open_file(file)?, open_postgres(url, None)?);
    let totals = store::copy(&mut from, &mut *to).context("nothing was copied")?;
    let (codes, tokens) = (totals.codes as usize, totals.tokens as usize);
    Ok(writeln!(
        io::stdout(),
        "copied {} and {}",
        counted(codes, "code", "codes"),
        counted(tokens, "token", "tokens")
    )?)
}

/// What was given for `state`, if that is PostgreSQL's URL and not a file. No message may quote it.
fn as_url(state: &Path) -> Option<&str> {
    let is_url = |(scheme, _): (&str, _)| {
        ["postgres", "postgresql"].contains(&&*scheme.trim().to_lowercase())
    };
    state
        .to_str()
        .filter(|text| text.split_once(":/").is_some_and(is_url))
}

/// The store at `url`, for a server that other nodes may reach at `node`.
fn open_postgres(url: &str, node: Option<SocketAddr>) -> Result<Box<dyn Store>> {
    store::open_postgres(url, node).context("cannot use PostgreSQL")
}

/// The store in the user's data folder, and its path.
fn open_default() -> Result<(Box<dyn Store>, PathBuf)> {
    let (path, mut builder) = (default_path()?, DirBuilder::new());
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    let folder = path.parent().unwrap_or(&path);
    builder
        .recursive(true)
        .create(folder)
        .with_context(|| format!("cannot make {}", folder.display()))?;
    Ok((serve_from(&path)?, path))
}

/// As `open_file`, for a server, which has to outlast a file that cannot grow.
fn serve_from(path: &Path) -> Result<Box<dyn Store>> {
    signals::survive_file_size_limit().context("cannot handle signals")?;
    Ok(Box::new(open_file(path)?))
}

/// The store in the file at `path`.
fn open_file(path: &Path) -> Result<Sqlite> {
    Keeper::open_file(path).with_context(|| format!("cannot use the state file {}", path.display()))
}

/// The file in the user's data folder.
fn default_path() -> Result<PathBuf> {
    let folder = dirs::data_local_dir().context("this user has no data folder")?;
    Ok(folder.join("hangman-server").join("state.db"))
}
