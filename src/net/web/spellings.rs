//! Tells a teacher's page which entries of a list can be played, and how each will be marked, by the rules
//! that do both.

use std::collections::HashSet;
use std::sync::Arc;

use axum::body::{Body, to_bytes};
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::{Extension, Json};
use serde::{Deserialize, Serialize};

use super::WebState;
use super::requests::Peer;
use crate::client::MAX_LINE_LEN;
use crate::game::{self, BlankedClue, Caveat, Clues};
use crate::words::{self, EntryError};

/// As many entries as a preview has, and the bytes of a list of that many sentences.
const MAX_ENTRIES: usize = 1500;
const MAX_BODY_BYTES: usize = 512 << 10;

/// What spelling makes of one entry.
#[derive(Default, Serialize)]
pub struct Review {
    /// Why it cannot be played, if it cannot. The rest is then empty.
    fault: Option<&'static str>,
    answers: Vec<String>,
    say: String,
    /// As a pupil gets it.
    clue: String,
    caveats: Vec<Caveat>,
    /// The entry with semicolons, if its commas may stand between synonyms.
    synonyms: Option<String>,
}

/// How many of the first entries are in use, if not all are. The rest cause no caveats about those.
#[derive(Deserialize)]
pub struct InUse {
    used: Option<usize>,
}

/// Answers a JSON array of `[puzzle, clue]` with a review of each.
pub async fn review(
    State(state): State<Arc<WebState>>,
    Extension(Peer(peer)): Extension<Peer>,
    Query(InUse { used }): Query<InUse>,
    body: Body,
) -> Result<Json<Vec<Review>>, StatusCode> {
    let permit = state.uploads.take_for(peer.ip());
    let permit = permit.or(Err(StatusCode::TOO_MANY_REQUESTS))?;
    let bytes = to_bytes(body, MAX_BODY_BYTES).await;
    let bytes = bytes.or(Err(StatusCode::PAYLOAD_TOO_LARGE))?;
    let entries: Vec<(String, String)> =
        serde_json::from_slice(&bytes).or(Err(StatusCode::BAD_REQUEST))?;
    if entries.len() > MAX_ENTRIES {
        return Err(StatusCode::PAYLOAD_TOO_LARGE);
    }
    // The work holds its permit and its turn, so that hanging up does not free them early.
    let turn = Arc::clone(&state.reviewers).acquire_owned().await;
    let reviews = tokio::task::spawn_blocking(move || {
        let _held = (permit, turn);
        reviews_of(&entries, used.unwrap_or(MAX_ENTRIES))
    });
    reviews
        .await
        .map(Json)
        .or(Err(StatusCode::SERVICE_UNAVAILABLE))
}

/// The review of each of `entries`, tidied as `/add` would. Only the first `used` are in use.
fn reviews_of(entries: &[(String, String)], used: usize) -> Vec<Review> {
    let mut seen = HashSet::new();
    let entries: Vec<_> = entries
        .iter()
        .map(|(answer, clue)| {
            let (answer, clue) = tidied(answer, clue)?;
            let is_new = seen.insert((answer.to_lowercase(), clue.to_lowercase()));
            is_new.then_some((answer, clue)).ok_or(EntryError::Repeated)
        })
        .collect();
    let clues = Clues::of(
        entries
            .iter()
            .take(used)
            .flatten()
            .map(|(answer, clue)| (&**answer, &**clue)),
    );
    let review = |(answer, clue): &(String, String)| Review {
        fault: None,
        answers: game::answers(answer),
        say: game::spoken(answer),
        clue: BlankedClue::new(clue, answer).text,
        caveats: clues.caveats(answer, clue),
        synonyms: game::as_synonyms(answer),
    };
    let faulty = |error: &EntryError| Review {
        fault: Some(match error {
            EntryError::NoLetters => "no_letters",
            EntryError::ControlCharacters => "control_characters",
            EntryError::TooLong => "too_long",
            EntryError::Repeated => "repeated",
        }),
        ..Review::default()
    };
    entries
        .iter()
        .map(|entry| entry.as_ref().map_or_else(faulty, review))
        .collect()
}

/// An `answer` and a `clue` as they would be kept, if a line of `/add` can carry them.
fn tidied(answer: &str, clue: &str) -> Result<(String, String), EntryError> {
    let [answer, clue] = [answer, clue].map(str::trim);
    let divider = usize::from(!clue.is_empty()) + usize::from(clue.ends_with('\\'));
    let escapes = answer.matches('|').count() + clue.matches('|').count();
    if "/add ".len() + clue.len() + divider + answer.len() + escapes > MAX_LINE_LEN {
        return Err(EntryError::TooLong);
    } else if answer.contains(char::is_control) || clue.contains(char::is_control) {
        return Err(EntryError::ControlCharacters);
    }
    words::playable_entry(answer, clue)
}
