//! Tells a teacher's page which entries of a list can be played, and how each will be marked, by the rules
//! that do both.

use std::collections::HashSet;
use std::sync::Arc;

use axum::body::{Body, to_bytes};
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::{Extension, Json};
use serde::{Deserialize, Serialize};

use super::Door;
use super::requests::Peer;
use crate::client::LONGEST_LINE;
use crate::game::{self, BlankedClue, Clues, Doubt};
use crate::words::{self, Unfit};

/// As many entries as a preview has, and the bytes of a list of that many sentences.
const MOST_ENTRIES: usize = 1500;
const LARGEST_BODY: usize = 512 << 10;

/// What spelling makes of one entry.
#[derive(Default, Serialize)]
pub struct Review {
    /// Why it cannot be played, if it cannot. The rest is then empty.
    fault: Option<&'static str>,
    answers: Vec<String>,
    say: String,
    /// As a pupil gets it.
    clue: String,
    doubts: Vec<Doubt>,
    /// The entry with semicolons, if its commas may stand between synonyms.
    synonyms: Option<String>,
}

/// How many of the first entries are in use, if not all are. The rest cast no doubt on those.
#[derive(Deserialize)]
pub struct InUse {
    used: Option<usize>,
}

/// Answers a JSON array of `[puzzle, clue]` with a review of each.
pub async fn review(
    State(door): State<Arc<Door>>,
    Extension(Peer(peer)): Extension<Peer>,
    Query(InUse { used }): Query<InUse>,
    body: Body,
) -> Result<Json<Vec<Review>>, StatusCode> {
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
        reviews_of(&entries, used.unwrap_or(MOST_ENTRIES))
    });
    reviews
        .await
        .map(Json)
        .or(Err(StatusCode::SERVICE_UNAVAILABLE))
}

/// The review of each of `entries`, tidied as `/add` would. So many of the first are `used`.
fn reviews_of(entries: &[(String, String)], used: usize) -> Vec<Review> {
    let mut seen = HashSet::new();
    let entries = Vec::from_iter(entries.iter().map(|(answer, clue)| {
        let (answer, clue) = tidied(answer, clue)?;
        let is_new = seen.insert((answer.to_lowercase(), clue.to_lowercase()));
        is_new.then_some((answer, clue)).ok_or(Unfit::Repeated)
    }));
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
        doubts: clues.doubts(answer, clue),
        synonyms: game::as_synonyms(answer),
    };
    let faulty = |unfit: &Unfit| Review {
        fault: Some(match unfit {
            Unfit::NoLetters => "no_letters",
            Unfit::ControlCharacters => "control_characters",
            Unfit::TooLong => "too_long",
            Unfit::Repeated => "repeated",
        }),
        ..Review::default()
    };
    entries
        .iter()
        .map(|entry| entry.as_ref().map_or_else(faulty, review))
        .collect()
}

/// An `answer` and a `clue` as they would be kept, if a line of `/add` can carry them.
fn tidied(answer: &str, clue: &str) -> Result<(String, String), Unfit> {
    let [answer, clue] = [answer, clue].map(str::trim);
    let divider = usize::from(!clue.is_empty()) + usize::from(clue.ends_with('\\'));
    let escapes = answer.matches('|').count() + clue.matches('|').count();
    if "/add ".len() + clue.len() + divider + answer.len() + escapes > LONGEST_LINE {
        return Err(Unfit::TooLong);
    } else if answer.contains(char::is_control) || clue.contains(char::is_control) {
        return Err(Unfit::ControlCharacters);
    }
    words::playable_entry(answer, clue)
}
