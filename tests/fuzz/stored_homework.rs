//! Fuzzes the reading of stored homework.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    hangman_server::fuzz::stored_homework(bytes);
});
