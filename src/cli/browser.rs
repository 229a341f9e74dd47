//! `--open`: shows the page in the default browser, be it this server's or that of one that is running.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::process::{Command, Stdio};

use anyhow::{Error, Result, ensure};
use tracing::warn;

use super::database;
use super::flags::Serve;
use super::listeners::say;
use crate::net::web::{self, Identity, ticket};

/// Opens the page of the web listener on `address`, or logs how to. With a state file, it leads to
/// the desk.
pub fn open(config: &Serve, address: SocketAddr) {
    let url = web::local_url(address);
    let file = database::file(config).filter(|file| file.exists());
    let link = match file.map(|file| ticket::issue(&file)).transpose() {
        Ok(Some(ticket)) => format!("{url}#open={ticket}"),
        Ok(None) => url.clone(),
        Err(error) => {
            warn!("cannot lead the browser to your desk, so use its link: {error}");
            url.clone()
        }
    };
    // The error can quote the link, which is not for the log.
    if let Err(error) = start_browser(&link) {
        let cause = error.to_string().replace(&link, &url);
        warn!("cannot start a browser, so open {url} yourself: {cause}");
    }
}

/// Opens `link` in the program that `BROWSER` names, or else in the default browser. It waits for neither.
fn start_browser(link: &str) -> io::Result<()> {
    let Some(program) = std::env::var_os("BROWSER") else {
        return open::that_detached(link);
    };
    let mut command = Command::new(program);
    command
        .arg(link)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    command.spawn().map(drop)
}

/// Handles a `failure` to listen. If another copy of this server has the port, it opens that one's
/// page. Otherwise it returns the failure.
pub async fn open_running(config: &Serve, failure: Error) -> Result<()> {
    let is_in_use = |error: &io::Error| error.kind() == ErrorKind::AddrInUse;
    let taken = config
        .asked_for_web()
        .filter(|_| failure.downcast_ref().is_some_and(is_in_use));
    let Some(address) = taken else {
        return Err(failure);
    };
    let Ok(running) = Identity::of(address).await else {
        return Err(failure);
    };
    ensure!(
        running.lets_others_in || address.ip().is_loopback(),
        "the server is running already, but only for this computer. To let a class in, stop it and start again"
    );
    say(format!("already running at {}", web::local_url(address)));
    open(config, address);
    Ok(())
}
