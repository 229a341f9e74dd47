//! Fuzzes the restoring of a stored room.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    hangman_server::fuzz::stored_room(bytes);
});
