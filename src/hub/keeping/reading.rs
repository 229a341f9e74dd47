//! Reads stored records. One that is bad is set aside and logged, and the rest go on.

use std::ops::RangeInclusive;

use anyhow::Result;
use tracing::error;

use crate::hub::Hub;
use crate::store::{HolderId, Part, Store};

impl Hub {
    /// Has `decode` take each record of these `parts` of the holder `id`, in order. Returns what the
    /// clock read when the holder was saved.
    pub(in crate::hub) fn read_records(
        &self,
        store: &mut dyn Store,
        id: HolderId,
        parts: RangeInclusive<Part>,
        mut decode: impl FnMut(Part, &[u8]) -> Result<()>,
    ) -> Result<u64> {
        let loaded = store.load(id, parts)?;
        for part in loaded.damaged {
            self.set_aside(store, id, part, "its checksum is wrong")?;
        }
        for (part, record) in loaded.records {
            // The decoder's own message could quote a name.
            if decode(part, &record).is_err() {
                self.set_aside(store, id, part, "it does not decode")?;
            }
        }
        Ok(loaded.clock)
    }

    /// Moves a bad record out of the way, and logs the `cause`.
    pub(super) fn set_aside(
        &self,
        store: &mut dyn Store,
        id: HolderId,
        part: Part,
        cause: &str,
    ) -> Result<()> {
        store.set_aside(id, part)?;
        error!(holder = id, part, "set a record aside: {cause}");
        self.metrics.records_set_aside.inc();
        Ok(())
    }
}
