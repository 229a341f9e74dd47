//! Fuzzes the marking of an attempt.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    hangman_server::fuzz::marking(bytes);
});
