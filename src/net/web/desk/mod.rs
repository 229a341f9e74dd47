//! The routes of a teacher's page: for the `desk` itself, its `lists`, its `recordings`, its
//! `classes`, and their `pupils`, `homework` and `plans`, and a laptop's `backups`. Each takes or
//! gives a whole document. They are the page's own, and no promise.

mod access;
mod backups;
mod classes;
mod desks;
mod error;
mod homework;
mod lists;
mod plans;
mod pupils;
mod recordings;
mod review;

use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::DefaultBodyLimit;
use axum::http::{HeaderValue, header};
use axum::middleware::map_response;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post, put};

use super::WebState;
use crate::hub::ReadPermit;

/// The largest document, and the largest from someone who has shown no secret.
const MAX_BODY_BYTES: usize = 1 << 20;
const MAX_ANONYMOUS_BODY_BYTES: usize = 4 << 10;

/// The router for all the desk's requests.
pub fn routes() -> Router<Arc<WebState>> {
    let for_strangers = Router::new()
        .route("/desks", post(desks::make))
        .route("/desks/own", post(desks::open_own))
        .route("/recording", get(recordings::play_to_pupil))
        .layer(DefaultBodyLimit::max(MAX_ANONYMOUS_BODY_BYTES));
    Router::new()
        .route("/desk", get(desks::show))
        .route(
            "/desk/link",
            post(desks::offer_link).put(desks::keep_only_link),
        )
        .route("/desk/backup", get(backups::download).put(backups::restore))
        .route("/desk/lists", get(lists::all))
        .route("/desk/lists/{list}", put(lists::save).delete(lists::delete))
        .route("/desk/recordings", post(recordings::find))
        .route(
            "/desk/recording",
            get(recordings::play)
                .put(recordings::save)
                .delete(recordings::delete),
        )
        .route("/desk/recording/lesson", get(recordings::play_in_lesson))
        .route("/desk/classes", post(classes::make))
        .route("/desk/adopted", post(classes::adopt))
        .route("/desk/homework", post(homework::set_alone))
        .route("/classes/{class}", get(classes::show))
        .route("/classes/{class}/name", put(classes::rename))
        .route("/classes/{class}/report", get(classes::report))
        .route("/classes/{class}/matches", post(pupils::compare))
        .route("/classes/{class}/pupils", post(pupils::edit))
        .route(
            "/classes/{class}/pupils/{pupil}/review",
            get(review::show).post(review::drop_word),
        )
        .route("/classes/{class}/plan", get(plans::show).put(plans::save))
        .route("/classes/{class}/lists/{name}", get(plans::ready_list))
        .route("/classes/{class}/markbook", get(plans::markbook))
        .route("/classes/{class}/homework", post(homework::set_in_class))
        .route("/classes/{class}/homework/{number}", post(homework::token))
        .route(
            "/classes/{class}/homework/{number}/actions",
            post(homework::act),
        )
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .merge(for_strangers)
        .layer(map_response(forbid_copies))
}

/// Keeps names and secrets out of every cache.
async fn forbid_copies(mut response: Response) -> Response {
    let never = HeaderValue::from_static("no-store");
    response.headers_mut().insert(header::CACHE_CONTROL, never);
    response
}

/// A large body, and the read permit that is held until it has been sent.
struct BodyWithPermit(
    Vec<u8>,
    #[expect(dead_code, reason = "it is only dropped")] ReadPermit,
);

impl AsRef<[u8]> for BodyWithPermit {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl IntoResponse for BodyWithPermit {
    fn into_response(self) -> Response {
        (
            [(header::CONTENT_TYPE, "application/json")],
            Bytes::from_owner(self),
        )
            .into_response()
    }
}
