//! Two hubs that share a database, with the relay between them made of plain calls.

use std::collections::{HashMap, HashSet};
use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Waker};
use std::time::Duration;

use anyhow::Result;
use parking_lot::Mutex;
use serde_json::Value;
use tempfile::TempDir;
use tokio::time::Instant;

use super::{LIMITS, library};
use crate::client::{
    Client, Format, Handoff, Input, Next, Relay, RelayError, Service, SessionState,
};
use crate::game::Game;
use crate::hub::{Key, MemoryLimits, Network, Persister};
use crate::store::{
    Batch, Engine, HolderId, InUse, Membership, NodeId, Owner, Pool, Sharing, Sqlite, Store,
    StoredAmounts,
};
use crate::words::Accents;

const NETWORK: Network = Network::V4([0; 4]);

/// What PostgreSQL would have: the rows, each holder's owner, and the leases that have run out.
struct Shared {
    file: Sqlite,
    owners: HashMap<HolderId, NodeId>,
    lapsed: HashSet<NodeId>,
}

/// One node's connection to that.
struct SharedStore {
    node: NodeId,
    engine: Box<dyn Engine>,
    shared: Arc<Mutex<Shared>>,
}

impl Store for SharedStore {
    fn engine(&mut self) -> &mut dyn Engine {
        &mut *self.engine
    }

    fn pool(&self) -> Pool {
        self.shared.lock().file.pool()
    }

    fn save(&mut self, batch: &Batch) -> Result<Vec<HolderId>> {
        let mut shared = self.shared.lock();
        for change in &batch.changes {
            let owner = *shared.owners.entry(change.id).or_insert(self.node);
            assert_eq!(owner, self.node, "a node has saved what it does not own");
        }
        shared.file.save(batch)
    }

    fn delete_oldest_casual(&mut self, bytes: u64, in_use: InUse) -> Result<usize> {
        self.shared.lock().file.delete_oldest_casual(bytes, in_use)
    }

    fn totals(&mut self) -> Result<StoredAmounts> {
        self.shared.lock().file.totals()
    }

    fn last_id(&mut self) -> HolderId {
        (self.node + 1) << 56
    }

    fn sharing(&mut self) -> Option<&mut dyn Sharing> {
        Some(self)
    }
}

impl Sharing for SharedStore {
    fn membership(&self) -> Membership {
        Membership {
            node: self.node,
            secret: [0; 16],
        }
    }

    fn renew(&mut self) -> Result<Option<Vec<HolderId>>> {
        let mut shared = self.shared.lock();
        let had_lapsed = shared.lapsed.remove(&self.node);
        let owned = shared.owners.iter().filter(|(_, node)| **node == self.node);
        Ok(had_lapsed.then(|| owned.map(|(id, _)| *id).collect()))
    }

    fn claim(&mut self, id: HolderId) -> Result<Option<Owner>> {
        let mut shared = self.shared.lock();
        let node = *shared.owners.entry(id).or_insert(self.node);
        Ok((node != self.node).then(|| Owner {
            node,
            address: None,
            has_lapsed: shared.lapsed.contains(&node),
        }))
    }

    fn take_from(&mut self, id: HolderId, node: NodeId) -> Result<bool> {
        let mut shared = self.shared.lock();
        Ok(shared.lapsed.contains(&node) && shared.owners.remove(&id).is_some())
    }

    fn release(&mut self, ids: &[HolderId]) -> Result<()> {
        let owners = &mut self.shared.lock().owners;
        owners.retain(|id, node| *node != self.node || !ids.contains(id));
        Ok(())
    }

    fn leave(&mut self) -> Result<()> {
        self.shared
            .lock()
            .owners
            .retain(|_, node| *node != self.node);
        Ok(())
    }

    fn take_statement_count(&mut self) -> u64 {
        0
    }
}

/// Nodes 0 and 1.
struct Cluster {
    nodes: [(Service, Mutex<Persister>); 2],
    shared: Arc<Mutex<Shared>>,
    /// Whether the nodes can reach each other.
    is_linked: Mutex<bool>,
    _folder: TempDir,
}

