//! Fuzzes the reader of word files.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    hangman_server::fuzz::word_file(bytes);
});
