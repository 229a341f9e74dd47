//! The state file: a redb database of records, private to its owner and to one server.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use redb::backends::{FileBackend, InMemoryBackend};
use redb::{Database, ReadableDatabase, ReadableTable, StorageBackend, TableDefinition};

use super::records::{FORMAT, RecordKey, Records};

/// Its one row is the file's `FORMAT`. This table is the same in every version.
const VERSION: TableDefinition<(), u64> = TableDefinition::new("version");
const RECORDS: TableDefinition<RecordKey, &[u8]> = TableDefinition::new("records");
/// Enough that a thousand busy classes are not read back to be replaced. The default is 1 GiB.
const CACHE_SIZE: usize = 16 << 20;

/// The path of a state file, which no other server has.
pub struct StateFile {
    path: PathBuf,
    /// A file beside it, since the state file itself is replaced from time to time.
    _lock: File,
}

impl StateFile {
    /// Claims `path`, which need not exist yet.
    pub fn claim(path: &Path) -> Result<Self> {
        // A link is followed, so that replacing the file does not replace the link.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        ensure!(path.is_file() || !path.exists(), "it is not a regular file");
        let lock = private()
            .create(true)
            .open(path.with_added_extension("lock"))
            .context("cannot write in its folder")?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => bail!("another server is using it"),
            locked => locked.context("cannot lock it")?,
        }
        Ok(Self { path, _lock: lock })
    }

    /// Everything in the file. It is opened as a copy in memory, since even opening a database writes
    /// to it, and one that is refused must be left as it is.
    pub fn read(&self) -> Result<Records> {
        let bytes = match fs::read(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            read => read.context("cannot read it")?,
        };
        if bytes.is_empty() {
            return Ok(Records::default());
        }
        const DAMAGED: &str = "it is damaged, or is not a state file";
        let database = in_memory(bytes).context(DAMAGED)?;
        let version = version_in(&database).context(DAMAGED)?;
        ensure!(
            version == FORMAT,
            "it is from a newer version of the server: its format is {version}, and this one reads up to {FORMAT}"
        );
        records_in(&database).context(DAMAGED)
    }

    /// Replaces the file, all at once, with a new one that has these `records` and no trace of others.
    pub fn replace(&self, records: &Records) -> Result<Database, redb::Error> {
        let new = self.path.with_added_extension("new");
        let replace = || {
            let _ = fs::remove_file(&new);
            let file = private().create_new(true).open(&new)?;
            let database = Database::builder()
                .set_cache_size(CACHE_SIZE)
                .create_with_backend(FileBackend::new(file))?;
            write(&database, records, true)?;
            fs::rename(&new, &self.path)?;
            sync_folder(&self.path)?;
            Ok(database)
        };
        replace().inspect_err(|_| drop(fs::remove_file(&new)))
    }
}

/// Makes `changes` to `database`, which may be new, and waits for the disk.
pub fn write(database: &Database, changes: &Records, is_new: bool) -> Result<(), redb::Error> {
    let transaction = database.begin_write()?;
    if is_new {
        transaction.open_table(VERSION)?.insert((), FORMAT)?;
    }
    let mut table = transaction.open_table(RECORDS)?;
    for &key in &changes.removed {
        table.retain_in((key, u8::MIN)..=(key, u8::MAX), |_, _| false)?;
    }
    for (key, record) in &changes.written {
        table.insert(key, &record[..])?;
    }
    drop(table);
    Ok(transaction.commit()?)
}

/// The database whose file is `bytes`, with every checksum verified.
fn in_memory(bytes: Vec<u8>) -> Result<Database> {
    let copy = InMemoryBackend::new();
    copy.set_len(bytes.len() as u64)?;
    copy.write(0, &bytes)?;
    drop(bytes);
    Ok(Database::builder()
        .set_cache_size(CACHE_SIZE)
        .set_check_integrity_on_open(true)
        .create_with_backend(copy)?)
}

/// The format of `database`.
fn version_in(database: &Database) -> Result<u64> {
    let version = database.begin_read()?.open_table(VERSION)?.get_owned(())?;
    version
        .map(|version| version.value())
        .filter(|&version| version > 0)
        .context("it has no version")
}

/// The records in `database`.
fn records_in(database: &Database) -> Result<Records> {
    let mut records = Records::default();
    for row in database.begin_read()?.open_table(RECORDS)?.iter()? {
        let (key, record) = row?;
        records.written.insert(key.value(), record.value().into());
    }
    Ok(records)
}

/// Options for a file that only its owner may read. On Windows it takes its folder's rights.
fn private() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.read(true).write(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

/// Makes the name `path` outlast a power cut, where the system has a way.
fn sync_folder(path: &Path) -> io::Result<()> {
    let folder = path.parent().filter(|_| cfg!(unix));
    folder.map_or(Ok(()), |folder| File::open(folder)?.sync_all())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_with_any_byte_changed_is_refused_or_is_read_whole() {
        let folder = tempfile::tempdir().unwrap();
        let file = StateFile::claim(&folder.path().join("state")).unwrap();
        let written = (1..40)
            .map(|key| ((key, 0), vec![key as u8; 200]))
            .collect();
        let records = Records {
            written,
            removed: Vec::new(),
        };
        drop(file.replace(&records).unwrap());
        let bytes = fs::read(&file.path).unwrap();
        let in_use = (0..bytes.len()).filter(|&at| bytes[at] != 0);
        let mut refused = 0;
        for at in (0..320).step_by(5).chain(in_use.step_by(97)) {
            let mut damaged = bytes.clone();
            damaged[at] ^= 0x41;
            fs::write(&file.path, &damaged).unwrap();
            match file.read() {
                Ok(read) => assert!(read.written == records.written, "at {at}"),
                Err(_) => refused += 1,
            }
        }
        assert!(refused > 80, "{refused}");
    }
}
