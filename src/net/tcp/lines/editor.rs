//! The line being typed, for terminals that send each key as it is pressed.

use crate::client::MAX_LINE_LEN;
use crate::net::tcp::telnet::{BACKSPACE, CTRL_U};

const BELL: u8 = 0x07;
const ESCAPE: u8 = 0x1b;
const DELETE: u8 = 0x7f;

/// A line with erasures applied, and control keys and escape sequences dropped.
#[derive(Default)]
pub struct Editor {
    line: Vec<u8>,
    overflowed: bool,
    escape: Option<Escape>,
}

/// Where in an escape sequence the line is.
#[derive(Clone, Copy)]
enum Escape {
    Opened,
    /// Just after `ESC [`, where a Linux console's F1 to F5 have a second bracket.
    Bracket,
    /// In `ESC [` or `ESC O`, as arrow keys send, which a letter or `~` ends.
    Sequence,
    /// In `ESC ]` or `ESC P`, which a bell or another escape ends.
    Text,
}

impl Editor {
    /// Takes one byte that is not a line end.
    pub fn key(&mut self, byte: u8) {
        if self.escape.is_some() || byte.is_ascii_control() {
            self.special_key(byte);
        } else {
            self.append(byte);
        }
    }

    /// Takes a control byte, or the next byte of an escape sequence.
    fn special_key(&mut self, byte: u8) {
        match (self.escape.take(), byte) {
            (_, ESCAPE) => self.escape = Some(Escape::Opened),
            (Some(Escape::Opened), b'[') => self.escape = Some(Escape::Bracket),
            (Some(Escape::Opened), b'O')
            | (Some(Escape::Bracket), b'[')
            | (Some(Escape::Bracket | Escape::Sequence), 0x20..0x40) => {
                self.escape = Some(Escape::Sequence);
            }
            (Some(Escape::Opened), 0x20..0x30) => self.escape = Some(Escape::Opened),
            (Some(Escape::Text), BELL) => {}
            (Some(Escape::Opened), b']' | b'P') | (Some(Escape::Text), _) => {
                self.escape = Some(Escape::Text);
            }
            (Some(_), 0x20..DELETE) => {}

            (_, BACKSPACE | DELETE) => self.erase_character(),
            (_, CTRL_U) => *self = Self::default(),
            (_, b'\t') => self.append(b' '),
            (_, ..0x20) => {}
            _ => self.append(byte),
        }
    }

    /// Adds a byte of text, if there is room.
    fn append(&mut self, byte: u8) {
        if self.line.len() < MAX_LINE_LEN {
            self.line.push(byte);
        } else {
            self.overflowed = true;
        }
    }

    /// Erases the last character, or the last byte if that is not UTF-8, as on a legacy terminal.
    fn erase_character(&mut self) {
        let end = self.line.len();
        let starts_character = |&start: &usize| str::from_utf8(&self.line[start..]).is_ok();
        let start = (end.saturating_sub(4)..end).rev().find(starts_character);
        self.line.truncate(start.unwrap_or(end.saturating_sub(1)));
    }

    /// Whether nothing has been typed.
    pub fn is_empty(&self) -> bool {
        self.line.is_empty() && !self.overflowed
    }

    /// Starts a new line. Returns the old one, and whether it was cut short.
    pub fn take(&mut self) -> (Vec<u8>, bool) {
        let Self {
            line, overflowed, ..
        } = std::mem::take(self);
        (line, overflowed)
    }

    /// The bytes of memory in use.
    #[cfg(any(test, feature = "fuzzing"))]
    pub fn capacity(&self) -> usize {
        self.line.capacity()
    }
}
