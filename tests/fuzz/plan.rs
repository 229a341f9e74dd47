//! Fuzzes the reader of plans.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    hangman_server::fuzz::plan(bytes);
});
