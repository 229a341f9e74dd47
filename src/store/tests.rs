//! One suite for both engines, and what nodes do through PostgreSQL.

#[cfg(target_os = "linux")]
#[path = "../../tests/server/support/postgres.rs"]
#[expect(dead_code, reason = "the integration tests use the rest")]
mod postgres;

use super::*;

const ALL: RangeInclusive<Part> = 0..=Part::MAX;
const NEVER: Cutoffs = Cutoffs {
    short_term: 0,
    long_term: 0,
};

/// Makes each of these functions a test on each engine.
macro_rules! on_both_engines {
    ($($test:ident),*) => {$(
        mod $test {
            use super::*;

            #[test]
            fn on_sqlite() {
                let folder = tempfile::TempDir::new().unwrap();
                let file = StateFile::claim(&folder.path().join("state")).unwrap();
                $test(&mut Sqlite::open(file).unwrap());
            }

            #[test]
            #[cfg(target_os = "linux")]
            #[ignore = "needs PostgreSQL and its feature"]
            fn on_postgres() {
                let database = postgres::Postgres::start();
                $test(&mut *open_postgres(&database.url(), None).unwrap());
            }
        }
    )*};
}

on_both_engines!(
    records_are_written_replaced_removed_and_set_aside,
    a_token_follows_its_player_and_a_code_stays,
    holders_expire_by_their_terms_unless_they_are_in_use,
    only_the_oldest_casual_holders_make_way,
    a_transaction_is_whole_or_nothing
);

/// A key, which is a token if it starts with T.
fn key(text: &str) -> Key {
    Key {
        text: text.into(),
        is_token: text.starts_with('T'),
        part: None,
    }
}

/// A new holder with these keys, and one record.
fn holder(id: HolderId, keys: &str) -> Change {
    let keys = Some(keys.split(' ').map(key).collect());
    Change {
        id,
        is_new: true,
        keys,
        ..rewritten(id, b"first")
    }
}

fn rewritten(id: HolderId, record: &[u8]) -> Change {
    Change {
        id,
        written: vec![(0, record.into())],
        ..Change::default()
    }
}

/// Saves `changes` from memory at `date`, and returns those that have been taken over.
fn save(store: &mut dyn Store, date: u64, changes: impl Into<Vec<Change>>) -> Vec<HolderId> {
    store
        .save(&Batch {
            date,
            clock: date * 10,
            is_owned: true,
            changes: changes.into(),
            ..Batch::default()
        })
        .unwrap()
}

/// The holder that each of `keys` leads to, or 0.
fn holders_of<const N: usize>(store: &mut dyn Store, keys: [&str; N]) -> [HolderId; N] {
    keys.map(|key| store.find(key, NEVER).unwrap().map_or(0, |(id, _)| id))
}

fn put_away(store: &mut dyn Store, ids: &[HolderId]) {
    store
        .sharing()
        .into_iter()
        .for_each(|sharing| sharing.release(ids).unwrap());
}

fn records_are_written_replaced_removed_and_set_aside(store: &mut dyn Store) {
    let large = Vec::from_iter((0..300_000).map(|n| n as u8));
    let written = vec![
        (Part::MAX, vec![]),
        (2, large.clone()),
        (1, vec![1]),
        (1, vec![0]),
        (0, vec![9]),
    ];
    save(
        store,
        1,
        [
            Change {
                written,
                ..holder(7, "C")
            },
            holder(8, "D"),
        ],
    );
    save(
        store,
        2,
        [Change {
            removed: vec![0],
            id: 7,
            ..Change::default()
        }],
    );
    let loaded = store.load(7, ALL).unwrap();
    assert_eq!((loaded.clock, loaded.damaged), (20, vec![]));
    assert!(loaded.records == [(1, vec![0]), (2, large), (Part::MAX, vec![])]);
    assert!(store.totals().unwrap().bytes > 300_000);
    store.set_aside(7, 2).unwrap();
    assert_eq!(store.load(7, 1..=2).unwrap().records, [(1, vec![0])]);
    assert_eq!(store.load(8, ALL).unwrap().records, [(0, b"first".into())]);
    assert!(store.last_id() >= 8);
}

fn a_token_follows_its_player_and_a_code_stays(store: &mut dyn Store) {
    save(store, 1, [holder(1, "C T1 T2")]);
    save(store, 1, [holder(2, "C T2 T3 T3")]);
    assert_eq!(
        holders_of(store, ["C", "T1", "T2", "T3", "t1"]),
        [1, 1, 2, 2, 0]
    );
    let pupil = Key {
        part: Some(5),
        ..key("T4")
    };
    let changes = [
        Change {
            keys: Some(vec![key("D")]),
            ..rewritten(1, b"")
        },
        Change {
            added_keys: vec![pupil],
            removed_keys: vec!["T3".into()],
            ..rewritten(2, b"")
        },
    ];
    save(store, 1, changes);
    assert_eq!(
        holders_of(store, ["C", "D", "T1", "T2", "T3"]),
        [0, 1, 0, 2, 0]
    );
    assert_eq!(store.find("T4", NEVER).unwrap(), Some((2, Some(5))));
    assert!(matches!(
        store.totals().unwrap(),
        StoredAmounts {
            codes: 1,
            tokens: 2,
            ..
        }
    ));
}

