//! How a server that is starting knows that a port is taken by another run of this program.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;

use super::{WebState, addresses};

pub(super) const PATH: &str = "/identity";
const PROGRAM: &str = env!("CARGO_PKG_NAME");
/// The other may only just have started, and be opening its database.
const TIMEOUT: Duration = Duration::from_secs(5);
const MAX_RESPONSE_BYTES: u64 = 4096;

/// What a web listener says of itself.
#[derive(Serialize, Deserialize)]
pub struct Identity {
    program: String,
    pub lets_others_in: bool,
}

impl Identity {
    /// Asks the web listener at `address` on this computer. It fails for any other program.
    pub async fn of(address: SocketAddr) -> Result<Self> {
        let mut response = String::new();
        let ask = async {
            let mut socket = TcpStream::connect(addresses::local(address)).await?;
            socket
                .write_all(format!("GET {PATH} HTTP/1.0\r\n\r\n").as_bytes())
                .await?;
            socket
                .take(MAX_RESPONSE_BYTES)
                .read_to_string(&mut response)
                .await
        };
        timeout(TIMEOUT, ask).await??;
        let (_, body) = response.split_once("\r\n\r\n").context("it is not HTTP")?;
        let identity: Self = serde_json::from_str(body)?;
        ensure!(identity.program == PROGRAM, "it is another program");
        Ok(identity)
    }
}

/// Answers with this server's identity.
pub(super) async fn show(State(state): State<Arc<WebState>>) -> Json<Identity> {
    Json(Identity {
        program: PROGRAM.into(),
        lets_others_in: !state.setup.address.ip().is_loopback(),
    })
}
