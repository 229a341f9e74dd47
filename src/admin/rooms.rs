//! A class's room as it was last saved. It has the teacher's token, and the names of guests who have no marks.

use anyhow::{Result, bail};

use crate::hub::StoredRoom;
use crate::hub::records::{MAIN, Main, OWN_LIST};
use crate::room::Room;
use crate::store::admin::changes;
use crate::store::school::rosters;
use crate::store::{self, HolderId, Loaded, Transaction};
use crate::stored;
use crate::words::TypedList;

/// The room in what has been `loaded`, unless there is none or it is damaged.
pub fn read(loaded: &Loaded) -> Result<Option<StoredRoom<'_, Room>>> {
    let Some((MAIN, record)) = loaded.records.first() else {
        return Ok(None);
    };
    match stored::decode(record) {
        Ok(Main::Room(room)) if loaded.version == stored::VERSION => Ok(Some(room)),
        _ => bail!("its room cannot be read, and may be from a newer release"),
    }
}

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

/// Has the stored room of `class` follow its roster. A server that has it in memory does the same for itself.
pub fn follow_roster(transaction: &mut dyn Transaction, class: HolderId) -> Result<()> {
    let loaded = store::load_in(transaction, class)?;
    let Some(room) = read(&loaded)? else {
        return Ok(());
    };
    let (record, keys) = room.follow(&rosters::load(transaction, class)?.roster)?;
    changes::rewrite_room(transaction, class, MAIN, record, keys.spelled())
}
