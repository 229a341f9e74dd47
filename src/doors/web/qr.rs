//! A QR code for the link that joins a room.

use std::sync::Arc;

use axum::extract::{Query, State};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use fast_qr::convert::svg::SvgBuilder;
use fast_qr::{ECL, QRBuilder};
use serde::Deserialize;

use super::Door;

/// A longer link would be too fine to scan across a room.
const LONGEST_LINK: usize = 300;

/// What to draw.
#[derive(Deserialize)]
pub struct Wanted {
    link: String,
}

/// Draws the link as SVG.
pub async fn draw(
    State(door): State<Arc<Door>>,
    Query(Wanted { link }): Query<Wanted>,
) -> Result<impl IntoResponse, StatusCode> {
    if link.len() > LONGEST_LINK {
        return Err(StatusCode::URI_TOO_LONG);
    }
    // The work holds its turn, so that hanging up does not free it early.
    let turn = Arc::clone(&door.drawers).acquire_owned().await;
    let drawn = tokio::task::spawn_blocking(move || {
        let _turn = turn;
        let code = QRBuilder::new(link).ecl(ECL::M).build().ok()?;
        Some(SvgBuilder::default().to_str(&code))
    });
    Ok((
        [
            (header::CONTENT_TYPE, "image/svg+xml"),
            (header::CACHE_CONTROL, "private, max-age=3600"),
        ],
        drawn.await.ok().flatten().ok_or(StatusCode::BAD_REQUEST)?,
    ))
}