impl Cluster {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let shared = Arc::new(Mutex::new(Shared {
            file: Persister::open_file(&folder.path().join("state")).unwrap(),
            owners: HashMap::new(),
            lapsed: HashSet::new(),
        }));
        let nodes = [0, 1].map(|node| {
            let engine = shared.lock().file.pool().writers.remove(0);
            let store = Box::new(SharedStore {
                node,
                engine,
                shared: Arc::clone(&shared),
            });
            let words = library("cat", Accents::Ignored);
            let persister =
                Persister::new(store, LIMITS, words, MemoryLimits::for_players(None, None))
                    .unwrap();
            let service = Service {
                hub: Arc::clone(&persister.hub),
                game: Some(Game::Letterbox),
                idle_timeout: None,
            };
            (service, Mutex::new(persister))
        });
        Self {
            nodes,
            shared,
            is_linked: Mutex::new(true),
            _folder: folder,
        }
    }

    fn service(&self, node: NodeId) -> &Service {
        &self.nodes[node as usize].0
    }

    fn tick(&self, node: NodeId) {
        self.nodes[node as usize].1.lock().tick().unwrap();
    }

    fn connect(&self, node: NodeId) -> Player<'_> {
        let mut client = Client::new(NETWORK, Format::Json, self.service(node));
        client.greet(self.service(node), &mut Vec::new());
        Player {
            cluster: self,
            node,
            client,
            relayed: None,
        }
    }

    /// Has `client` answer `input` on `node`, with both persisters at work and the clock running
    /// while it waits.
    async fn answer(
        &self,
        node: NodeId,
        client: &mut Client,
        mut input: Option<Input>,
        link: &mut Link<'_>,
    ) {
        let service = self.service(node);
        let mut output = Vec::new();
        let mut next = Next::Yield;
        while matches!(next, Next::Yield | Next::Queue) && client.close_reason().is_none() {
            next = client.answer_batch(service, &mut output, |_| input.take());
        }
        if let Next::Await(async_command) = next {
            let mut running = pin!(client.run(&async_command, service, link, &mut output));
            while running
                .as_mut()
                .poll(&mut Context::from_waker(Waker::noop()))
                .is_pending()
            {
                for (_, persister) in &self.nodes {
                    persister.lock().answer_waiting();
                }
                tokio::time::advance(Duration::from_millis(1)).await;
            }
        }
        link.output.extend(output);
    }
}

/// Stands in for the link that a line may open, and gathers the output for its player.
struct Link<'a> {
    cluster: &'a Cluster,
    arrival: Option<(NodeId, Client)>,
    output: Vec<u8>,
}

impl Relay for Link<'_> {
    async fn send(
        &mut self,
        owner: Owner,
        key: Key,
        state: SessionState,
    ) -> Result<(), RelayError> {
        if !*self.cluster.is_linked.lock() {
            return Err(RelayError::NoLink);
        }
        let handoff = Handoff {
            network: NETWORK,
            format: Format::Json,
            destination: key,
            state,
        };
        let client =
            Client::receive(handoff, self.cluster.service(owner.node), &mut self.output).await?;
        self.arrival = Some((owner.node, client));
        Ok(())
    }
}

/// A connection to one node, and its client on the other while it is relayed.
struct Player<'a> {
    cluster: &'a Cluster,
    node: NodeId,
    client: Client,
    relayed: Option<(NodeId, Client)>,
}

