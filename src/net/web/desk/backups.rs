//! A backup of the whole state file, to and from the browser of a teacher who runs the server on their own computer.
//! It passes through a file beside the database, since it may not fit in memory.

use std::future::poll_fn;
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::Arc;

use anyhow::{Result, ensure};
use axum::Json;
use axum::body::{Body, HttpBody};
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};
use tokio::fs::File;
use tokio::io::AsyncWriteExt;
use tokio::sync::OwnedSemaphorePermit;
use tokio::task::spawn_blocking;
use tokio_util::io::ReaderStream;
use tracing::warn;

use super::access::Owner;
use super::error::ApiError;
use crate::net::web::WebState;
use crate::store::{backup, restore, transfer_path};

const MAX_BACKUP_BYTES: u64 = 4 << 30;
const CHUNK: usize = 256 << 10;

/// The file through which a backup comes or goes. Dropping it deletes that, and lets the next have it.
struct Transfer {
    path: PathBuf,
    _turn: OwnedSemaphorePermit,
}

impl Transfer {
    /// Claims the file beside the `state_file` of `state`, unless it is in use.
    fn begin(state: &WebState, state_file: &Path) -> Result<Self, ApiError> {
        let _turn = Arc::clone(&state.transfer)
            .try_acquire_owned()
            .or(Err(ApiError::Invalid("backup_failed")))?;
        Ok(Self {
            path: transfer_path(state_file),
            _turn,
        })
    }
}

impl Drop for Transfer {
    fn drop(&mut self) {
        // Whoever has it open can still read it.
        let _ = std::fs::remove_file(&self.path);
    }
}

/// Answers with a backup.
pub async fn download(
    State(state): State<Arc<WebState>>,
    Owner { state_file, .. }: Owner,
) -> Result<Response, ApiError> {
    let transfer = Transfer::begin(&state, &state_file)?;
    let written = on_thread("backup_failed", move || {
        backup::write_in_server(&state_file, &transfer.path)?;
        let file = std::fs::File::open(&transfer.path)?;
        Ok((file.metadata()?.len(), File::from_std(file)))
    });
    let (length, file) = written.await?;
    let headers = [
        (header::CONTENT_TYPE, "application/vnd.sqlite3".into()),
        (header::CONTENT_LENGTH, length.to_string()),
    ];
    Ok((
        headers,
        Body::from_stream(ReaderStream::with_capacity(file, CHUNK)),
    )
        .into_response())
}

/// Replaces all that the server has with the backup in `body`, and answers with a secret for that backup's own desk.
pub async fn restore(
    State(state): State<Arc<WebState>>,
    Owner { from, state_file }: Owner,
    body: Body,
) -> Result<Json<Value>, ApiError> {
    let transfer = Transfer::begin(&state, &state_file)?;
    receive(body, &transfer.path)
        .await
        .map_err(|error| failure("backup_failed", error))?;
    let path = transfer.path.clone();
    on_thread("bad_backup", move || restore::prepare_upload(&path)).await?;
    from.caller().restore(transfer.path.clone()).await?;
    let secret = from.caller().open_own_desk(None).await?;
    Ok(Json(
        json!({ "secret": secret.map(|secret| secret.to_string()) }),
    ))
}

/// Writes `body` to a private file at `path`.
async fn receive(mut body: Body, path: &Path) -> Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    options.mode(0o600);
    let mut file = options
        .write(true)
        .create(true)
        .truncate(true)
        .open(path)
        .await?;
    let mut length = 0;
    while let Some(frame) = poll_fn(|context| Pin::new(&mut body).poll_frame(context)).await {
        let bytes = frame?.into_data().unwrap_or_default();
        length += bytes.len() as u64;
        ensure!(length <= MAX_BACKUP_BYTES, "it is larger than 4 GiB");
        file.write_all(&bytes).await?;
    }
    Ok(file.flush().await?)
}

/// Runs `work` on another thread. If it fails, the error has this `code`.
async fn on_thread<T: Send + 'static>(
    code: &'static str,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T, ApiError> {
    let done = spawn_blocking(work)
        .await
        .unwrap_or_else(|panic| Err(panic.into()));
    done.map_err(|error| failure(code, error))
}

/// Logs `error`, and gives the failure with this `code`.
fn failure(code: &'static str, error: anyhow::Error) -> ApiError {
    warn!("cannot make or take a backup: {error:#}");
    ApiError::Invalid(code)
}
