//! The page's files, which are compiled in.

use std::collections::HashMap;
use std::io::Read;
use std::sync::LazyLock;

use axum::body::Bytes;
use axum::http::{HeaderMap, HeaderName, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use flate2::Compression;
use flate2::read::GzEncoder;
use rust_embed::Embed;

/// The folder `page`.
#[derive(Embed)]
#[folder = "src/doors/web/page"]
struct Page;

/// One file, ready to send.
struct Asset {
    media_type: &'static str,
    tag: String,
    plain: Bytes,
    gzipped: Bytes,
}

static ASSETS: LazyLock<HashMap<String, Asset>> = LazyLock::new(|| {
    Page::iter()
        .filter_map(|path| Some((path.to_string(), Asset::load(&path)?)))
        .collect()
});

impl Asset {
    /// The file at `path`, if it is of a kind that browsers are sent.
    fn load(path: &str) -> Option<Self> {
        let media_type = match path.rsplit_once('.')?.1 {
            "html" => "text/html; charset=utf-8",
            "css" => "text/css; charset=utf-8",
            "js" => "text/javascript; charset=utf-8",
            "svg" => "image/svg+xml",
            _ => return None,
        };
        let (file, mut gzipped) = (Page::get(path)?, Vec::new());
        GzEncoder::new(&*file.data, Compression::best())
            .read_to_end(&mut gzipped)
            .ok()?;
        let tag = format!(
            "W/\"{:x}\"",
            u64::from_be_bytes(*file.metadata.sha256_hash().first_chunk()?)
        );
        Some(Self {
            media_type,
            tag,
            plain: file.data.into_owned().into(),
            gzipped: gzipped.into(),
        })
    }
}

/// Sends a file. A browser keeps it but asks each time whether it has changed, so that an upgrade
/// takes effect at once.
pub async fn serve(uri: Uri, headers: HeaderMap) -> Response {
    let path = Some(uri.path().trim_start_matches('/')).filter(|path| !path.is_empty());
    let Some(asset) = ASSETS.get(path.unwrap_or("index.html")) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let lists = |name: HeaderName, item: &str| {
        headers
            .get(name)
            .and_then(|value| value.to_str().ok())
            .is_some_and(|value| value.split(',').any(|own| own.trim() == item))
    };
    let caching = [
        (header::ETAG, &*asset.tag),
        (header::CACHE_CONTROL, "no-cache"),
        (header::VARY, "accept-encoding"),
    ];
    let kind = [(header::CONTENT_TYPE, asset.media_type)];
    if lists(header::IF_NONE_MATCH, &asset.tag) {
        (StatusCode::NOT_MODIFIED, caching).into_response()
    } else if lists(header::ACCEPT_ENCODING, "gzip") {
        (
            caching,
            kind,
            [(header::CONTENT_ENCODING, "gzip")],
            asset.gzipped.clone(),
        )
            .into_response()
    } else {
        (caching, kind, asset.plain.clone()).into_response()
    }
}
