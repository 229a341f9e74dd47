//! Passes a teacher's file to a child process, and answers with how it was read. Nothing is stored.

use std::io;
use std::process::{Output, Stdio};
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, to_bytes};
use axum::extract::{Query, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use tokio::io::AsyncWriteExt;
use tokio::process::Command;
use tokio::time::timeout;

use super::WebState;
use super::reader::{self, Choices};
use super::requests::Peer;
use crate::store::STATE_VARIABLE;
use crate::words::import::{ImportError, Preview};

/// An upload waits this long for a turn at being read.
const MAX_WAIT: Duration = Duration::from_secs(1);

/// Answers with a preview of the file in `body`.
pub async fn read(
    State(state): State<Arc<WebState>>,
    Extension(Peer(peer)): Extension<Peer>,
    Query(choices): Query<Choices>,
    body: Body,
) -> Result<Response, StatusCode> {
    let _permit = state
        .uploads
        .take_for(peer.ip())
        .or(Err(StatusCode::TOO_MANY_REQUESTS))?;
    let bytes = to_bytes(body, reader::MAX_FILE_BYTES)
        .await
        .or(Err(StatusCode::PAYLOAD_TOO_LARGE))?;
    let _turn = timeout(MAX_WAIT, state.readers.acquire())
        .await
        .or(Err(StatusCode::TOO_MANY_REQUESTS))?;
    match timeout(reader::MAX_TIME, run_reader(&choices, &bytes)).await {
        Ok(Ok(Output { status, stdout, .. })) if status.success() => {
            Ok(([(header::CONTENT_TYPE, "application/json")], stdout).into_response())
        }
        Ok(Ok(_)) => {
            let error = ImportError::Damaged("it made its reader crash".into());
            Ok(Json(Preview::from(error)).into_response())
        }
        Ok(Err(error)) => {
            state.node.refusals.failed_to_read(error);
            Err(StatusCode::SERVICE_UNAVAILABLE)
        }
        Err(_) => Ok(Json(reader::out_of_time()).into_response()),
    }
}

/// Runs a reader on `bytes` to its end. Dropping the future kills it, as when the browser hangs up.
async fn run_reader(choices: &Choices, bytes: &[u8]) -> io::Result<Output> {
    // After an upgrade in place, only this link still leads to the running program.
    let program = if cfg!(target_os = "linux") {
        "/proc/self/exe".into()
    } else {
        std::env::current_exe()?
    };
    let mut child = Command::new(program)
        .arg(reader::COMMAND)
        // It may hold the database's password.
        .env_remove(STATE_VARIABLE)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        // A parser's panic may quote the file, which must not reach the log.
        .stderr(Stdio::null())
        .kill_on_drop(true)
        .spawn()?;
    if let Some(mut input) = child.stdin.take() {
        let message = [&serde_json::to_vec(choices)?[..], b"\n", bytes].concat();
        // If the reader has ended early, its status says so.
        let _ = input.write_all(&message).await;
    }
    child.wait_with_output().await
}
