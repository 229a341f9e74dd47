//! The first message at the node port: the handshake, and the handoff that it brings.

use tokio::io::{AsyncWriteExt, duplex, join, sink};
use tokio::runtime::Builder;

use super::stage::{self, NETWORK};
use crate::client::{Client, Format, Handoff};
use crate::net::relay::handshake;
use crate::store::Membership;

const OWNER: Membership = Membership {
    node: 1,
    secret: [7; 16],
};
/// The room that the seeds' codes and tokens lead to.
const ROOM: &[u8] = include_bytes!("../../tests/fuzz/seeds/stored_room/race");

/// Checks that no `bytes` let a stranger in. From a node that has proved itself they are refused, or
/// bring a player who can play in the room and then at home. Returns whether they did.
pub fn relay_opening(bytes: &[u8]) -> bool {
    let runtime = Builder::new_current_thread().enable_time().build().unwrap();
    runtime.block_on(async {
        assert!(
            handshake::accept(&mut join(bytes, sink()), OWNER)
                .await
                .is_err()
        );
        let Some(handoff) = send_as_node(bytes).await else {
            return false;
        };
        let service = stage::with_holder(ROOM).unwrap();
        let Ok(relayed) = Client::receive(handoff, &service, &mut Vec::new()).await else {
            return false;
        };
        let mut host = Client::new(NETWORK, Format::Json, &service);
        stage::say(&mut host, &service.hub.ways_in()[0], &service);
        let mut clients = [host, relayed];
        stage::play(&mut clients, &service);

        let mut at_home = Client::new(NETWORK, Format::Text, &service);
        at_home.take_back(&clients[1].export_state(), None, &service);
        stage::play(&mut [at_home], &service);
        true
    })
}

/// The handoff that the owner finds in `message`, after a handshake that is right.
async fn send_as_node(message: &[u8]) -> Option<Handoff> {
    let (mut edge, mut owner) = duplex(message.len() + 64);
    let send = async move {
        let proof = handshake::begin(&mut edge, OWNER).await.unwrap();
        let length = (message.len() as u32).to_be_bytes();
        edge.write_all(&[&proof[..], &length, message].concat())
            .await
            .unwrap();
    };
    tokio::join!(send, handshake::accept(&mut owner, OWNER))
        .1
        .ok()
}

#[test]
fn no_number_in_a_handoff_is_too_large_or_too_small() {
    super::try_extreme_numbers("relay_opening", relay_opening);
}
