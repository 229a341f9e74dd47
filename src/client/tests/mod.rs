//! Whole dialogues with no sockets, under a clock that the test moves.

mod alone;
mod bounds;
mod cards;
mod classes;
mod corrections;
mod expiry;
mod homework;
mod late_lines;
mod learning;
mod lessons;
mod no_shows;
mod nodes;
mod pace;
mod persistence;
mod places;
mod quotas;
mod restarts;
mod review;
mod rooms;
mod spelling;
mod teams;
mod turns;

use parking_lot::Mutex;
use serde_json::Value;
use tempfile::TempDir;
use tokio::runtime::Handle;

use super::*;
use crate::hub::{MemoryLimits, Persister, StorageLimits};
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
struct World(Arc<Service>, Option<Arc<Database>>);

/// A world's database, whose persister works only when a test or a line has it do so.
struct Database {
    persister: Mutex<Persister>,
    folder: TempDir,
}

const HOUR: f64 = 3600.0;
const DAY: f64 = 24.0 * HOUR;
const LIMITS: StorageLimits = StorageLimits {
    keep_days: 400,
    max_bytes: 1 << 30,
    limits_addresses: true,
};

impl World {
    /// A world whose one list is the file `words`.
    fn new(words: &str) -> Self {
        Self::with(
            words,
            Accents::Ignored,
            MemoryLimits::for_players(None, None),
        )
    }

    fn with(words: &str, accents: Accents, bounds: MemoryLimits) -> Self {
        Self::around(Hub::new(library(words, accents), bounds), None)
    }

    /// Like `new`, with a database.
    fn stored(words: &str) -> Self {
        Self::stored_in(
            TempDir::new().unwrap(),
            words,
            LIMITS,
            MemoryLimits::for_players(None, None),
        )
    }

    fn stored_in(
        folder: TempDir,
        words: &str,
        limits: StorageLimits,
        bounds: MemoryLimits,
    ) -> Self {
        let store = Persister::open_file(&folder.path().join("state")).unwrap();
        let persister = Persister::new(
            Box::new(store),
            limits,
            library(words, Accents::Ignored),
            bounds,
        )
        .unwrap();
        let hub = Arc::clone(&persister.hub);
        Self::around(
            hub,
            Some(Arc::new(Database {
                persister: Mutex::new(persister),
                folder,
            })),
        )
    }

    fn database(&self) -> &Database {
        self.1.as_ref().unwrap()
    }

    /// Has the persister do what it does each second.
    fn tick(&self) {
        self.database().persister.lock().tick().unwrap();
    }

    /// Lets `seconds` pass, with everything that is abandoned unload meanwhile.
    async fn rest(&self, seconds: f64) {
        self.tick();
        wait(1.0).await;
        self.tick();
        wait(seconds - 1.0).await;
    }

    /// Shuts down, with `players` leaving one by one, and starts again on `words`.
    fn restart(self, players: impl IntoIterator<Item = Player>, words: &str) -> Self {
        self.0.hub.clock.stop();
        players.into_iter().for_each(drop);
        self.database().persister.lock().close().unwrap();
        self.kill(words)
    }

    /// Starts again on `words`, from what has been saved.
    fn kill(self, words: &str) -> Self {
        let Database { persister, folder } = Arc::into_inner(self.1.unwrap()).unwrap();
        drop(persister);
        Self::stored_in(folder, words, LIMITS, MemoryLimits::for_players(None, None))
    }

    /// The metric whose name ends in `name`.
    fn metric(&self, name: &str) -> u64 {
        let text = self.0.hub.metrics_text();
        let start = format!("hangman_{name} ");
        let value = text.lines().find_map(|line| line.strip_prefix(&start));
        value.unwrap().parse().unwrap()
    }

    fn around(hub: Arc<Hub>, database: Option<Arc<Database>>) -> Self {
        if let Ok(runtime) = Handle::try_current() {
            runtime.spawn(Arc::clone(&hub).run_timers());
        }
        Self(
            Arc::new(Service {
                hub,
                game: Some(Game::Letterbox),
                idle_timeout: Some(Duration::from_secs(600)),
            }),
            database,
        )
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
            database: self
                .1
                .as_ref()
                .map_or(std::sync::Weak::new(), Arc::downgrade),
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

    /// What a new connection that sends `line` is told: the event, or the error's code.
    fn result(&self, line: &str) -> String {
        let reply = self.back(line).1;
        let field = if reply["event"] == "error" {
            "code"
        } else {
            "event"
        };
        reply[field].as_str().unwrap().into()
    }

    /// A second connection to the database.
    fn sql(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.database().folder.path().join("state")).unwrap()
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
    database: std::sync::Weak<Database>,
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
            if matches!(next, Next::Wait) || self.client.close_reason().is_some() {
                return heard;
            }
        }
    }

    /// The reply to `line`, without the notices before it or after it.
    fn say(&mut self, line: &str) -> String {
        self.hear();
        let mut output = Vec::new();
        let input = Input::Line(line.into());
        let hub = &self.service.hub;
        if let Some(async_command) =
            self.client
                .answer_line(&input, hub, hub.clock.now(), &mut output)
        {
            self.client
                .run_now(&async_command, &self.service, &mut output, || {
                    if let Some(database) = self.database.upgrade() {
                        database.persister.lock().answer_waiting();
                    }
                    std::thread::yield_now();
                });
        }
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
                .dismiss(CloseReason::Idle, &self.service, &mut Vec::new());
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

/// Whether any of the database's files has `text`.
fn has_trace(world: &World, text: &str) -> bool {
    let mut files = std::fs::read_dir(&world.database().folder).unwrap();
    files.any(|file| {
        let bytes = std::fs::read(file.unwrap().path()).unwrap();
        memchr::memmem::find(&bytes, text.as_bytes()).is_some()
    })
}
