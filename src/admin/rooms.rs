//! A class's room as it was last saved. It has the teacher's token, and the names of guests who have no marks.

use anyhow::Result;

use crate::records::{MAIN, OWN_LIST, StoredRoom};
use crate::store::admin::changes;
use crate::store::school::rosters;
use crate::store::{self, HolderId, Loaded, Transaction};
use crate::stored;
use crate::words::TypedList;

/// The words and clues that the room in what has been `loaded` has of its own.
pub fn own_list(loaded: &Loaded) -> Result<Vec<(String, String)>> {
    let Some((_, record)) = loaded.records.iter().find(|(part, _)| *part == OWN_LIST) else {
        return Ok(Vec::new());
    };
    let list: TypedList = stored::decode(record)?;
    Ok(list
        .entries()
        .map(|(word, clue)| (word.into(), clue.into()))
        .collect())
}

/// Updates the stored room of `class` from its roster. A server that has the room in memory does
/// the same for itself.
pub fn follow_roster(transaction: &mut dyn Transaction, class: HolderId) -> Result<()> {
    let loaded = store::load_in(transaction, class)?;
    let Some(room) = StoredRoom::decode(&loaded)? else {
        return Ok(());
    };
    let (record, keys) = room.follow(&rosters::load(transaction, class)?.roster)?;
    changes::rewrite_room(transaction, class, MAIN, record, keys.to_rows())
}
