//! Nodes that stop, die or freeze, and a database that is down.

use rustix::process::Signal;
use serde_json::{Value, json};

use super::{Node, eventually, goodbye, mask, nodes, way_in};
use crate::support::postgres::Postgres;
use crate::support::state::{stop, way_back};
use crate::support::{Client, line_starting};

/// A class on `owner` in the middle of a round: its teacher, a pupil on `edge` who has found the l, and
/// the line that brings the pupil back.
fn lesson(owner: &Node, edge: &Node) -> (Client, Client, String) {
    let (mut teacher, opened) = owner.server.bot("/class");
    let (mut pupil, joined) = edge.server.bot(&way_in(&opened));
    for line in ["/set time off", "/start"] {
        teacher.ask_json(line);
    }
    assert_eq!(mask(&pupil.ask_json("l")), "--ll-");
    (teacher, pupil, way_back(&joined))
}

/// Waits until everything that has happened on the nodes is in `database`.
fn await_save(database: &Postgres) {
    // Each renewal is followed by a save, and the second shows that the first one's is over.
    for _ in 0..2 {
        let latest = database.query("SELECT max(lease_until) FROM nodes");
        let waiting = format!("SELECT count(*) FROM nodes WHERE lease_until <= '{latest}'");
        eventually(|| (database.query(&waiting) == "0").then_some(()));
    }
}

#[test]
#[ignore = "needs PostgreSQL and its feature"]
fn a_stopped_node_hands_its_class_over_at_once_with_nothing_lost() {
    let (_database, [owner, edge]) = nodes();
    let (mut teacher, mut pupil, back) = lesson(&owner, &edge);
    pupil.ask_json("h");
    owner.server.signal(Signal::TERM);
    assert_eq!(
        [goodbye(&mut teacher), goodbye(&mut pupil)],
        ["shutdown"; 2]
    );
    assert_eq!(mask(&edge.insist(&back).1), "h-ll-");
    assert_eq!(owner.server.exit().0, Some(0));
    assert_eq!(edge.metric("takeovers_total"), 0);
}

#[test]
#[ignore = "needs PostgreSQL and its feature"]
fn a_stopped_edge_shows_a_relayed_pupil_their_way_back() {
    let (_database, [owner, edge]) = nodes();
    let (_teacher, opened) = owner.server.bot("/class");
    let mut pupil = edge.server.player();
    let back = line_starting(&pupil.ask(&way_in(&opened)), "/resume");
    stop(edge.server);
    assert_eq!(
        pupil.rest(),
        format!(
            "Your place is kept. When the server is back, connect again and type:\r\n{back}\r\nThe server is shutting down. Goodbye!\r\n"
        )
    );
    assert_eq!(owner.server.bot(&back).1["event"], "resumed");
}

#[test]
#[ignore = "needs PostgreSQL and its feature"]
fn every_code_and_token_outlasts_a_kill_straight_after_its_reply() {
    let (_database, [dying, other]) = nodes();
    let (mut teacher, opened) = dying.server.bot("/class");
    let (mut pupil, joined) = other.server.bot(&way_in(&opened));
    let (_solo, kept) = dying.server.bot("/resume");
    let (_host, friends) = dying.server.bot("/room");
    let renewed = teacher.ask_json("/newtoken");
    dying.server.signal(Signal::KILL);
    assert_eq!(goodbye(&mut pupil), "cut_off");

    let (mut early, refusal) = other.server.bot(&way_back(&joined));
    assert_eq!(refusal["code"], "unreachable");
    assert_eq!(mask(&early.ask_json("s")), "-----s");
    for reply in [&joined, &kept, &renewed] {
        assert_eq!(other.insist(&way_back(reply)).1["event"], "resumed");
    }
    assert_eq!(other.insist(&way_back(&opened)).1["code"], "unknown_token");
    // As after a restart, nobody could come back to a room without a token.
    assert_eq!(other.insist(&way_in(&friends)).1["code"], "unknown_room");
    assert_eq!(other.metric("takeovers_total"), 3);
}

#[test]
#[ignore = "needs PostgreSQL and its feature"]
fn a_node_that_thaws_overwrites_nothing_and_sends_its_players_away() {
    let (database, [frozen, edge]) = nodes();
    let (mut teacher, mut pupil, back) = lesson(&frozen, &edge);
    let (mut idle, kept) = frozen.server.bot("/resume");
    let (mut untouched, _) = frozen.server.bot("/class");
    await_save(&database);
    frozen.server.signal(Signal::STOP);
    teacher.send("/stop\n");
    assert_eq!(goodbye(&mut pupil), "cut_off");
    let (mut pupil, _) = edge.insist(&back);
    assert_eq!(mask(&pupil.ask_json("o")), "--llo");
    let _solo = edge.insist(&way_back(&kept));

    frozen.server.signal(Signal::CONT);
    assert_eq!([goodbye(&mut teacher), goodbye(&mut idle)], ["cut_off"; 2]);
    assert_eq!(untouched.ask_json("/who")["event"], "who");
    assert_eq!(frozen.metric("takeover_losses_total"), 2);
    stop(edge.server);
    let resumed = frozen.insist(&back).1;
    assert_eq!(
        json!([mask(&resumed), resumed["phase"]]),
        json!(["--llo", "round"])
    );
}

