//! Why a request did nothing, as a response. Its codes are the protocol's, where that has one.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::json;

use crate::hub::HubError;
use crate::render;
use crate::rules::RuleError;

/// Why a request did nothing.
pub enum ApiError {
    /// The secret is missing, or is no teacher's.
    UnknownSecret,
    /// It is a teacher's, but not for this.
    NotYours,
    /// There is no such recording, or none that they may hear.
    Missing,
    /// A part of the document is invalid. This is the error's code.
    Invalid(&'static str),
    Refused(HubError),
}

impl From<HubError> for ApiError {
    fn from(reason: HubError) -> Self {
        Self::Refused(reason)
    }
}

impl From<RuleError> for ApiError {
    fn from(error: RuleError) -> Self {
        Self::Refused(error.into())
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let (status, code) = match self {
            Self::UnknownSecret => (StatusCode::UNAUTHORIZED, "unknown_secret"),
            Self::NotYours => (StatusCode::FORBIDDEN, "not_yours"),
            Self::Missing => (StatusCode::NOT_FOUND, "no_recording"),
            Self::Invalid(code) => (StatusCode::UNPROCESSABLE_ENTITY, code),
            Self::Refused(reason @ HubError::Unreachable) => (
                StatusCode::SERVICE_UNAVAILABLE,
                render::describe_error(reason).0,
            ),
            Self::Refused(reason) => (StatusCode::CONFLICT, render::describe_error(reason).0),
        };
        (status, Json(json!({ "code": code }))).into_response()
    }
}
