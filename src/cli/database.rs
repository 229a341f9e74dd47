//! Where the database is, and `backup`.

use std::fs::DirBuilder;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::flags::Serve;
use super::signals;
use crate::hub::Keeper;
use crate::store::{self, Store};

/// The store that `config` asks for, if any. Only a file that was named has to work.
pub fn open(config: &Serve) -> Result<Option<Store>> {
    if let Some(path) = &config.state {
        return open_file(path).map(Some);
    } else if config.no_state || !config.listen.is_empty() {
        return Ok(None);
    }
    let (store, news) = match open_default() {
        Ok((store, path)) => (
            Some(store),
            format!("keeping classes in {}", path.display()),
        ),
        Err(error) => (
            None,
            format!("warning: classes will not be kept: {error:#}"),
        ),
    };
    // If standard error is closed, the server carries on without it.
    let _ = writeln!(io::stderr(), "{news}");
    Ok(store)
}

/// Writes a `copy` of the database at `state`, or of the default one.
pub fn back_up(state: Option<PathBuf>, copy: &Path) -> Result<()> {
    let path = state.map_or_else(default_path, Ok)?;
    store::back_up(&path, copy).with_context(|| format!("cannot back up {}", path.display()))
}

/// The store in the user's data folder, and its path.
fn open_default() -> Result<(Store, PathBuf)> {
    let (path, mut builder) = (default_path()?, DirBuilder::new());
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    let folder = path.parent().unwrap_or(&path);
    builder
        .recursive(true)
        .create(folder)
        .with_context(|| format!("cannot make {}", folder.display()))?;
    Ok((open_file(&path)?, path))
}

/// The store in the file at `path`.
fn open_file(path: &Path) -> Result<Store> {
    signals::survive_file_size_limit().context("cannot handle signals")?;
    Keeper::open_store(path)
        .with_context(|| format!("cannot use the state file {}", path.display()))
}

/// The file in the user's data folder.
fn default_path() -> Result<PathBuf> {
    let folder = dirs::data_local_dir().context("this user has no data folder")?;
    Ok(folder.join("hangman-server").join("state.db"))
}
