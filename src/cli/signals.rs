//! What the host asks of a running server.

/// A request from the host.
#[derive(PartialEq)]
pub enum Request {
    Stop,
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has SIGHUP"))]
    Reload,
}

pub use platform::Signals;

#[cfg(unix)]
mod platform {
    use tokio::signal::unix::{Signal, SignalKind, signal};

    use super::Request;

    /// SIGINT, SIGTERM and SIGHUP.
    pub struct Signals([Signal; 3]);

    impl Signals {
        /// Takes the signals over. From here on none of them kills the process.
        pub fn listen() -> std::io::Result<Self> {
            let (interrupt, terminate) = (SignalKind::interrupt(), SignalKind::terminate());
            Ok(Self([
                signal(interrupt)?,
                signal(terminate)?,
                signal(SignalKind::hangup())?,
            ]))
        }

        /// Waits for the next request.
        pub async fn next(&mut self) -> Request {
            let [interrupt, terminate, hangup] = &mut self.0;
            tokio::select! {
                _ = interrupt.recv() => Request::Stop,
                _ = terminate.recv() => Request::Stop,
                _ = hangup.recv() => Request::Reload,
            }
        }
    }
}

#[cfg(windows)]
mod platform {
    use super::Request;

    /// Ctrl-C.
    pub struct Signals(tokio::signal::windows::CtrlC);

    impl Signals {
        /// Takes Ctrl-C over.
        pub fn listen() -> std::io::Result<Self> {
            tokio::signal::windows::ctrl_c().map(Self)
        }

        /// Waits for the next request.
        pub async fn next(&mut self) -> Request {
            self.0.recv().await;
            Request::Stop
        }
    }
}
