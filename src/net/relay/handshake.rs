//! How two nodes prove to each other that they know the database's secret, without sending it.
//!
//! | From | Bytes |
//! | --- | --- |
//! | The edge | `hangman`, the relay's version, and a nonce |
//! | The owner | Its own nonce, and its proof |
//! | The edge | Its proof, and the [`Handoff`] as a message |
//!
//! A proof covers both nonces and the owner's id. So it cannot be replayed, and a server that has
//! restarted at the same address is not taken for the one that had the room.

use std::time::Duration;

use anyhow::{Result, ensure};
use siphasher::sip128::SipHasher24;
use subtle::ConstantTimeEq;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};

use super::messages;
use crate::client::Handoff;
use crate::store::Membership;

/// How long all of it may take.
pub const TIME: Duration = Duration::from_millis(1500);
/// The last byte is the version. It changes only for what the rules for stored types cannot cover.
const OPENING: [u8; 8] = *b"hangman\x01";

/// A nonce or a proof.
type Block = [u8; 16];

/// Who gives a proof.
#[derive(Clone, Copy)]
enum Side {
    Edge,
    Owner,
}

/// Proves this node to the `owner` at the other end of `link`, and sends it `handoff`.
pub async fn offer(
    link: &mut (impl AsyncRead + AsyncWrite + Unpin),
    owner: Membership,
    handoff: &Handoff,
) -> Result<()> {
    let mut rest = begin(link, owner).await?.to_vec();
    messages::write(handoff, b"", &mut rest);
    Ok(link.write_all(&rest).await?)
}

/// Checks the proof of the `owner` at the other end of `link`, and returns the proof to send it.
pub async fn begin(
    link: &mut (impl AsyncRead + AsyncWrite + Unpin),
    owner: Membership,
) -> Result<Block> {
    let nonce: Block = rand::random();
    link.write_all(&[&OPENING[..], &nonce].concat()).await?;
    let nonces = [nonce, read(link).await?];
    require_proof(link, proof(Side::Owner, owner, nonces)).await?;
    Ok(proof(Side::Edge, owner, nonces))
}

/// Proves this node, the `owner`, to the edge at the other end of `link`, and returns its handoff.
pub async fn accept(
    link: &mut (impl AsyncRead + AsyncWrite + Unpin),
    owner: Membership,
) -> Result<Handoff> {
    ensure!(
        read(link).await? == OPENING,
        "it is not a relay of this version"
    );
    let nonces = [read(link).await?, rand::random()];
    link.write_all(&[nonces[1], proof(Side::Owner, owner, nonces)].concat())
        .await?;
    require_proof(link, proof(Side::Edge, owner, nonces)).await?;
    let length = link.read_u32().await? as usize;
    ensure!(
        length <= messages::MAX_MESSAGE_FROM_EDGE,
        "its player is too large"
    );
    let mut message = vec![0; length];
    link.read_exact(&mut message).await?;
    Ok(rmp_serde::from_slice(&message)?)
}

/// What `side` sends to show that it knows the secret. SipHash with a secret key is a message
/// authentication code.
fn proof(side: Side, owner: Membership, [first, second]: [Block; 2]) -> Block {
    let message = [
        &OPENING[..],
        &[side as u8],
        &owner.node.to_be_bytes(),
        &first,
        &second,
    ]
    .concat();
    SipHasher24::new_with_key(&owner.secret)
        .hash(&message)
        .as_bytes()
}

/// Fails unless `link` sends the `expected` proof next.
async fn require_proof(link: &mut (impl AsyncRead + Unpin), expected: Block) -> Result<()> {
    let given: Block = read(link).await?;
    ensure!(bool::from(given.ct_eq(&expected)), "its proof is wrong");
    Ok(())
}

/// The next `N` bytes from `link`.
async fn read<const N: usize>(link: &mut (impl AsyncRead + Unpin)) -> Result<[u8; N]> {
    let mut bytes = [0; N];
    link.read_exact(&mut bytes).await?;
    Ok(bytes)
}
