//! Whole dialogues with no sockets, under a clock that the test moves.

mod alone;
mod bounds;
mod classes;
mod late_lines;
mod no_shows;
mod places;
mod restarts;
mod rooms;
mod turns;

use serde_json::Value;

use super::*;
use crate::hub::Bounds;
use crate::words::{Accents, Library, import};

const WAITING: &str = "Waiting for the next round (/who, /leave, /help):\r\n";

/// A library whose one list is the file `words`.
fn library(words: &str, accents: Accents) -> Library {
    let options = import::Options {
        accents,
        ..Default::default()
    };
    Library::new(vec![
        import::read("a.txt", words.as_bytes(), &options)
            .unwrap()
            .list,
    ])
    .unwrap()
}

/// A server that opens with Letterbox.
struct World(Arc<Service>);

impl World {
    /// A world whose one list is the file `words`.
    fn new(words: &str) -> Self {
        Self::with(words, Accents::Ignored, Bounds::for_players(None, None))
    }

    fn with(words: &str, accents: Accents, bounds: Bounds) -> Self {
        Self::around(Hub::new(library(words, accents), bounds))
    }

    fn around(hub: Arc<Hub>) -> Self {
        if let Ok(runtime) = tokio::runtime::Handle::try_current() {
            runtime.spawn(Arc::clone(&hub).keep_time());
        }
        Self(Arc::new(Service {
            hub,
            game: Some(Game::Letterbox),
            idle_timeout: Some(Duration::from_secs(600)),
        }))
    }

    fn player(&self) -> Player {
        self.player_at(0, Format::Text)
    }

    fn bot(&self) -> Player {
        self.player_at(0, Format::Json)
    }

    fn player_at(&self, address: u8, format: Format) -> Player {
        let mut client = Client::new(Network::V4([address; 4]), format, &self.0);
        client.greet(&self.0, &mut Vec::new());
        Player {
            client,
            service: Arc::clone(&self.0),
        }
    }

    /// `N` players in a room that `opening` opens, with no notices left over, and the line that joins it.
    fn room<const N: usize>(&self, opening: &str, format: Format) -> ([Player; N], String) {
        let mut players = [(); N].map(|()| self.player_at(0, format));
        let opened = players[0].say(opening);
        let code = opened
            .split_once(if format == Format::Text {
                "/join "
            } else {
                "\"code\":\""
            })
            .unwrap()
            .1;
        let join = format!("/join {}", &code[..8]);
        players[1..]
            .iter_mut()
            .for_each(|player| drop(player.say(&join)));
        players.iter_mut().for_each(|player| drop(player.hear()));
        (players, join)
    }

    /// A new JSON connection that has sent `line`, and the reply.
    fn back(&self, line: &str) -> (Player, Value) {
        let mut player = self.bot();
        let reply = player.ask(line);
        (player, reply)
    }
}

/// One connection. Dropping it is a disconnection.
struct Player {
    client: Client,
    service: Arc<Service>,
}

impl Player {
    /// The notices that are waiting.
    fn hear(&mut self) -> String {
        let mut heard = String::new();
        loop {
            let mut output = Vec::new();
            let next = self
                .client
                .answer_batch(&self.service, &mut output, |_| None);
            heard += str::from_utf8(&output).unwrap();
            if next == Next::Wait || self.client.farewell().is_some() {
                return heard;
            }
        }
    }

    /// The reply to `line`, without the notices before it or after it.
    fn say(&mut self, line: &str) -> String {
        self.hear();
        let (mut output, input) = (Vec::new(), Input::Line(line.into()));
        self.client.answer_line(
            &input,
            &self.service.hub,
            self.service.hub.now(),
            &mut output,
        );
        String::from_utf8(output).unwrap()
    }

    fn ask(&mut self, line: &str) -> Value {
        serde_json::from_str(&self.say(line)).unwrap()
    }

    /// Sends each of `lines`, none of which may be refused.
    #[track_caller]
    fn run(&mut self, lines: &[&str]) {
        for line in lines {
            let reply = self.ask(line);
            assert_ne!(reply["event"], "error", "{line}: {reply}");
        }
    }

    fn objects(&mut self) -> Vec<Value> {
        self.hear()
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    /// The names of the notices that are waiting.
    fn events(&mut self) -> String {
        Vec::from_iter(
            self.objects()
                .iter()
                .map(|object| object["event"].as_str().unwrap()),
        )
        .join(" ")
    }

    fn room(&mut self) -> Value {
        self.ask("/who")["room"].take()
    }

    /// The line that returns to this player's place.
    fn way_back(&mut self) -> String {
        format!("/resume {}", self.ask("/resume")["token"].as_str().unwrap())
    }

    /// Disconnects, and returns the line that comes back.
    fn drop_out(mut self) -> String {
        self.way_back()
    }

    /// Whether the idle limit now dismisses this player.
    fn is_dismissed(&mut self) -> bool {
        self.hear();
        let is_idle = self.client.is_idle(&self.service);
        if is_idle {
            self.client
                .dismiss(Farewell::Idle, &self.service, &mut Vec::new());
        }
        is_idle
    }
}

/// Lets `seconds` pass, and everything happen that is due by then.
async fn wait(seconds: f64) {
    tokio::time::sleep(Duration::from_secs_f64(seconds)).await;
    tokio::task::yield_now().await;
}

/// One field of each of `objects`.
fn column(objects: &Value, field: &str) -> Value {
    objects
        .as_array()
        .unwrap()
        .iter()
        .map(|object| object.get(field).expect(field).clone())
        .collect()
}
