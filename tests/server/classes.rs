//! A whole lesson, through real sockets.

use serde_json::{Value, json};

use crate::support::{Client, Server};

/// A JSON client, with the line that loads it.
struct Member {
    client: Client,
    way_back: String,
}

impl Member {
    /// Connects and enters a class by `line`. Returns the reply too.
    fn enter(server: &Server, line: &str) -> (Self, Value) {
        let (client, reply) = server.bot(line);
        let way_back = reply["token"]
            .as_str()
            .map_or(line.into(), |token| format!("/resume {token}"));
        (Self { client, way_back }, reply)
    }

    /// Loses the connection, and waits until the server has noticed.
    fn drop_out(&self, server: &Server) {
        let port = self.client.socket().local_addr().unwrap().port();
        self.client
            .socket()
            .shutdown(std::net::Shutdown::Both)
            .unwrap();
        server.log_through(&format!(":{port}}}: closed"));
    }

    /// Resumes on a new connection, and returns the state.
    fn come_back(&mut self, server: &Server) -> Value {
        let state;
        (*self, state) = Self::enter(server, &self.way_back);
        assert_eq!(state["event"], "resumed");
        state
    }

    /// Reads up to the next `event`.
    fn until(&mut self, event: &str) -> Value {
        std::iter::repeat_with(|| self.client.object())
            .find(|object| object["event"] == event)
            .unwrap()
    }
}

#[test]
fn a_match_of_35_survives_the_teacher_and_several_pupils_dropping_out() {
    let server = Server::hello(&[]);
    let (mut teacher, opened) = Member::enter(&server, "/class");
    let join = format!("/join {}", opened["code"].as_str().unwrap());
    let mut pupils: Vec<_> = (0..35).map(|_| Member::enter(&server, &join).0).collect();
    for (pupil, number) in pupils.iter_mut().zip(0..) {
        pupil.client.ask_json(&format!("/name Pupil {number}"));
    }
    for line in [
        "/add cat|ACT",
        "/add low|OWL",
        "/add neh|HEN",
        "/set rounds 3",
        "/set time 600",
        "/start",
    ] {
        assert_ne!(teacher.client.ask_json(line)["event"], "error");
    }

    for round in 1..=3 {
        let clue = teacher.client.ask_json("/ping")["clue"].take();
        let answer = match clue.as_str().unwrap() {
            "cat" => "act",
            "low" => "owl",
            _ => "hen",
        };
        // Pupil n makes n modulo 5 misses. The teacher and every seventh pupil drop out in mid-round.
        for (pupil, n) in pupils.iter_mut().zip(0..) {
            ["b", "d", "f", "g"][..n % 5]
                .iter()
                .for_each(|miss| drop(pupil.client.ask_json(miss)));
            if n % 7 == round {
                pupil.drop_out(&server);
            }
        }
        teacher.drop_out(&server);
        assert_eq!(pupils[0].client.ask_json("/stop")["code"], "not_host");
        let state = teacher.come_back(&server);
        let members = state["room"]["members"].as_array().unwrap();
        assert_eq!(
            members
                .iter()
                .filter(|member| member["away"] == true)
                .count(),
            5
        );
        assert_eq!(
            json!([state["clue"], state["mask"], state["room"]["round"]]),
            json!([clue, [null, null, null], round])
        );

        for (pupil, n) in pupils.iter_mut().zip(0..) {
            if n % 7 == round {
                let state = pupil.come_back(&server);
                assert_eq!(
                    json!([state["name"], state["misses"]]),
                    json!([format!("Pupil {n}"), n % 5])
                );
            }
            assert_eq!(pupil.client.ask_json(answer)["outcome"], "won");
        }
        assert_eq!(
            teacher.until("finished")["standings"]
                .as_array()
                .unwrap()
                .len(),
            5
        );
        if round < 3 {
            // The pause may have run out by itself.
            teacher.client.ask_json("/start");
        }
    }

    // Seven pupils share each number of misses, and beat the seven for each higher number.
    let score = |n: usize| 3 * (1 + 7 * (4 - n % 5));
    for (pupil, n) in pupils.iter_mut().zip(0..) {
        let standings = pupil.until("match_over")["standings"].take();
        let standing = standings
            .as_array()
            .unwrap()
            .iter()
            .find(|line| line["number"] == n + 2)
            .unwrap();
        assert_eq!(
            json!([standing["rank"], standing["score"]]),
            json!([1 + 7 * (n % 5), score(n)])
        );
    }
    let report = teacher.client.ask_json("/report");
    let lines = report["players"]
        .as_array()
        .unwrap()
        .iter()
        .map(|line| json!([line["name"], line["solved"], line["misses"], line["score"]]));
    let expected = (0..35).map(|n| json!([format!("Pupil {n}"), 3, 3 * (n % 5), score(n)]));
    assert_eq!(Value::from_iter(lines), Value::from_iter(expected));
    teacher.client.ask_json("/close");
    assert!(
        pupils
            .iter_mut()
            .all(|pupil| pupil.until("closed")["in_room"] == false)
    );
}

#[test]
fn a_pipelined_start_never_overtakes_the_last_rounds_results() {
    let server = Server::hello(&[]);
    let (mut host, opened) = Member::enter(&server, "/class");
    let (mut racer, _) = Member::enter(
        &server,
        &format!("/join {}", opened["code"].as_str().unwrap()),
    );
    for round in 1..=200 {
        while host.client.ask_json("/start cat")["event"] != "started" {}
        if round > 1 {
            assert_eq!(racer.until("finished")["round"], round - 1);
        }
        assert_eq!(racer.client.object()["round"], round);
        racer.client.send("cat\n");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn only_a_connection_with_a_token_is_probed() {
    let server = Server::hello(&[]);
    let mut player = server.player();
    assert!(!player.is_probed());
    player.ask("/resume");
    assert!(player.is_probed());
}
