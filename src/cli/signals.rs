//! What the host asks of a running server: to stop, and to read its lists again.

pub use platform::{Reloads, stop, survive_file_size_limit};

#[cfg(unix)]
mod platform {
    use std::io;

    use tokio::signal::unix::{Signal, SignalKind, signal};

    /// Installs handlers for SIGINT and SIGTERM. The future completes at the first signal.
    pub fn stop() -> io::Result<impl Future<Output = ()>> {
        let mut interrupt = signal(SignalKind::interrupt())?;
        let mut terminate = signal(SignalKind::terminate())?;
        Ok(async move {
            tokio::select! {
                _ = interrupt.recv() => {}
                _ = terminate.recv() => {}
            }
        })
    }

    /// Makes a write past `ulimit -f` fail as on a full disk. By default it would kill the process.
    pub fn survive_file_size_limit() -> io::Result<()> {
        signal(SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw())).map(drop)
    }

    /// The host's requests to reload, which come as SIGHUP.
    pub struct Reloads(Signal);

    impl Reloads {
        /// Installs the handler. From here on, the signal does not kill the process.
        pub fn listen() -> io::Result<Self> {
            signal(SignalKind::hangup()).map(Self)
        }

        /// Waits until it has come, once or more, since the last call.
        pub async fn next(&mut self) {
            self.0.recv().await;
        }
    }
}

#[cfg(windows)]
mod platform {
    use std::io;

    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close, ctrl_logoff, ctrl_shutdown};

    /// Installs handlers for Ctrl-C, Ctrl-Break, the closing of the window, and the end of the
    /// user's session. The future completes at the first. After the last two, Windows allows 5 s
    /// for the goodbyes and the save. It may withhold the last from a program that has loaded its
    /// desktop libraries, which is then simply killed.
    pub fn stop() -> io::Result<impl Future<Output = ()>> {
        let mut interrupt = ctrl_c()?;
        let mut broken_off = ctrl_break()?;
        let mut close = ctrl_close()?;
        let mut log_off = ctrl_logoff()?;
        let mut shut_down = ctrl_shutdown()?;
        Ok(async move {
            tokio::select! {
                _ = interrupt.recv() => {}
                _ = broken_off.recv() => {}
                _ = close.recv() => {}
                _ = log_off.recv() => {}
                _ = shut_down.recv() => {}
            }
            // With nobody listening, a second event would end the process before it has saved.
            std::mem::forget((interrupt, broken_off, close, log_off, shut_down));
        })
    }

    /// Does nothing, since Windows has no such limit.
    pub fn survive_file_size_limit() -> io::Result<()> {
        Ok(())
    }

    /// Windows has no signal for a reload.
    pub struct Reloads;

    impl Reloads {
        /// Listens for nothing.
        pub fn listen() -> io::Result<Self> {
            Ok(Self)
        }

        /// Waits for ever.
        pub async fn next(&mut self) {
            std::future::pending().await
        }
    }
}
