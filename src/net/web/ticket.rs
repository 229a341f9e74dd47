//! How `--open` leads to the desk of whoever runs the server.
//!
//! Coming from this computer proves nothing, since a proxy may run on it. So `--open` puts a ticket in a
//! file beside the database, and in the address that it opens. It works once, and only for a few minutes.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use axum::http::{HeaderMap, header};
use subtle::ConstantTimeEq;

use super::{Setup, headers, local_url};
use crate::token::DeskSecret;

/// An old computer can take minutes to start its browser.
const LIFE: Duration = Duration::from_secs(10 * 60);

/// The file for the ticket of the database at `state`.
fn path(state: &Path) -> PathBuf {
    state.with_added_extension("ticket")
}

/// A new ticket for the server that has the database at `state`.
pub fn issue(state: &Path) -> io::Result<String> {
    let ticket = DeskSecret::random(&mut rand::rng()).to_string();
    let _ = fs::remove_file(path(state));
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
        .write(true)
        .create_new(true)
        .open(path(state))?
        .write_all(ticket.as_bytes())?;
    Ok(ticket)
}

/// Whether a request from `peer` that has `asked` with these headers is from this computer, with no proxy between.
pub(super) fn is_direct(setup: &Setup, peer: IpAddr, asked: &HeaderMap) -> bool {
    let url = local_url(setup.address);
    (peer.to_canonical().is_loopback() || peer == setup.address.ip())
        && !["forwarded", "x-forwarded-for", "x-forwarded-host", "via"]
            .iter()
            .any(|name| asked.contains_key(*name))
        && headers::items(asked, header::HOST)
            .any(|host| url.replace(":80/", "/") == format!("http://{host}/"))
}

/// Uses up the ticket, if that is what a browser on this computer has `shown`. Its request is from `peer`.
pub(super) async fn redeem(setup: &Setup, peer: IpAddr, asked: &HeaderMap, shown: &str) -> bool {
    let Some(file) = setup
        .state_file
        .as_deref()
        .filter(|_| is_direct(setup, peer, asked))
        .map(path)
    else {
        return false;
    };
    let shown = shown.to_owned();
    let redeemed = tokio::task::spawn_blocking(move || {
        let age = fs::metadata(&file)?
            .modified()?
            .elapsed()
            .unwrap_or_default();
        let is_good =
            age < LIFE && !shown.is_empty() && fs::read(&file)?.ct_eq(shown.as_bytes()).into();
        io::Result::Ok(is_good && fs::remove_file(file).is_ok())
    });
    matches!(redeemed.await, Ok(Ok(true)))
}
