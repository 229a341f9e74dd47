//! Fuzzes the reader of rosters.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    hangman_server::fuzz::roster(bytes);
});
