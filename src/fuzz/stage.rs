//! A server with no sockets, and clients that try a little of everything on it.

use std::sync::{Arc, LazyLock};

use crate::client::{Client, Input, Next, Service};
use crate::hub::{Holder, Hub, MemoryLimits, Network, clock};
use crate::records::version_3::{self, LESSONS};
use crate::records::{Decoded, MAIN, OWN_LIST};
use crate::room::Moment;
use crate::school::Date;
use crate::store::upgrade::{Converted, Old};
use crate::store::{Loaded, Part};
use crate::words::{Library, WordList, import};

pub const NETWORK: Network = Network::V4([0; 4]);
/// What each player sends, a line each in turn.
const SCRIPT: &str = "/who,e,o,owl,/hint,/report,/report csv,/stop,/start,w,owl,/stop,/add cat,\
    /set names shown,/set names hidden,/name Kit,/start,/stats,/daily,/challenge,/kick #2,/erase #3,/finish,/report 1,/leave,y";

static WORDS: LazyLock<Arc<WordList>> = LazyLock::new(|| {
    import::read("a.txt", b"owl", &Default::default())
        .unwrap()
        .list
});

/// A server with the holder whose main record, own list and first lesson are in `bytes`, unless one is refused.
pub fn with_holder(bytes: &[u8]) -> anyhow::Result<Service> {
    let Some(Converted::Live(records, _)) = convert([MAIN, OWN_LIST, LESSONS + 1], bytes) else {
        anyhow::bail!("it is no room");
    };
    restore(records.iter().map(|(part, record)| (*part, &record[..])))
}

/// What the records in `bytes` become, if they are these `parts` of version 1 and all can be read.
pub fn convert(parts: impl IntoIterator<Item = Part>, bytes: &[u8]) -> Option<Converted> {
    let records: Vec<_> = parts
        .into_iter()
        .zip(super::records_in(bytes).map(Vec::from))
        .collect();
    let old = Old {
        id: 1,
        last_use: Date(1),
        last_part: records.last()?.0,
        loaded: Loaded {
            records,
            ..Loaded::default()
        },
    };
    let (converted, unread) = version_3::convert_holder(&old, clock::date())?;
    unread.is_empty().then_some(converted)
}

/// A server with the holder of these `records`, unless one is refused.
pub fn restore<'a>(records: impl Iterator<Item = (Part, &'a [u8])>) -> anyhow::Result<Service> {
    let mut decoded = Decoded::default();
    for (part, record) in records {
        decoded.read(part, record)?;
    }
    let library = Library::new(vec![Arc::clone(&WORDS)]).unwrap();
    let hub = Hub::new(library, MemoryLimits::for_players(None, None));
    Holder::load(decoded, &hub, 1 << 40, NETWORK, Moment::default())?;
    Ok(Service {
        hub,
        game: None,
        idle_timeout: None,
    })
}

/// Gives `client` its notices and then `line`, and checks that all its output is text.
pub fn say(client: &mut Client, line: &str, service: &Service) {
    let mut input = Some(Input::Line(line.into()));
    loop {
        let mut output = Vec::new();
        let mut next = client.answer_batch(service, &mut output, |_| input.take());
        if let Next::Await(async_command) = next {
            next = client.run_now(&async_command, service, &mut output, || {});
        }
        assert!(str::from_utf8(&output).is_ok());
        if matches!(next, Next::Wait | Next::Relay) || client.close_reason().is_some() {
            return;
        }
    }
}

/// Plays the script with each of `clients`.
pub fn play(clients: &mut [Client], service: &Service) {
    for line in SCRIPT.split(',') {
        for client in clients.iter_mut() {
            say(client, line, service);
        }
    }
}
