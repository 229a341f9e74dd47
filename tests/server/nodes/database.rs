//! Reaching PostgreSQL, and moving into it.

use std::fs;

use super::{Node, eventually, mask, nodes, way_in};
use crate::support::postgres::{PASSWORD, Postgres};
use crate::support::state::{State, stop, way_back};
use crate::support::{Server, folder, run};

/// What a server that cannot start with these `flags` says, which must not have the password.
#[track_caller]
fn refusal(flags: &[&str]) -> String {
    let (code, output, error) = run(folder(&[("empty", "")]).path(), flags);
    assert_eq!((code, &*output), (1, ""), "{error}");
    assert!(!error.contains("sesame"), "{error}");
    error
}

/// Like `refusal`, for a server on `url`.
#[track_caller]
fn refusal_of(url: &str) -> String {
    refusal(&["--listen", "127.0.0.1:0", "--state", url])
}

#[test]
fn what_needs_the_other_kind_of_database_says_so() {
    let url = "postgres://games:sesame@127.0.0.1:0/games";
    assert_eq!(
        refusal(&[
            "--listen",
            "127.0.0.1:0",
            "--node",
            "127.0.0.1:0",
            "--state",
            "state"
        ]),
        "error: --node needs a database that the nodes share: --state postgres://…\n"
    );
    assert_eq!(
        refusal(&["backup", "--state", url, "copy"]),
        "error: backup is for a state file. For PostgreSQL, use pg_dump\n"
    );
    assert_eq!(
        refusal(&["copy", url, "state"]),
        "error: give the state file first, and then a postgres:// URL\n"
    );
    assert_eq!(
        refusal(&["copy", "state", url]),
        "error: there is no state file state\n"
    );
    let cause = if cfg!(feature = "postgres") {
        "error connecting to server: Connection refused (os error 111)"
    } else {
        "this build leaves it out. To have it, run: cargo install --locked --features postgres --path ."
    };
    assert_eq!(
        refusal_of(url),
        format!("error: cannot use PostgreSQL: {cause}\n")
    );
    assert_eq!(
        run(folder(&[("empty", "")]).path(), &["--node", "0.0.0.0:7323"]).0,
        2
    );
}

#[test]
#[ignore = "needs PostgreSQL and its feature"]
fn nodes_that_start_together_migrate_once_and_no_message_has_the_password() {
    let mut database = Postgres::start();
    let url = database.url();
    let all = std::thread::scope(|scope| {
        [(); 6]
            .map(|()| scope.spawn(|| Node::start(&url, "hello", &[])))
            .map(|thread| thread.join().unwrap())
    });
    let counts = "SELECT (SELECT count(*) FROM migrations), (SELECT count(*) FROM secret), count(*) FROM nodes";
    assert_eq!(database.query(counts), "2|1|6");

    assert!(
        refusal_of(&url.replace(PASSWORD, "shut-sesame"))
            .contains("password authentication failed")
    );
    assert!(refusal_of(&format!("{url}?sesame")).contains("its URL must look like"));
    assert!(refusal_of(&format!("{url}?sslmode=sesame")).contains("its sslmode must be"));
    assert!(
        refusal_of(&url.replace("postgres:", "Postgres:"))
            .starts_with("error: cannot use PostgreSQL")
    );
    database.crash();
    let mut log = all[0].server.log_through("cannot save the state");
    database.restart("");
    log.extend(all[0].server.log_through("saved the state again"));
    assert!(!log.concat().contains("sesame"), "{log:#?}");
}

#[test]
#[ignore = "needs PostgreSQL and its feature, and openssl"]
fn the_connection_is_encrypted_and_checked_as_its_url_asks() {
    let mut database = Postgres::start();
    let url = database.url();
    assert!(refusal_of(&format!("{url}?sslmode=require")).contains("TLS"));
    database.certify("other", "DNS:other.example.org");
    database.certify("db", &format!("IP:{}", database.host));
    let [ours, other] = ["db", "other"].map(|name| {
        format!(
            "sslrootcert={}/{name}.crt",
            database.folder.path().display()
        )
    });
    let is_encrypted = |database: &Postgres, name: usize, query: &str| {
        let _server =
            Server::hello(&["--state", &format!("{url}?application_name={name}&{query}")]);
        database.query(&format!("SELECT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE application_name = '{name}'")) == "t"
    };

    database.restart("-c ssl=on -c ssl_cert_file=../db.crt -c ssl_key_file=../db.key");
    let queries = [
        "",
        "sslmode=require",
        &format!("sslmode=verify-full&{ours}"),
        "sslmode=disable",
    ];
    assert_eq!(
        [0, 1, 2, 3].map(|n| is_encrypted(&database, n, queries[n])),
        [true, true, true, false]
    );
    for query in ["sslmode=verify-full", &format!("sslmode=require&{other}")] {
        assert!(
            refusal_of(&format!("{url}?{query}")).contains("certificate verify failed"),
            "{query}"
        );
    }
    database.restart("-c ssl=on -c ssl_cert_file=../other.crt -c ssl_key_file=../other.key");
    assert!(is_encrypted(
        &database,
        4,
        &format!("sslmode=verify-ca&{other}")
    ));
    assert!(refusal_of(&format!("{url}?sslmode=verify-full&{other}")).contains("mismatch"));
}

