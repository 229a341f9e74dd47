//! The decoder of lines over TCP.

use crate::client::{CloseReason, Input, MAX_LINE_LEN};
use crate::net::tcp::lines::{Lines, Received};

/// Checks that `bytes` give the same lines however they arrive, each short and free of controls.
pub fn line_decoder(bytes: &[u8]) {
    let whole = lines_in(bytes, bytes.len().max(1));
    for read_size in [1, 2 + bytes.len() % 61] {
        assert_eq!(whole, lines_in(bytes, read_size));
    }
    for input in whole {
        if let Received::Input(Input::Line(text)) = input {
            assert!(text.len() <= MAX_LINE_LEN && !text.contains(|c: char| c.is_ascii_control()));
        }
    }
}

/// What `bytes` decode to, in reads of `read_size`.
fn lines_in(bytes: &[u8], read_size: usize) -> Vec<Received> {
    let mut inputs = Lines::decode_all(bytes.chunks(read_size));
    // How many options are still refused after Ctrl-C depends on how soon they arrive.
    if inputs.last() == Some(&Received::Input(Input::End(CloseReason::Quit))) {
        inputs.retain(|input| !matches!(input, Received::Negotiation(_)));
    }
    inputs
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Any bytes, rich in those that mean something to the decoder.
    fn traffic() -> impl Strategy<Value = Vec<u8>> {
        let likely =
            prop::sample::select(&b"\xff\xff\xfd\xfb\xfa\xf0\x06\r\n\0\x1b[\x08\xc3\xa9a"[..]);
        let piece = prop_oneof![
            30 => likely.prop_map(|byte| vec![byte]),
            10 => any::<u8>().prop_map(|byte| vec![byte]),
            1 => (0..1500_usize).prop_map(|length| vec![b'x'; length]),
        ];
        prop::collection::vec(piece, 0..120).prop_map(|pieces| pieces.concat())
    }

    proptest! {
        #![proptest_config(crate::seeded(500))]

        #[test]
        fn any_bytes_give_the_same_lines_however_they_arrive(bytes in traffic()) {
            line_decoder(&bytes);
        }
    }

    #[test]
    fn the_seeds_pass() {
        for (_, seed) in crate::fuzz::seeds("line_decoder") {
            line_decoder(&seed);
        }
    }
}
