//! Loads the host's word lists, at start-up and again when asked.

use std::path::PathBuf;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use tokio::time::timeout;
use tracing::{error, info, warn};

use super::signals::Reloads;
use crate::hub::Hub;
use crate::words::sources::{self, Finding, Pipes, Source};
use crate::words::{Library, import};

/// A reload that takes longer than this is logged, since no other can start until it ends.
const SLOW_RELOAD: Duration = Duration::from_secs(60);

/// Where the lists are, and how to read them.
pub struct Lists {
    pub paths: Vec<PathBuf>,
    pub options: import::Options,
}

impl Lists {
    /// Reads the lists, and logs how.
    pub fn load(&self, pipes: Pipes) -> Result<Library> {
        let sources = sources::read(&self.paths, &self.options, pipes);
        for Source { path, finding } in &sources {
            match finding {
                Finding::Read(reading) => {
                    info!(?path, entries = reading.list.len(), "read a list");
                    for warning in reading.warnings.iter() {
                        warn!("{path}: {warning}");
                    }
                }
                Finding::PassedOver(reason) => warn!("{path}: {reason}"),
                Finding::Refused(_) => {}
            }
        }
        sources::library(&sources)
    }

    /// Reads the lists again whenever `asked`, one reload at a time, and swaps them in if all are good.
    pub async fn keep_reloading(self, mut asked: Reloads, hub: Arc<Hub>) {
        let lists = Arc::new(self);
        loop {
            asked.next().await;
            let lists = Arc::clone(&lists);
            let hub = Arc::clone(&hub);
            // On a thread of its own, so that no player waits on a disk.
            let mut reload = pin!(tokio::task::spawn_blocking(move || lists.reload(&hub)));
            while timeout(SLOW_RELOAD, &mut reload).await.is_err() {
                warn!("still reading the lists, and serving the old ones meanwhile");
            }
        }
    }

    /// Gives `hub` the lists as they are now, or logs why not.
    fn reload(&self, hub: &Hub) {
        let loaded = self
            .load(Pipes::Refuse)
            .map(|library| hub.replace_library(library));
        hub.metrics.reloads(loaded.is_ok()).inc();
        match loaded {
            Ok(()) => info!("reloaded the lists"),
            Err(error) => error!(
                "kept the old lists: {}",
                error.to_string().replace('\n', "; ")
            ),
        }
    }
}
