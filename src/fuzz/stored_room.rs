//! The bringing back of a stored room or solo place.

use std::sync::{Arc, LazyLock};

use crate::client::{Client, Format, Input, Next, Service};
use crate::hub::records::{Decoded, LESSONS, MAIN, OWN_LIST};
use crate::hub::{Bounds, Hub, Network};
use crate::room::Moment;
use crate::store::Part;
use crate::words::{Library, WordList, import};

/// Divides the input into the records of one holder, which are these `PARTS`.
const DIVIDER: &[u8] = b"\n--\n";
const PARTS: [Part; 3] = [MAIN, OWN_LIST, LESSONS + 1];
const NETWORK: Network = Network::V4([0; 4]);
/// What each player sends, a line each in turn.
const SCRIPT: &str = "/who,e,o,owl,/hint,/report,/report csv,/stop,/start,w,owl,/stop,/add cat,\
    /set names shown,/set names hidden,/name Kit,/start,/stats,/daily,/challenge,/kick #2,/erase #3,/finish,/report 1,/leave,y";

static WORDS: LazyLock<Arc<WordList>> = LazyLock::new(|| {
    import::read("a.txt", b"owl", &Default::default())
        .unwrap()
        .list
});

/// Checks that the records in `bytes` are refused, or give a hub in which everyone can play on and
/// which can be restored in its turn. Returns whether they were taken.
pub fn stored_room(bytes: &[u8]) -> bool {
    let Ok(hub) = restore(PARTS.into_iter().zip(parts(bytes))) else {
        return false;
    };
    let service = Service {
        hub,
        game: None,
        idle_timeout: None,
    };
    let ways_in = service.hub.ways_in();
    let mut clients = Vec::new();
    for (line, format) in ways_in
        .iter()
        .zip([Format::Text, Format::Json].into_iter().cycle())
    {
        let mut client = Client::new(NETWORK, format, &service);
        say(&mut client, line, &service);
        clients.push(client);
    }
    for line in SCRIPT.split(',') {
        clients
            .iter_mut()
            .for_each(|client| say(client, line, &service));
    }
    for records in service.hub.records().values() {
        if let Err(error) = restore(records.iter().map(|(part, record)| (*part, &record[..]))) {
            // A count that came in at its limit may have passed it.
            assert_eq!(error.to_string(), "a room has counted too high");
        }
    }
    true
}

/// The stretches of `bytes` between the dividers.
fn parts(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut start = 0;
    let ends = memchr::memmem::find_iter(bytes, DIVIDER).chain([bytes.len()]);
    ends.map(move |end| &bytes[std::mem::replace(&mut start, end + DIVIDER.len())..end])
}

/// A hub with the holder of these `records`, unless one is refused.
fn restore<'a>(records: impl Iterator<Item = (Part, &'a [u8])>) -> anyhow::Result<Arc<Hub>> {
    let mut decoded = Decoded::default();
    for (part, record) in records {
        decoded.read(part, record)?;
    }
    let library = Library::new(vec![Arc::clone(&WORDS)]).unwrap();
    let hub = Hub::new(library, Bounds::for_players(None, None));
    decoded.bring_back(&hub, 1 << 40, NETWORK, Moment::default())?;
    Ok(hub)
}

/// Has `client` hear its notices and answer `line`, and checks that all it is sent is text.
fn say(client: &mut Client, line: &str, service: &Service) {
    let mut input = Some(Input::Line(line.into()));
    loop {
        let mut output = Vec::new();
        let next = client.answer_batch(service, &mut output, |_| input.take());
        assert!(str::from_utf8(&output).is_ok());
        if next == Next::Wait || client.farewell().is_some() {
            return;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_number_in_a_stored_room_is_too_large_or_too_small() {
        const LARGEST: &[u8] = b"\xcf\xff\xff\xff\xff\xff\xff\xff\xff";
        for (name, seed) in crate::fuzz::seeds("stored_room") {
            assert!(stored_room(&seed), "{name}");
            // In MessagePack, a small number is the one byte.
            for at in (0..seed.len()).filter(|&at| seed[at] < 10) {
                for number in [LARGEST, &[u8::from(seed[at] == 0)]] {
                    stored_room(&[&seed[..at], number, &seed[at + 1..]].concat());
                }
            }
        }
    }
}
