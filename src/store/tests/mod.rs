//! One suite for both engines, and what nodes do through PostgreSQL.

#[cfg(target_os = "linux")]
#[path = "../../../tests/server/support/postgres.rs"]
#[expect(dead_code, reason = "the integration tests use the rest")]
mod postgres;

mod rows;

use self::rows::*;
use super::expiry::{self, GRACE, Holders, REVIEW_INTERVAL};
use super::sql::{Query, values};
use super::*;
use crate::rules::Removal;
use crate::school::Date;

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
    a_holder_is_erased_only_after_it_has_stayed_expired,
    a_date_of_last_use_never_moves_backwards,
    only_the_oldest_casual_holders_make_way,
    a_transaction_that_fails_or_panics_leaves_nothing_and_harms_no_other,
    homework_comes_back_as_it_was_left_whatever_is_done_to_it,
    only_the_pupils_that_are_needed_are_loaded,
    a_board_from_a_newer_release_is_refused_and_left_alone,
    lessons_come_back_whole_and_saving_a_round_twice_is_harmless,
    erasing_a_class_leaves_no_row,
    a_desk_is_kept_while_any_of_its_classes_is_in_use
);

/// A key, which is a token if it starts with T, and a kicked one if it ends with K.
fn key(text: &str) -> Key {
    Key {
        text: text.into(),
        is_token: text.starts_with('T'),
        is_kicked: text.ends_with('K'),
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
            version: 5,
            changes: changes.into(),
            ..Batch::default()
        })
        .unwrap()
}

/// The holder that each of `keys` leads to, or 0.
fn holders_of<const N: usize>(store: &mut dyn Store, keys: [&str; N]) -> [HolderId; N] {
    keys.map(
        |key| match find(store.engine(), key, Cutoffs::default()).unwrap() {
            Some(Found::Live(id)) => id,
            _ => 0,
        },
    )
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
    let loaded = load(store.engine(), 7).unwrap();
    assert_eq!(
        (loaded.clock, loaded.version, loaded.damaged),
        (20, 5, vec![])
    );
    assert!(loaded.records == [(1, vec![0]), (2, large), (Part::MAX, vec![])]);
    assert!(store.totals().unwrap().bytes > 300_000);
    store
        .engine()
        .in_transaction(|transaction| set_aside(transaction, 7, 2))
        .unwrap();
    assert_eq!(
        load(store.engine(), 7).unwrap().records,
        [(1, vec![0]), (Part::MAX, vec![])]
    );
    assert_eq!(
        load(store.engine(), 8).unwrap().records,
        [(0, b"first".into())]
    );
    assert!(store.last_id() >= 8);
}

fn a_token_follows_its_player_and_a_code_stays(store: &mut dyn Store) {
    save(store, 1, [holder(1, "C T1 T2")]);
    save(store, 1, [holder(2, "C T2 T3 T3")]);
    assert_eq!(
        holders_of(store, ["C", "T1", "T2", "T3", "t1"]),
        [1, 1, 2, 2, 0]
    );
    save(store, 1, [holder(1, "D"), holder(2, "T2 TK")]);
    assert_eq!(
        holders_of(store, ["C", "D", "T1", "T2", "T3"]),
        [0, 1, 0, 2, 0]
    );
    let kicked = find(store.engine(), "TK", Cutoffs::default()).unwrap();
    assert_eq!(kicked, Some(Found::Removed(Removal::Kicked)));
    let totals = store.totals().unwrap();
    assert_eq!((totals.codes, totals.tokens), (1, 1));
}