#[test]
#[ignore = "needs PostgreSQL and its feature"]
fn a_lesson_goes_on_while_the_database_is_down_and_is_saved_when_it_returns() {
    let (mut database, [owner, edge]) = nodes();
    let (mut teacher, mut pupil, back) = lesson(&owner, &edge);
    let (mut setter, homework) = edge.server.bot("/homework");
    let join = way_in(&teacher.ask_json("/who")["room"]);
    let (mut solo, _) = owner.server.bot("e");
    database.crash();

    let code = |client: &mut Client, line: &str| -> Value { client.ask_json(line)["code"].take() };
    for line in [
        "/class",
        "/room",
        "/resume",
        "/homework",
        &join,
        &way_back(&homework),
    ] {
        assert_eq!(code(&mut solo, line), "unreachable", "{line}");
    }
    assert_eq!(
        [code(&mut setter, "/add owl"), code(&mut pupil, "/newtoken")],
        ["unreachable"; 2]
    );
    assert_eq!(edge.server.bot(&back).1["code"], "unreachable");
    assert_eq!(
        [mask(&solo.ask_json("o")), mask(&pupil.ask_json("o"))],
        ["-e--o", "--llo"]
    );
    eventually(|| (owner.metric("store_failing") == 1).then_some(()));

    // A lease that has run out is not enough for a takeover.
    owner.server.signal(Signal::STOP);
    database.restart("");
    database.query("ALTER TABLE nodes ADD COLUMN added_by_a_later_release text; INSERT INTO migrations VALUES (99);
        CREATE FUNCTION lapse() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.lease_until = now(); RETURN NEW; END';
        CREATE TRIGGER lapse BEFORE UPDATE ON nodes FOR EACH ROW EXECUTE FUNCTION lapse()");
    owner.server.signal(Signal::CONT);
    await_save(&database);
    assert_eq!(mask(&edge.insist(&back).1), "--llo");
    assert_eq!(
        [
            edge.metric("takeovers_total"),
            owner.metric("store_failing")
        ],
        [0, 0]
    );
    assert_eq!(setter.ask_json("/add owl")["event"], "added");

    owner.server.signal(Signal::KILL);
    assert_eq!(
        mask(&Node::start(&database.url(), "ox", &[]).insist(&back).1),
        "--llo"
    );
}

#[test]
#[ignore = "needs PostgreSQL and its feature"]
fn a_token_that_cannot_be_committed_is_never_given() {
    let (database, [owner, edge]) = nodes();
    let (mut teacher, opened) = owner.server.bot("/class");
    database.query("ALTER TABLE keys ADD CHECK (false) NOT VALID");
    assert_eq!(edge.server.bot(&way_in(&opened)).1["code"], "unreachable");
    let mut player = owner.server.player();
    assert_eq!(
        player.send("/resume\r\n").rest(),
        "You have been cut off from your game. Connect again, and /resume it. Goodbye!\r\n"
    );
    assert_eq!(teacher.ask_json("/newtoken")["code"], "unreachable");
    database.query("ALTER TABLE keys DROP CONSTRAINT keys_check");
    stop(owner.server);
    let members = edge.insist(&way_back(&opened)).1["room"]["members"].take();
    assert_eq!(members.as_array().unwrap().len(), 1);
}

#[test]
#[ignore = "needs PostgreSQL and its feature"]
fn homework_that_was_refused_while_another_node_had_it_does_not_happen_later() {
    let (database, [node]) = nodes();
    let (mut teacher, opened) = node.server.bot("/homework");
    std::thread::scope(|scope| {
        scope.spawn(|| {
            database.query("BEGIN; SELECT FROM holders FOR UPDATE; SELECT pg_sleep(4.5); COMMIT")
        });
        let holding = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'";
        eventually(|| (database.query(holding) == "1").then_some(()));
        assert_eq!(teacher.ask_json("/add owl")["code"], "unreachable");
    });
    assert_eq!(node.insist(&way_back(&opened)).1["homework"]["words"], 0);
}

#[test]
#[ignore = "needs PostgreSQL and its feature"]
fn a_new_token_whose_commit_is_answered_too_late_leaves_the_old_one_working() {
    let (database, [node, other]) = nodes();
    let teachers = ["/class", "/homework"].map(|opening| node.server.bot(opening));
    database.query(
        "CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM pg_sleep(7); RETURN NULL; END $$;
         CREATE CONSTRAINT TRIGGER stall AFTER INSERT ON keys INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION stall()",
    );
    let opened = teachers.map(|(mut teacher, opened)| {
        assert_eq!(teacher.ask_json("/newtoken")["code"], "unreachable");
        opened
    });
    database.query("DROP TRIGGER stall ON keys");
    stop(node.server);
    for opened in opened {
        assert_eq!(other.insist(&way_back(&opened)).1["event"], "resumed");
    }
}
