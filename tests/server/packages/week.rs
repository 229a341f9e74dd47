//! What every package must do: serve both transports, read a workbook, play a class, and keep
//! homework and the class across a restart.

use serde_json::{Value, json};

use crate::support::state::way_back;
use crate::support::web::{Page, request};
use crate::support::{Client, Server, line_starting};
use crate::uploads::xlsx;

/// Plays the week on servers that `start` makes, with Hangman, a page and one database, and that `stop` ends.
pub fn play(start: impl Fn() -> Server, stop: impl Fn(Server)) {
    let server = start();
    let web = server.next_address("web");
    for (path, wanted) in [("/", "<title>"), ("/teacher/report/report.js", "import ")] {
        let (head, body) = request(web, &format!("GET {path}"), "", b"");
        assert!(
            head.starts_with("http/1.1 200") && String::from_utf8(body).unwrap().contains(wanted)
        );
    }
    let preview = request(
        web,
        "POST /read?name=week.xlsx",
        "",
        &xlsx("élève", 1, 1, 0),
    )
    .1;
    let word = &serde_json::from_slice::<Value>(&preview).unwrap()["rows"][0]["puzzle"];
    assert_eq!(word, "élève");

    let mut teacher = Page::open(web);
    let class = teacher.ask("/class");
    teacher.ask("/add élève");
    let mut in_class = pupil(&server, &class, "Kit");
    teacher.ask("/start");
    assert!(
        in_class
            .ask("eleve")
            .contains("You solve the puzzle: élève")
    );

    let (mut setter, homework) = server.bot("/homework");
    setter.ask_json("/add A pal|friend");
    setter.ask_json("/add A pet|cat");
    let mut at_home = pupil(&server, &homework, "Zoë");
    let to_resume = line_starting(&at_home.ask("/resume"), "/resume ");
    for line in ["/start", "freind", "friend", "/start"] {
        at_home.ask(line);
    }

    stop(server);
    let goodbye = format!(
        "Your place is kept. When the server is back, connect again and type:\r\n{to_resume}\r\n\
         The server is shutting down. Goodbye!\r\n"
    );
    assert_eq!(at_home.rest(), goodbye);

    let server = start();
    let mut at_home = server.player();
    assert!(
        at_home
            .ask(&to_resume)
            .ends_with("The clue is: A pet\r\nSpell it:\r\n")
    );
    at_home.ask("cat");
    let line_of = |opened| server.bot(&way_back(opened)).0.ask_json("/report")["players"][0].take();
    let marks = line_of(&homework);
    let results = line_of(&class);
    assert_eq!(
        json!([marks["name"], marks["attempts"]]),
        json!(["Zoë", ["freind", "cat"]])
    );
    assert_eq!(
        json!([results["name"], results["solved"]]),
        json!(["Kit", 1])
    );
    stop(server);
}

/// A terminal that has joined what was `opened`, under `name`.
fn pupil(server: &Server, opened: &Value, name: &str) -> Client {
    let mut pupil = server.player();
    pupil.ask(&format!("/join {}", opened["code"].as_str().unwrap()));
    pupil.ask(&format!("/name {name}"));
    pupil
}
