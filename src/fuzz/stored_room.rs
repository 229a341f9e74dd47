//! The loading of a stored room or solo place.

use super::stage::{self, NETWORK};
use crate::client::{Client, Format};

/// Checks that the records in `bytes` are refused, or give a hub in which everyone can play on and
/// which can be restored in its turn. Returns whether they were taken.
pub fn stored_room(bytes: &[u8]) -> bool {
    let Ok(service) = stage::with_holder(bytes) else {
        return false;
    };
    let formats = [Format::Text, Format::Json].into_iter().cycle();
    let enter = |(line, format): (String, _)| {
        let mut client = Client::new(NETWORK, format, &service);
        stage::say(&mut client, &line, &service);
        client
    };
    let mut clients: Vec<_> = service
        .hub
        .ways_in()
        .into_iter()
        .zip(formats)
        .map(enter)
        .collect();
    stage::play(&mut clients, &service);
    for records in service.hub.records().values() {
        if let Err(error) =
            stage::restore(records.iter().map(|(part, record)| (*part, &record[..])))
        {
            // A count that came in at its limit may have passed it.
            assert_eq!(error.to_string(), "a room has counted too high");
        }
    }
    true
}

#[test]
#[ignore = "is slow, so .ci/run runs it"]
fn no_number_in_a_stored_room_is_too_large_or_too_small() {
    super::try_extreme_numbers("stored_room", stored_room);
}
