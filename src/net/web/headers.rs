//! Reads the request headers that the server acts on, in every form that browsers and proxies write
//! them.

use std::net::{IpAddr, SocketAddr};

use axum::http::HeaderMap;
use axum::http::header::{self, AsHeaderName};

/// The items of the header called `name`, which may be on several lines.
pub fn items(headers: &HeaderMap, name: impl AsHeaderName) -> impl Iterator<Item = &str> {
    let lines = headers.get_all(name).into_iter();
    lines
        .flat_map(|line| line.to_str().unwrap_or_default().split(','))
        .map(str::trim)
}

/// Whether the client takes gzip. A quality of 0 says that it does not.
pub fn accepts_gzip(headers: &HeaderMap) -> bool {
    items(headers, header::ACCEPT_ENCODING).any(|item| {
        let (coding, weight) = item.split_once(';').unwrap_or((item, ""));
        let quality = weight.rsplit('=').next().unwrap_or_default().trim();
        coding.trim().eq_ignore_ascii_case("gzip") && quality.parse() != Ok(0.0)
    })
}

/// Whether the client has the version of a file with this quoted `tag`. Proxies make tags weak or
/// strong as they please.
pub fn has_version(headers: &HeaderMap, tag: &str) -> bool {
    items(headers, header::IF_NONE_MATCH)
        .any(|item| item == "*" || item.trim_start_matches("W/") == tag.trim_start_matches("W/"))
}

/// The last address in `X-Forwarded-For`. The earlier ones are whatever the client claimed.
pub fn forwarded_for(headers: &HeaderMap) -> Option<IpAddr> {
    let last = items(headers, "x-forwarded-for").last()?;
    let with_port = || last.parse().ok().map(|address: SocketAddr| address.ip());
    last.trim_matches(['[', ']'])
        .parse()
        .ok()
        .or_else(with_port)
}

/// Whether a page from another site made the request. A program sends no `Origin`, and no page can
/// forge the other headers that are read here.
pub fn is_from_elsewhere(headers: &HeaderMap) -> bool {
    let Some(origin) = items(headers, header::ORIGIN).next() else {
        return false;
    };
    let is_page_host = |asked: &str| match origin.split_once("://") {
        Some((scheme, host)) => {
            let default_port = if scheme == "https" { ":443" } else { ":80" };
            let asked = asked.trim_end_matches(default_port);
            asked.eq_ignore_ascii_case(host.trim_end_matches(default_port))
        }
        None => false,
    };
    let is_own = items(headers, "sec-fetch-site").eq(["same-origin"])
        || items(headers, header::HOST).any(is_page_host)
        || items(headers, "x-forwarded-host").any(is_page_host);
    !is_own
}