fn holders_expire_by_their_terms_unless_they_are_in_use(store: &mut dyn Store) {
    let class = Change {
        is_long_term: true,
        ..holder(2, "B")
    };
    let due_later = Change {
        used_until: 101,
        ..holder(3, "C")
    };
    save(
        store,
        100,
        [
            holder(1, "A"),
            class,
            due_later,
            holder(4, "D"),
            holder(5, "E"),
            holder(6, "F"),
        ],
    );
    let later = Batch {
        date: 101,
        is_owned: true,
        still_in_use: vec![4],
        ended: vec![6],
        ..Batch::default()
    };
    store.save(&later).unwrap();
    put_away(store, &[1, 2, 3, 4]);
    let (keys, cutoffs) = (
        ["A", "B", "C", "D", "E", "F"],
        Cutoffs {
            short_term: 100,
            long_term: 99,
        },
    );
    let are_found = keys.map(|key| store.find(key, cutoffs).unwrap().is_some());
    assert_eq!(are_found, [false, true, true, true, false, false]);
    assert_ne!(store.delete_expired(cutoffs, &|id| id == 5).unwrap(), 0);
    assert_eq!(holders_of(store, keys), [0, 2, 3, 4, 5, 0]);
    assert_eq!(
        [1, 6].map(|id| store.load(id, ALL).unwrap().records.len()),
        [0, 0]
    );
    assert_eq!(store.delete_expired(cutoffs, &|id| id == 5).unwrap(), 0);
}

fn only_the_oldest_casual_holders_make_way(store: &mut dyn Store) {
    for (id, key) in (1..).zip(["A", "B", "C", "D", "E"]) {
        save(
            store,
            id,
            [Change {
                is_casual: id != 1,
                ..holder(id, key)
            }],
        );
    }
    put_away(store, &[1, 3, 4, 5]);
    let each = store.totals().unwrap().casual_bytes / 4;
    assert_eq!(
        store.delete_oldest_casual(each + 1, &|id| id == 2).unwrap(),
        2
    );
    assert_eq!(
        holders_of(store, ["A", "B", "C", "D", "E"]),
        [1, 2, 0, 0, 5]
    );
    assert_eq!(store.totals().unwrap().casual_bytes, each * 2);
}

fn a_transaction_is_whole_or_nothing(store: &mut dyn Store) {
    let fails = store.together(&[], |store| {
        save(store, 1, [holder(1, "A")]);
        assert_eq!(holders_of(store, ["A"]), [1]);
        Err::<(), _>(anyhow::anyhow!("on purpose"))
    });
    assert!(fails.is_err());
    store
        .together(&["A".into()], |store| Ok(save(store, 1, [holder(2, "B")])))
        .unwrap();
    assert_eq!(holders_of(store, ["A", "B"]), [0, 2]);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs PostgreSQL and its feature"]
fn a_holder_has_one_owner_and_a_former_one_changes_nothing() {
    let database = postgres::Postgres::start();
    let address = "127.0.0.1:7323".parse().ok();
    let [mut one, mut two] =
        [address, None].map(|own| open_postgres(&database.url(), own).unwrap());
    let node = one.sharing().unwrap().membership().node;
    assert_ne!(one.last_id(), two.last_id());
    save(
        &mut *one,
        1,
        [holder(1, "A"), holder(2, "B"), holder(3, "C")],
    );

    let other = two.sharing().unwrap();
    assert_eq!(
        other.claim(1).unwrap(),
        Some(Owner {
            node,
            address,
            has_lapsed: false
        })
    );
    assert!(!other.take_from(1, node).unwrap());
    database.query("UPDATE nodes SET lease_until = now()");
    assert_eq!(
        other.claim(1).unwrap(),
        Some(Owner {
            node,
            address,
            has_lapsed: true
        })
    );
    for id in [1, 2] {
        assert!(other.take_from(id, node).unwrap());
        assert_eq!(other.claim(id).unwrap(), None);
    }
    let ending = |id| Batch {
        is_owned: true,
        ended: vec![id],
        ..Batch::default()
    };
    two.save(&ending(2)).unwrap();

    assert_eq!(
        save(&mut *one, 2, [1, 2, 3].map(|id| rewritten(id, b"stale"))),
        [1, 2]
    );
    one.save(&ending(1)).unwrap();
    one.sharing().unwrap().release(&[1]).unwrap();
    let rows = "SELECT id, encode(data, 'escape'), owner - 4096 FROM holders LEFT JOIN records ON holder = id ORDER BY id";
    assert_eq!(database.query(rows), "1|first|1\n3|stale|0");
    let former = one.sharing().unwrap();
    assert_eq!(
        [(); 2].map(|()| former.renew().unwrap()),
        [Some(vec![3]), None]
    );
    former.leave().unwrap();
    assert_eq!(two.sharing().unwrap().claim(3).unwrap(), None);
}
