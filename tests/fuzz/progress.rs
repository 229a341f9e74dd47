//! Fuzzes the line that brings a daily board back.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    hangman_server::fuzz::progress(bytes);
});
