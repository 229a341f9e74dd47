//! Fuzzes the reader of recordings.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    hangman_server::fuzz::sound(bytes);
});
