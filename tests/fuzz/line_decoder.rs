//! Fuzzes the TCP transport's decoder.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    hangman_server::fuzz::line_decoder(bytes);
});
