//! What is particular to a state file.

use std::collections::BTreeSet;
use std::fs;

use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use tempfile::TempDir;

use super::*;
use crate::store::{Change, HolderId, Key, Store, StoredAmounts, expiry, load};

fn open(folder: &TempDir) -> Result<Sqlite> {
    Sqlite::open(StateFile::claim(&folder.path().join("state"))?)
}

/// Saves a casual holder with one token and one record.
fn save(store: &mut Sqlite, id: HolderId, record: Vec<u8>) {
    let change = Change {
        id,
        is_new: true,
        is_casual: true,
        keys: Some(vec![Key {
            text: id.to_string(),
            is_token: true,
            is_kicked: false,
        }]),
        written: vec![(0, record)],
        ..Change::default()
    };
    let batch = Batch {
        date: 1,
        changes: vec![change],
        ..Batch::default()
    };
    store.save(&batch).unwrap();
}

/// Ends holders, and erases them.
fn delete(store: &mut Sqlite, ended: Vec<HolderId>) {
    store
        .save(&Batch {
            ended,
            ..Batch::default()
        })
        .unwrap();
    while expiry::erase_ended(store.engine()).unwrap() {}
}

/// Without the padding, a few of the deleted records would still be in the file.
#[test]
fn nothing_is_left_of_a_deleted_record_however_rows_have_moved() {
    let folder = TempDir::new().unwrap();
    let mut rng = StdRng::seed_from_u64(1);
    let mut store = open(&folder).unwrap();
    let mut kept = BTreeSet::new();
    let empty_bytes = store.totals().unwrap().bytes;
    for step in 1..=5000 {
        let id = kept
            .iter()
            .copied()
            .choose(&mut rng)
            .filter(|_| rng.random_bool(0.7))
            .unwrap_or(step);
        if kept.insert(id) || rng.random_bool(0.7) {
            save(
                &mut store,
                id,
                format!("<{id:04}>").repeat(rng.random_range(1..400)).into(),
            );
        } else {
            kept.remove(&id);
            delete(&mut store, vec![id]);
        }
    }
    assert!(store.erase_traces().unwrap());
    let file = fs::read(folder.path().join("state")).unwrap();
    let id_at = |at: usize| {
        str::from_utf8(file.get(at + 1..at + 6)?.strip_suffix(b">")?)
            .ok()?
            .parse()
            .ok()
    };
    assert_eq!(
        BTreeSet::from_iter(memchr::memchr_iter(b'<', &file).filter_map(id_at)),
        kept
    );

    let totals = store.totals().unwrap();
    assert_eq!(totals.tokens, kept.len() as u64);
    let added_bytes = totals.bytes - empty_bytes;
    assert!(
        totals.casual_bytes.abs_diff(added_bytes) < added_bytes / 20,
        "{totals:?}"
    );
    delete(&mut store, Vec::from_iter(kept));
    assert!(matches!(
        store.totals().unwrap(),
        StoredAmounts {
            tokens: 0,
            casual_bytes: 0,
            ..
        }
    ));
}

#[test]
fn a_short_file_is_whole_only_if_its_log_has_the_missing_pages() {
    let folder = TempDir::new().unwrap();
    let copy = TempDir::new().unwrap();
    let mut store = open(&folder).unwrap();
    let read = |name: &str| fs::read(folder.path().join(name)).unwrap();
    let before = read("state").len();
    save(&mut store, 1, vec![7; 50_000]);
    let log = read("state-wal");
    store.erase_traces().unwrap();

    // As if a kill had come while the log was being copied into the file.
    fs::write(copy.path().join("state"), &read("state")[..before]).unwrap();
    fs::write(copy.path().join("state-wal"), &log[..log.len() / 2]).unwrap();
    assert!(open(&copy).is_err_and(|error| error.to_string().ends_with("cut short")));
    fs::write(copy.path().join("state-wal"), log).unwrap();
    let loaded = load(open(&copy).unwrap().engine(), 1).unwrap();
    assert_eq!(loaded.records, [(0, vec![7; 50_000])]);
}

#[test]
fn the_log_is_overwritten_before_it_is_cut() {
    let folder = TempDir::new().unwrap();
    let mut store = open(&folder).unwrap();
    for id in 1..=50 {
        save(&mut store, id, b"Quokka".repeat(900));
    }
    delete(&mut store, Vec::from_iter(1..=50));
    let log = folder.path().join("state-wal");
    let has_name = || memchr::memmem::find(&fs::read(&log).unwrap(), b"Quokka").is_some();
    assert!(has_name());

    let mut file = store.file.lock();
    let connection = file.connection().unwrap();
    assert!(log::checkpoint(connection, "RESTART").unwrap());
    log::overwrite(connection, &log).unwrap();
    assert!(fs::metadata(&log).unwrap().len() > 250_000 && !has_name());
}
