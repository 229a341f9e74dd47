//! What the host asks of a running server: to stop, and to read its lists again.

pub use platform::{Reloads, stop, survive_file_size_limit};

#[cfg(unix)]
mod platform {
    use std::io;

    use tokio::signal::unix::{Signal, SignalKind, signal};

    /// Takes SIGINT and SIGTERM over. The result completes at the first.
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

    /// Has a write past `ulimit -f` fail as on a full disk, where it would kill the process.
    pub fn survive_file_size_limit() -> io::Result<()> {
        signal(SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw())).map(drop)
    }

    /// SIGHUP.
    pub struct Reloads(Signal);

    impl Reloads {
        /// Takes the signal over. From here on it does not kill the process.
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

    /// Takes over Ctrl-C, Ctrl-Break, the closing of the window, and the end of the user's session. The
    /// result completes at the first. After the last two, Windows allows 5 s for the goodbyes and the save.
    /// It may keep the last from a program that has loaded its desktop libraries, which is then as a kill.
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
