//! Fuzzes the relay's first message.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    hangman_server::fuzz::relay_opening(bytes);
});