fn a_holder_is_erased_only_after_it_has_stayed_expired(store: &mut dyn Store) {
    let class = Change {
        is_class: true,
        ..holder(2, "B")
    };
    save(
        store,
        100,
        [holder(1, "A"), class, holder(3, "C"), holder(4, "D")],
    );
    let later = Batch {
        date: 101,
        still_in_use: vec![3],
        ended: vec![4],
        ..Batch::default()
    };
    store.save(&later).unwrap();
    let at = |of_class, of_others| Cutoffs {
        of_class: Date(of_class),
        of_others: Date(of_others),
    };
    let found = ["A", "B", "C", "D"].map(|key| find(store.engine(), key, at(99, 100)).unwrap());
    assert_eq!(
        found,
        [
            Some(Found::Expired),
            Some(Found::Live(2)),
            Some(Found::Live(3)),
            None
        ]
    );

    let holders = |classes: &[u64], others: &[u64]| Holders {
        classes: classes.into(),
        others: others.into(),
    };
    let grace = (GRACE + REVIEW_INTERVAL).as_secs();
    let mut review = |cutoffs, time| expiry::review(store.engine(), cutoffs, time, false).unwrap();
    assert_eq!(review(at(100, 100), 0).expired, holders(&[2], &[1]));
    assert_eq!(review(at(99, 100), 10).spared, holders(&[2], &[]));
    assert_eq!(review(at(100, 100), 20).expired, holders(&[2], &[]));
    assert!(review(at(100, 100), grace - 1).due.is_empty());
    assert_eq!(review(at(100, 100), 0).running_time, grace - 1);
    let due = review(at(100, 100), grace).due;
    assert_eq!(due, holders(&[], &[1]));

    assert!(
        expiry::mark_for_erasure(store.engine(), &due, at(100, 99))
            .unwrap()
            .is_empty()
    );
    assert_eq!(
        expiry::mark_for_erasure(store.engine(), &due, at(100, 100)).unwrap(),
        due
    );
    assert_eq!(
        [(); 2].map(|()| expiry::erase_ended(store.engine()).unwrap()),
        [true, false]
    );
    assert_eq!(
        [1, 2, 3, 4].map(|id| load(store.engine(), id).unwrap().records.len()),
        [0, 1, 1, 0]
    );
}

fn a_date_of_last_use_never_moves_backwards(store: &mut dyn Store) {
    save(store, 100, [holder(1, "A"), holder(2, "B")]);
    save(store, 50, [rewritten(1, b"second")]);
    store
        .save(&Batch {
            date: 50,
            still_in_use: vec![2],
            ..Batch::default()
        })
        .unwrap();
    let cutoffs = Cutoffs {
        of_others: Date(99),
        ..Cutoffs::default()
    };
    let found = ["A", "B"].map(|key| find(store.engine(), key, cutoffs).unwrap());
    assert_eq!(found, [1, 2].map(|id| Some(Found::Live(id))));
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

fn a_transaction_that_fails_or_panics_leaves_nothing_and_harms_no_other(store: &mut dyn Store) {
    save(store, 1, [holder(1, "A")]);
    let delete = || Query("DELETE FROM keys", values![]);
    let fails = store.engine().in_transaction(|transaction| {
        transaction.write(delete())?;
        transaction.write(Query("UPDATE running_time SET seconds = NULL", values![]))
    });
    assert!(fails.is_err());
    let panics = std::panic::AssertUnwindSafe(|| {
        store.engine().in_transaction::<()>(|transaction| {
            transaction.read(vec![delete()])?;
            panic!("on purpose")
        })
    });
    assert!(std::panic::catch_unwind(panics).is_err());
    save(store, 1, [holder(2, "B")]);
    let mut reader = store.pool().reader;
    let found = ["A", "B"].map(|key| find(&mut *reader, key, Cutoffs::default()).unwrap());
    assert_eq!(found, [1, 2].map(|id| Some(Found::Live(id))));
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs PostgreSQL and its feature"]
fn a_holder_has_one_owner_and_a_former_one_changes_nothing() {
    let database = postgres::Postgres::start();
    let address = "127.0.0.1:7323".parse().ok();
    let [mut one, mut two] =
        [address, None].map(|address| open_postgres(&database.url(), address).unwrap());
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
        ended: vec![id],
        ..Batch::default()
    };
    two.save(&ending(2)).unwrap();
    expiry::erase_ended(two.engine()).unwrap();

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
