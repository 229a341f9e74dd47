//! Tells a teacher's page how each entry of a list will be marked, by the rules that do the marking.

use std::sync::Arc;

use axum::body::{Body, to_bytes};
use axum::extract::State;
use axum::http::StatusCode;
use axum::{Extension, Json};
use serde::Serialize;

use super::Door;
use super::requests::Peer;
use crate::game::{self, BlankedClue, Clues, Doubt};
use crate::words;

/// As many entries as a preview has, and the bytes of a list of that many sentences.
const MOST_ENTRIES: usize = 1500;
const LARGEST_BODY: usize = 512 << 10;

/// What spelling makes of one entry.
#[derive(Serialize)]
pub struct Review {
    answers: Vec<String>,
    say: String,
    /// As a pupil gets it.
    clue: String,
    doubts: Vec<Doubt>,
    /// The entry with semicolons, if its commas may stand between synonyms.
    synonyms: Option<String>,
}

/// Answers a JSON array of `[puzzle, clue]` with a review of each, or null for one that cannot be played.
pub async fn review(
    State(door): State<Arc<Door>>,
    Extension(Peer(peer)): Extension<Peer>,
    body: Body,
) -> Result<Json<Vec<Option<Review>>>, StatusCode> {
    let permit = door.uploads.take_for(peer.ip());
    let permit = permit.or(Err(StatusCode::TOO_MANY_REQUESTS))?;
    let bytes = to_bytes(body, LARGEST_BODY).await;
    let bytes = bytes.or(Err(StatusCode::PAYLOAD_TOO_LARGE))?;
    let entries: Vec<(String, String)> =
        serde_json::from_slice(&bytes).or(Err(StatusCode::BAD_REQUEST))?;
    if entries.len() > MOST_ENTRIES {
        return Err(StatusCode::PAYLOAD_TOO_LARGE);
    }
    // The work holds its permit and its turn, so that hanging up does not free them early.
    let turn = Arc::clone(&door.reviewers).acquire_owned().await;
    let reviews = tokio::task::spawn_blocking(move || {
        let _held = (permit, turn);
        reviews_of(&entries)
    });
    reviews
        .await
        .map(Json)
        .or(Err(StatusCode::SERVICE_UNAVAILABLE))
}

/// The review of each of `entries`, tidied as `/add` would.
fn reviews_of(entries: &[(String, String)]) -> Vec<Option<Review>> {
    let tidied = |(answer, clue): &(String, String)| {
        words::playable(answer)
            .ok()
            .zip(words::printable(clue).ok())
    };
    let entries = Vec::from_iter(entries.iter().map(tidied));
    let clues = Clues::of(
        entries
            .iter()
            .flatten()
            .map(|(answer, clue)| (&**answer, &**clue)),
    );
    let review = |(answer, clue): &(String, String)| Review {
        answers: game::answers(answer),
        say: game::spoken(answer),
        clue: BlankedClue::new(clue, answer).text,
        doubts: clues.doubts(answer, clue),
        synonyms: game::as_synonyms(answer),
    };
    entries
        .iter()
        .map(|entry| entry.as_ref().map(review))
        .collect()
}
