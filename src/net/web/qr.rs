//! QR codes: for the link that joins a room, and for cards.

use std::sync::Arc;

use axum::Json;
use axum::body::{Body, to_bytes};
use axum::extract::{Query, State};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use fast_qr::convert::svg::SvgBuilder;
use fast_qr::{ECL, QRBuilder, QRCode};
use serde::{Deserialize, Serialize};

use super::WebState;
use crate::school::roster::MAX_CHILDREN;

/// A longer link would be too fine to scan across a room.
const MAX_LINK_LEN: usize = 300;

/// The query of a request for a QR code.
#[derive(Deserialize)]
pub struct Wanted {
    link: String,
}

/// Draws the link as SVG.
pub async fn draw(
    State(state): State<Arc<WebState>>,
    Query(Wanted { link }): Query<Wanted>,
) -> Result<impl IntoResponse, StatusCode> {
    if link.len() > MAX_LINK_LEN {
        return Err(StatusCode::URI_TOO_LONG);
    }
    let image = drawn(&state, link, |code| SvgBuilder::default().to_str(code)).await?;
    Ok((
        [
            (header::CONTENT_TYPE, "image/svg+xml"),
            (header::CACHE_CONTROL, "private, max-age=3600"),
        ],
        image,
    ))
}

/// A code as a square of this many modules, and the SVG path of the dark ones.
#[derive(Serialize)]
pub struct Shape {
    size: usize,
    path: String,
}

/// Answers a JSON array of links with the shape of each. They hold secrets, so they are not in the address,
/// which proxies log.
pub async fn draw_secrets(
    State(state): State<Arc<WebState>>,
    body: Body,
) -> Result<Json<Vec<Shape>>, StatusCode> {
    let bytes = to_bytes(body, MAX_CHILDREN * MAX_LINK_LEN)
        .await
        .or(Err(StatusCode::PAYLOAD_TOO_LARGE))?;
    let links: Vec<String> = serde_json::from_slice(&bytes).or(Err(StatusCode::BAD_REQUEST))?;
    if links.len() > MAX_CHILDREN || links.iter().any(|link| link.len() > MAX_LINK_LEN) {
        return Err(StatusCode::PAYLOAD_TOO_LARGE);
    }
    let mut shapes = Vec::new();
    for link in links {
        shapes.push(drawn(&state, link, shape_of).await?);
    }
    Ok(Json(shapes))
}

/// Makes the code for `link` on another thread, and returns what `draw` makes of it.
async fn drawn<T: Send + 'static>(
    state: &WebState,
    link: String,
    draw: fn(&QRCode) -> T,
) -> Result<T, StatusCode> {
    // The work holds its turn, so that hanging up does not free it early.
    let turn = Arc::clone(&state.drawers).acquire_owned().await;
    let drawn = tokio::task::spawn_blocking(move || {
        let _turn = turn;
        Some(draw(&QRBuilder::new(link).ecl(ECL::M).build().ok()?))
    });
    drawn.await.ok().flatten().ok_or(StatusCode::BAD_REQUEST)
}

/// The shape of `code`.
fn shape_of(code: &QRCode) -> Shape {
    let mut path = String::new();
    for y in 0..code.size {
        let mut x = 0;
        for run in code[y].chunk_by(|a, b| a.value() == b.value()) {
            if run[0].value() {
                path += &format!("M{x} {y}h{0}v1h-{0}z", run.len());
            }
            x += run.len();
        }
    }
    Shape {
        size: code.size,
        path,
    }
}
