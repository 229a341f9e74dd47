//! `/at`, and the steps that it names.

use std::collections::BTreeSet;

use serde_json::json;

use super::*;

impl Player {
    fn step(&mut self) -> u64 {
        self.ask("/ping")["step"].as_u64().unwrap()
    }
}

#[test]
fn alone_a_line_counts_only_on_the_board_that_it_was_meant_for() {
    let mut player = World::new("ox").bot();
    let first = player.step();
    assert_eq!(player.ask(&format!("/at {first} z"))["event"], "miss");
    let finished = player.ask(&format!("/AT {first}  ox"))["step"].take();
    // Without `/at`, this would answer "no" to playing again.
    assert_eq!(player.ask(&format!("/at {first} n"))["code"], "too_late");
    assert_eq!(player.ask(&format!("/at {finished} y"))["event"], "dealt");
    for line in ["y", "/hint", "/stop", "/quit"] {
        let reply = player.ask(&format!("/at {finished} {line}"));
        assert_eq!(
            json!([reply["code"], reply["tries"], reply["outcome"]]),
            json!(["too_late", 0, null])
        );
    }
}

#[test]
fn at_needs_a_step_and_takes_no_second() {
    let mut player = World::new("ox").bot();
    let step = player.step();
    for line in [
        "/at",
        "/at x o",
        "/at -1 o",
        "/at 99999999999999999999 o",
        &format!("/at {step} /at {step} o"),
    ] {
        assert_eq!(player.ask(line)["code"], "missing_argument", "{line}");
    }
}

#[tokio::test(start_paused = true)]
async fn taps_that_are_held_up_across_the_end_of_a_word_cost_nothing() {
    let ([mut teacher, mut pupil], _) = World::new("ox").room("/class", Format::Json);
    teacher.run(&["/set rounds 2", "/set time 5", "/start"]);
    let step = pupil.step();
    wait(11.0).await;
    for letter in 'a'..='f' {
        let reply = pupil.ask(&format!("/at {step} {letter}"));
        assert_eq!(
            json!([reply["code"], reply["misses"]]),
            json!(["too_late", 0])
        );
    }
}

#[test]
fn a_stop_that_crosses_the_last_solver_does_not_end_the_match() {
    let ([mut teacher, mut pupil], _) = World::new("ox").room("/class", Format::Json);
    teacher.run(&["/set rounds 2", "/start"]);
    let step = teacher.step();
    pupil.run(&["ox"]);
    let reply = teacher.ask(&format!("/at {step} /stop"));
    assert_eq!(
        json!([reply["code"], reply["phase"]]),
        json!(["too_late", "pause"])
    );
}

#[test]
fn a_step_never_comes_again_wherever_its_player_goes() {
    let world = World::new("ox");
    let mut player = world.bot();
    let mut seen = BTreeSet::new();
    let lines = [
        "/ping",
        "ox",
        "y",
        "/game hangman",
        "/stop",
        "/daily",
        "/room",
        "/start",
        "ox",
        "/set rounds 2",
        "/start",
        "/stop",
        "/stop",
        "/leave",
        "/room",
        "/start",
    ];
    for line in lines {
        player.run(&[line]);
        assert_eq!(
            seen.insert(player.step()),
            !line.starts_with("/set"),
            "{line}"
        );
    }
    let step = player.step();
    assert_eq!(world.back(&player.drop_out()).1["step"], step);
}
