//! Reads a teacher's file in memory, and answers with how it was read. Nothing is stored.

use std::sync::Arc;

use axum::body::{Body, to_bytes};
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use encoding_rs::Encoding;
use serde::Deserialize;

use super::Door;
use super::requests::Peer;
use crate::words::import::{self, Column, Limits, Options};

/// Far more than a room's list can hold, and little enough to read in a moment.
const LIMITS: Limits = Limits {
    bytes: 2 << 20,
    unzipped_bytes: 32 << 20,
    rows: 100_000,
    columns: 256,
    cells: 2_000_000,
};

/// The file's name, and what the teacher has chosen. Columns and sheets count from 1.
#[derive(Deserialize)]
pub struct Choices {
    #[serde(default)]
    name: String,
    sheet: Option<String>,
    puzzle: Option<usize>,
    clue: Option<usize>,
    separator: Option<String>,
    encoding: Option<String>,
}

/// Answers with a preview of the file in `body`.
pub async fn read(
    State(door): State<Arc<Door>>,
    Extension(Peer(peer)): Extension<Peer>,
    Query(choices): Query<Choices>,
    body: Body,
) -> Result<Response, StatusCode> {
    let _permit = door
        .uploads
        .take_for(peer.ip())
        .or(Err(StatusCode::TOO_MANY_REQUESTS))?;
    let bytes = to_bytes(body, LIMITS.bytes)
        .await
        .or(Err(StatusCode::PAYLOAD_TOO_LARGE))?;
    let options = Options {
        puzzle_column: choices.puzzle.map(Column::Number),
        clue_column: choices.clue.map(Column::Number),
        sheet: choices.sheet,
        separator: choices.separator,
        encoding: choices
            .encoding
            .and_then(|label| Encoding::for_label_no_replacement(label.as_bytes())),
        proposes_shorter: true,
        limits: LIMITS,
        ..Options::default()
    };
    let preview =
        door.work(move || Json(import::preview(&choices.name, &bytes, &options)).into_response());
    preview.await.ok_or(StatusCode::INTERNAL_SERVER_ERROR)
}
