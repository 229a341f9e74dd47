//! Reads the teacher's key, at start-up and again when asked. No message quotes it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use tracing::{error, info};

use super::signals::Reloads;
use crate::hub::{Hub, MAX_KEY_LEN, TeacherKey};

/// No more of the file than this is read.
const MAX_BYTES: u64 = 8192;

/// The key in the file at `path`.
pub fn read(path: &Path) -> Result<TeacherKey> {
    key_in(path).with_context(|| format!("cannot use the teacher's key in {}", path.display()))
}

/// Reads the key at `path` again whenever `asked`, and gives it to `hub` if it is good.
pub async fn keep_reloading(path: PathBuf, mut asked: Reloads, hub: Arc<Hub>) {
    loop {
        asked.next().await;
        let path = path.clone();
        let hub = Arc::clone(&hub);
        // On a thread of its own, so that no player waits on a disk.
        let _ = tokio::task::spawn_blocking(move || match read(&path) {
            Ok(key) => {
                hub.set_teacher_key(key);
                info!("read the teacher's key again");
            }
            Err(error) => error!("kept the old key: {error:#}"),
        })
        .await;
    }
}

/// The one line of text in the file at `path`, as a key.
fn key_in(path: &Path) -> Result<TeacherKey> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
    let (text, _, has_errors) = encoding_rs::UTF_8.decode(&bytes);
    let mut lines = text
        .split(['\r', '\n'])
        .map(str::trim)
        .filter(|line| !line.is_empty());
    let (Some(line), None) = (lines.next(), lines.next()) else {
        bail!("the file must have the key on one line, and nothing else");
    };
    ensure!(
        !has_errors && !line.contains(char::is_control),
        "it is not plain UTF-8 text"
    );
    TeacherKey::new(line).with_context(|| format!("a key has 1 to {MAX_KEY_LEN} bytes"))
}
