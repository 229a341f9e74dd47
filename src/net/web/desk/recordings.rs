//! A teacher's recordings: making them, and playing them to the teacher and to a pupil who has been dealt the word.

use std::collections::HashSet;

use axum::Json;
use axum::body::Bytes;
use axum::extract::Query;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Deserialize;

use super::access::{Anyone, OfDesk, delay_if_wrong};
use super::error::ApiError;
use crate::game::{BlankedClue, spoken};
use crate::hub::HubError;
use crate::school::plan::Entry;
use crate::school::{Sound, SoundError};
use crate::token::Token;
use crate::words;

/// The most bytes in a word and its clue. It is far more than can be said in a recording.
const MAX_ENTRY_LEN: usize = 1000;

/// A word and its clue.
#[derive(Deserialize)]
pub struct Named {
    word: String,
    clue: String,
}

/// Where a pupil is: the number of their work if they have a card, and the step of their board.
#[derive(Deserialize)]
pub struct InPlay {
    #[serde(default)]
    work: u32,
    step: u64,
}

/// A `word` and its `clue` as homework would have them, if they can be recorded.
fn entry(word: &str, clue: &str) -> Result<Entry, ApiError> {
    let entry = words::playable_entry(word, clue).ok();
    let entry = entry.filter(|(word, clue)| word.len() + clue.len() <= MAX_ENTRY_LEN);
    entry.ok_or(ApiError::Invalid("bad_puzzle"))
}

/// The response that has a `sound`, or says that there is none.
fn played(sound: Option<Vec<u8>>) -> Result<Response, ApiError> {
    let sound = sound.ok_or(ApiError::Missing)?;
    Ok(([(header::CONTENT_TYPE, "audio/wav")], sound).into_response())
}

/// Answers whether each of these `entries` has been recorded.
pub async fn find(
    OfDesk(from, desk): OfDesk,
    Json(entries): Json<Vec<Entry>>,
) -> Result<Json<Vec<bool>>, ApiError> {
    let recorded = HashSet::<_>::from_iter(from.caller().recorded_entries(desk).await?);
    let is_recorded =
        |(word, clue): &Entry| entry(word, clue).is_ok_and(|known| recorded.contains(&known));
    Ok(Json(entries.iter().map(is_recorded).collect()))
}

/// Keeps the WAV file in `body` as the recording of an entry.
pub async fn save(
    OfDesk(from, desk): OfDesk,
    Query(Named { word, clue }): Query<Named>,
    body: Bytes,
) -> Result<Json<()>, ApiError> {
    let sound = Sound::read(&body).map_err(|reason| {
        ApiError::Invalid(match reason {
            SoundError::Unreadable => "not_sound",
            SoundError::TooLong => "sound_too_long",
            SoundError::Silent => "silent",
        })
    })?;
    Ok(Json(
        from.caller()
            .save_recording(desk, entry(&word, &clue)?, sound)
            .await?,
    ))
}

/// Deletes the recording of an entry.
pub async fn delete(
    OfDesk(from, desk): OfDesk,
    Query(Named { word, clue }): Query<Named>,
) -> Result<Json<()>, ApiError> {
    Ok(Json(
        from.caller()
            .delete_recording(desk, entry(&word, &clue)?)
            .await?,
    ))
}

/// Answers with the recording of an entry.
pub async fn play(
    OfDesk(from, desk): OfDesk,
    Query(Named { word, clue }): Query<Named>,
) -> Result<Response, ApiError> {
    played(from.caller().recording(desk, entry(&word, &clue)?).await?)
}

/// Answers with any recording for a lesson's board, which has only the word to say and the blanked clue.
pub async fn play_in_lesson(
    OfDesk(from, desk): OfDesk,
    Query(Named { word, clue }): Query<Named>,
) -> Result<Response, ApiError> {
    let is_on_board = |candidate: &Entry| {
        spoken(&candidate.0) == word && BlankedClue::new(&candidate.1, &candidate.0).text == clue
    };
    let entries = from.caller().recorded_entries(desk).await?;
    match entries.into_iter().find(is_on_board) {
        Some(entry) => played(from.caller().recording(desk, entry).await?),
        None => Ok(StatusCode::NO_CONTENT.into_response()),
    }
}

/// Answers with the recording of the word that a pupil has in play. Their secret is their card or their token.
pub async fn play_to_pupil(
    from: Anyone,
    Query(InPlay { work, step }): Query<InPlay>,
) -> Result<Response, ApiError> {
    let sound = match Token::parse(&from.secret) {
        Some(token) => from.caller().recording_in_play(token, work, step).await,
        None => Err(HubError::UnknownToken),
    };
    played(delay_if_wrong(sound).await?)
}
