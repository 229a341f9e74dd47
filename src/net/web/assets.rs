//! The page's files, which are compiled in.

use std::collections::HashMap;
use std::io::Read;
use std::sync::LazyLock;

use axum::body::Bytes;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use flate2::Compression;
use flate2::read::GzEncoder;
use include_dir::{Dir, File, include_dir};
use siphasher::sip::SipHasher13;

use super::{bundling, headers};

pub(super) static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/page");

/// One file, ready to send.
struct Asset {
    media_type: &'static str,
    tag: String,
    plain: Bytes,
    gzipped: Bytes,
}

static ASSETS: LazyLock<HashMap<String, Asset>> = LazyLock::new(|| {
    let mut assets = HashMap::new();
    let mut folders = vec![&PAGE];
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        assets.extend(folder.files().filter_map(Asset::load));
    }
    assets
});

impl Asset {
    /// The path and the asset for `file`, if it is of a kind that browsers are sent.
    fn load(file: &'static File) -> Option<(String, Self)> {
        let path = file.path().to_str()?;
        let media_type = match path.rsplit_once('.')?.1 {
            "html" => "text/html; charset=utf-8",
            "css" => "text/css; charset=utf-8",
            "js" => "text/javascript; charset=utf-8",
            "svg" => "image/svg+xml",
            _ => return None,
        };
        let plain = Bytes::from(bundling::text(&PAGE, path)?);
        let mut gzipped = Vec::new();
        GzEncoder::new(&plain[..], Compression::best())
            .read_to_end(&mut gzipped)
            .ok()?;
        let asset = Self {
            media_type,
            tag: format!("W/\"{:x}\"", SipHasher13::new().hash(&plain)),
            plain,
            gzipped: gzipped.into(),
        };
        Some((path.into(), asset))
    }
}

/// Sends a file. A browser keeps it but asks each time whether it has changed, so that an upgrade
/// takes effect at once.
pub async fn serve(uri: Uri, asked: HeaderMap) -> Response {
    let path = Some(uri.path().trim_start_matches('/')).filter(|path| !path.is_empty());
    let Some(asset) = ASSETS.get(path.unwrap_or("index.html")) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    // A browser asks for the icon several times as a page loads.
    let persistence = if asset.media_type.starts_with("image/") {
        "max-age=3600"
    } else {
        "no-cache"
    };
    let caching = [
        (header::ETAG, &*asset.tag),
        (header::CACHE_CONTROL, persistence),
        (header::VARY, "accept-encoding"),
    ];
    let kind = [(header::CONTENT_TYPE, asset.media_type)];
    if headers::has_version(&asked, &asset.tag) {
        (StatusCode::NOT_MODIFIED, caching).into_response()
    } else if headers::accepts_gzip(&asked) {
        let coding = [(header::CONTENT_ENCODING, "gzip")];
        (caching, kind, coding, asset.gzipped.clone()).into_response()
    } else {
        (caching, kind, asset.plain.clone()).into_response()
    }
}
