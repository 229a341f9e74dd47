//! Writes lines of text straight into a connection's output.
//!
//! Text and numbers are copied without `format!`, whose cost shows in the benchmark's `older` measure.

use std::fmt;
use std::io::Write;

use crate::game::Board;
use crate::render::LINE_END;

/// Every line of a room's notice starts with this, and no line of a reply does.
const NOTICE_MARK: &str = "[room] ";

/// Text on its way to one player.
pub struct Writer<'a>(&'a mut Vec<u8>);

impl<'a> Writer<'a> {
    /// A writer that appends to `output`.
    pub fn new(output: &'a mut Vec<u8>) -> Self {
        Self(output)
    }

    /// Continues the line with `text`.
    pub fn text(&mut self, text: &str) -> &mut Self {
        match *text.as_bytes() {
            // Boards are written a letter at a time, and a push is far cheaper than a copy.
            [byte] => self.0.push(byte),
            _ => self.0.extend_from_slice(text.as_bytes()),
        }
        self
    }

    /// Continues the line with `number`.
    pub fn number(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.text(itoa::Buffer::new().format(number))
    }

    /// Ends the line with `text`.
    pub fn line(&mut self, text: &str) {
        self.text(text).text(LINE_END);
    }

    /// Ends the line with formatted text. It is slower than `line`, so guesses do not use it.
    pub fn line_fmt(&mut self, text: fmt::Arguments) {
        // Writing to memory cannot fail.
        let _ = self.0.write_fmt(text);
        self.line("");
    }

    /// Continues the line with the board, with `blank` for each hidden letter.
    pub fn mask(&mut self, board: &Board, blank: &str) {
        for square in board.squares() {
            self.text(square.shown().unwrap_or(blank));
        }
    }

    /// Removes the spaces at the end of the line so far.
    pub fn trim(&mut self) -> &mut Self {
        while self.0.pop_if(|byte| *byte == b' ').is_some() {}
        self
    }

    /// Writes a line with `write`, and indents it if it starts as a notice does or `is_misleading`.
    pub fn guarded_line(
        &mut self,
        write: impl FnOnce(&mut Self),
        is_misleading: impl FnOnce(&[u8]) -> bool,
    ) {
        let start = self.0.len();
        write(self);
        let line = &self.0[start..];
        if is_misleading(line) || line.starts_with(NOTICE_MARK.as_bytes()) {
            self.0.insert(start, b' ');
        }
        self.line("");
    }

    /// Writes a room's notice, with the mark in front of each of its lines.
    pub fn notice(&mut self, write: impl FnOnce(&mut Writer)) {
        let mut unmarked = Vec::new();
        write(&mut Writer(&mut unmarked));
        for line in unmarked.split_inclusive(|&byte| byte == b'\n') {
            self.text(NOTICE_MARK).0.extend_from_slice(line);
        }
    }
}