#[test]
#[ignore = "needs PostgreSQL and its feature"]
fn a_copied_state_file_keeps_every_code_and_token() {
    let state = State::new();
    let (server, _) = state.serve("owl");
    let (mut teacher, class) = server.bot("/class");
    let (mut pupil, in_class) = server.bot(&way_in(&class));
    let (mut setter, homework) = server.bot("/homework");
    let (mut worker, in_homework) = server.bot(&way_in(&homework));
    let (mut solo, kept) = server.bot("/resume");
    teacher.ask_json("/start");
    setter.ask_json("/add A pal|friend");
    for line in ["/name Kit", "/start", "freind"] {
        worker.ask_json(line);
    }
    pupil.ask_json("w");
    solo.ask_json("o");
    let report = setter.ask_json("/report")["players"].take();

    let database = Postgres::start();
    let copy = || run(state.0.path(), &["copy", "state", &database.url()]);
    assert_eq!(
        copy().2,
        "error: cannot use the state file state: another server is using it\n"
    );
    drop((teacher, setter, worker, solo));
    stop(server);
    let before = fs::read(state.path()).unwrap();
    assert_eq!(
        copy(),
        (0, "copied 2 codes and 5 tokens\n".into(), "".into())
    );
    assert_eq!(
        copy(),
        (
            1,
            "".into(),
            "error: nothing was copied: the database has classes or places already\n".into()
        )
    );
    // The header counts each opening.
    assert!(fs::read(state.path()).unwrap()[100..] == before[100..]);

    let [one, two] = [(); 2].map(|()| Node::start(&database.url(), "ox", &[]));
    let boards = [(&one, &in_class), (&two, &kept), (&two, &in_homework)];
    assert_eq!(
        boards.map(|(node, reply)| mask(&node.insist(&way_back(reply)).1)),
        ["-w-", "o--", "------"]
    );
    assert_eq!(
        one.insist(&way_back(&homework)).0.ask_json("/report")["players"],
        report
    );
    for opened in [&class, &homework] {
        assert_eq!(two.insist(&way_in(opened)).1["event"], "joined");
    }
    let (mut teacher, _) = two.insist(&way_back(&class));
    teacher.ask_json("/close");
    eventually(|| (database.query("SELECT count(*) FROM holders") == "2").then_some(()));
}

#[test]
#[ignore = "needs PostgreSQL and its feature"]
fn an_erased_pupil_leaves_the_tables_and_a_damaged_record_is_set_aside() {
    let (database, [one, two]) = nodes();
    let has_name = || {
        let places = "SELECT FROM records WHERE position('Zebedee' IN data) > 0
            UNION ALL SELECT FROM pupils WHERE name = 'Zebedee'";
        database.query(&format!("SELECT count(*) FROM ({places}) AS found")) != "0"
    };
    for opening in ["/class", "/homework"] {
        let (mut teacher, opened) = one.server.bot(opening);
        two.server.bot(&way_in(&opened)).0.ask_json("/name Zebedee");
        eventually(|| has_name().then_some(()));
        assert_eq!(teacher.ask_json("/erase #2")["event"], "erased");
        eventually(|| (!has_name()).then_some(()));
    }
    let kept = one.server.bot("/resume").1;
    stop(one.server);
    database.query("UPDATE records SET data = data || 'x'::bytea");
    assert_eq!(two.insist(&way_back(&kept)).1["code"], "unknown_token");
    assert_eq!(
        database.query("SELECT count(*) FROM records_set_aside"),
        "1"
    );
}

#[test]
#[ignore = "needs PostgreSQL and its feature"]
fn a_host_that_hangs_is_passed_over_for_the_next() {
    let database = Postgres::start();
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let url = database
        .url()
        .replace('@', &format!("@{},", silent.local_addr().unwrap()));
    let node = Node::start(&format!("{url}?connect_timeout=1"), "hello", &[]);
    assert_eq!(node.insist("/homework").1["event"], "homework_opened");
}
