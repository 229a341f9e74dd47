//! Where a database is: as a flag names it, and as a command finds it when none does.

use std::fs::{DirBuilder, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::settings;

/// What the other ways of naming a PostgreSQL database have, in lower case.
const SIGNS_OF_OTHER_FORMS: [&str; 7] = [
    "://",
    "jdbc:",
    "host=",
    "hostaddr=",
    "dbname=",
    "user=",
    "password=",
];

/// A state file, or a PostgreSQL database.
pub enum Location {
    File(PathBuf),
    /// PostgreSQL's URL, which no message may quote.
    Postgres(String),
}

impl Location {
    /// The database that was given as `state`.
    pub fn of(state: &Path) -> Result<Self> {
        let text = state.to_string_lossy();
        let plain = text.to_lowercase().replace(char::is_whitespace, "");
        if plain.starts_with("postgres:/") || plain.starts_with("postgresql:/") {
            return Ok(Self::Postgres(text.into()));
        }
        ensure!(
            state.is_file() || !SIGNS_OF_OTHER_FORMS.iter().any(|sign| plain.contains(sign)),
            "the database must be a file, or a URL like postgres://USER:PASSWORD@HOST:5432/DATABASE"
        );
        Ok(Self::File(state.into()))
    }

    /// The database for a command: any that was given as `state`, or else the one in the file of `settings`, or
    /// else the service's, or else the default file.
    pub fn find(state: Option<&Path>, settings: Option<&Path>) -> Result<Self> {
        if let Some(state) = state {
            return Self::of(state);
        } else if let Some(path) = settings {
            return Self::in_settings(path);
        }
        let service = Path::new(settings::OF_SERVICE);
        let has_default = default_path().is_ok_and(|path| path.exists());
        if File::open(service).is_ok() {
            // Someone who runs the server by hand may never have started the service.
            match Self::in_settings(service)? {
                Self::File(path) if !path.exists() && has_default => {}
                location => return Ok(location),
            }
        } else if service.exists() && !has_default {
            bail!(
                "cannot read {}, which names the service's database. Use sudo, or give --state",
                service.display()
            );
        }
        default_path().map(Self::File)
    }

    /// The database that the settings at `path` name.
    fn in_settings(path: &Path) -> Result<Self> {
        let state = settings::read(path, std::iter::empty())?.serve.state;
        Self::of(&state.with_context(|| format!("{} has no --state", path.display()))?)
    }

    /// Its path, if it is a file.
    pub fn file(self) -> Option<PathBuf> {
        match self {
            Self::File(path) => Some(path),
            Self::Postgres(_) => None,
        }
    }
}

/// The file in the user's data folder.
pub fn default_path() -> Result<PathBuf> {
    let folder = dirs::data_local_dir().context("this user has no data folder")?;
    Ok(folder.join("hangman-server").join("state.db"))
}

/// Makes `folder`, for its owner alone, unless it is there.
pub fn make_folder(folder: &Path) -> Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder
        .recursive(true)
        .create(folder)
        .with_context(|| format!("cannot make {}", folder.display()))
}