impl Player<'_> {
    /// The reply to `line`, or the goodbye that comes in its place.
    async fn ask(&mut self, line: &str) -> Value {
        let cluster = self.cluster;
        let input = Input::Line(line.into());
        let mut link = Link {
            cluster,
            arrival: None,
            output: Vec::new(),
        };
        if let Some((owner, remote)) = &mut self.relayed {
            cluster
                .answer(*owner, remote, Some(input.clone()), &mut link)
                .await;
            if remote.is_handed_back() || remote.session.must_return_to_edge() {
                let unanswered = remote.is_handed_back().then_some(input);
                self.client.take_back(
                    &remote.export_state(),
                    unanswered,
                    cluster.service(self.node),
                );
                self.relayed = None;
                cluster
                    .answer(self.node, &mut self.client, None, &mut link)
                    .await;
            }
        } else {
            cluster
                .answer(self.node, &mut self.client, Some(input), &mut link)
                .await;
        }
        self.relayed = link.arrival.or(self.relayed.take());
        let mut messages = serde_json::Deserializer::from_slice(&link.output)
            .into_iter::<Value>()
            .map(Result::unwrap);
        messages
            .find(|message| message["type"] == "reply" || message["event"] == "goodbye")
            .unwrap()
    }

    /// Opens a room, and returns the line that joins it.
    async fn open_room(&mut self) -> String {
        format!(
            "/join {}",
            self.ask("/room").await["code"].as_str().unwrap()
        )
    }

    /// The line that returns to this player's place.
    async fn way_back(&mut self) -> String {
        format!(
            "/resume {}",
            self.ask("/resume").await["token"].as_str().unwrap()
        )
    }
}

#[tokio::test(start_paused = true)]
async fn a_player_is_relayed_while_they_are_in_the_room_and_brings_their_name_and_record_back() {
    let cluster = Cluster::new();
    let mut host = cluster.connect(0);
    let mut guest = cluster.connect(1);
    let join = host.open_room().await;
    guest.ask("/name Ann").await;
    assert_eq!(guest.ask(&join).await["name"], "Ann");
    assert!(guest.relayed.is_some());
    host.ask("/start").await;
    assert_eq!(guest.ask("cat").await["outcome"], "won");
    assert_eq!(guest.ask("/leave").await["event"], "left");
    assert!(guest.relayed.is_none());
    assert_eq!(guest.ask("/name").await["name"], "Ann");
    assert_eq!(guest.ask("/stats").await["wins"], 1);
}

#[tokio::test(start_paused = true)]
async fn a_relayed_player_who_resumes_another_place_is_answered_by_their_own_node() {
    let cluster = Cluster::new();
    let mut solo = cluster.connect(1);
    solo.ask("c").await;
    let resume = solo.way_back().await;
    let mut host = cluster.connect(0);
    let mut guest = cluster.connect(1);
    guest.ask(&host.open_room().await).await;
    assert!(guest.relayed.is_some());
    let reply = guest.ask(&resume).await;
    assert_eq!(reply["event"], "resumed");
    assert_eq!(reply["guesses"][0], "c");
    assert!(guest.relayed.is_none());
}

#[tokio::test(start_paused = true)]
async fn a_solo_game_moves_to_the_node_of_its_newest_connection() {
    let cluster = Cluster::new();
    let mut first = cluster.connect(0);
    let resume = first.way_back().await;
    first.ask("c").await;
    let mut second = cluster.connect(1);
    assert_eq!(second.ask(&resume).await["guesses"][0], "c");
    assert!(second.relayed.is_none());
    assert_eq!(first.ask("a").await["code"], "replaced");
}

#[tokio::test(start_paused = true)]
async fn a_room_is_taken_over_only_once_its_node_cannot_be_reached_and_its_lease_has_run_out() {
    let cluster = Cluster::new();
    let mut host = cluster.connect(0);
    let resume = host.way_back().await;
    let join = host.open_room().await;
    host.ask("/start").await;
    host.ask("c").await;
    cluster.tick(0);

    cluster.shared.lock().lapsed.insert(0);
    let mut guest = cluster.connect(1);
    guest.ask(&join).await;
    assert!(guest.relayed.is_some());
    cluster.tick(0);

    *cluster.is_linked.lock() = false;
    let mut again = cluster.connect(1);
    let start = Instant::now();
    assert_eq!(again.ask(&resume).await["code"], "unreachable");
    assert_eq!(start.elapsed().as_secs(), 2);

    cluster.shared.lock().lapsed.insert(0);
    assert_eq!(again.ask(&resume).await["guesses"][0], "c");
    assert!(again.relayed.is_none());
    cluster.tick(0);
    assert_eq!(host.ask("a").await["code"], "cut_off");
}
