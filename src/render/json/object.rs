//! Writes an object's fields straight into a connection's output.
//!
//! A board is some sixty strings of one letter. Through serde they cost more than all the rest of a
//! guess, so plain text is copied here, and serde is left what needs escaping or has a structure.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use crate::words::glyphs;

/// An object that is being written. Each field is followed by a comma, and the last loses it.
pub struct Object<'a>(&'a mut Vec<u8>);

impl<'a> Object<'a> {
    /// Starts an object at the end of `output`.
    pub fn open(output: &'a mut Vec<u8>) -> Self {
        output.push(b'{');
        Self(output)
    }

    /// Adds a field. Its `name` needs no escaping.
    #[inline(always)]
    pub fn field(&mut self, name: &str, value: impl Writable) {
        self.name(name);
        value.write(self.0);
    }

    /// Adds a field that is an array of `items`, or null.
    #[inline(always)]
    pub fn array(&mut self, name: &str, items: Option<impl Iterator<Item = impl Writable>>) {
        let Some(items) = items else {
            return self.field(name, None::<bool>);
        };
        self.name(name);
        self.0.push(b'[');
        items.for_each(|item| item.write(self.0));
        self.0.pop_if(|last| *last == b',');
        self.0.extend_from_slice(b"],");
    }

    /// Adds the fields of `other`, which serializes as an object with at least one.
    pub fn fields_of(&mut self, other: &impl Serialize) {
        // Strings and numbers always serialize, and writing to memory cannot fail.
        let _ = other.serialize(&mut Serializer::with_formatter(
            &mut *self.0,
            Unbraced::default(),
        ));
        self.0.push(b',');
    }

    /// Ends the object, which has at least one field.
    pub fn close(self) {
        self.0.pop();
        self.0.push(b'}');
    }

    /// Writes a field's name. It is inlined, so that each copy has a known length.
    #[inline(always)]
    fn name(&mut self, name: &str) {
        self.0.push(b'"');
        self.0.extend_from_slice(name.as_bytes());
        self.0.extend_from_slice(b"\":");
    }
}

/// A formatter that leaves out the braces of the outermost object.
#[derive(Default)]
struct Unbraced {
    depth: usize,
}

impl Formatter for Unbraced {
    fn begin_object<W: Write + ?Sized>(&mut self, output: &mut W) -> io::Result<()> {
        self.depth += 1;
        output.write_all(if self.depth > 1 { b"{" } else { b"" })
    }

    fn end_object<W: Write + ?Sized>(&mut self, output: &mut W) -> io::Result<()> {
        self.depth -= 1;
        output.write_all(if self.depth > 0 { b"}" } else { b"" })
    }
}

/// What a field or an array can hold.
pub trait Writable {
    /// Appends its JSON, and a comma.
    fn write(self, output: &mut Vec<u8>);
}

impl Writable for &str {
    #[inline]
    fn write(self, output: &mut Vec<u8>) {
        match *self.as_bytes() {
            [letter] if is_plain(letter) => output.extend_from_slice(&[b'"', letter, b'"', b',']),
            _ => write_text(self, output),
        }
    }
}

/// One of the protocol's own words, which never needs escaping.
pub struct Keyword(pub &'static str);

impl Writable for Keyword {
    #[inline]
    fn write(self, output: &mut Vec<u8>) {
        write_plain(self.0, output);
    }
}

/// A text that stands in an array for each of its letters.
pub struct Letters<'a>(pub &'a str);

impl Writable for Letters<'_> {
    #[inline]
    fn write(self, output: &mut Vec<u8>) {
        if self.0.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            output.extend(self.0.bytes().flat_map(|letter| [b'"', letter, b'"', b',']))
        } else {
            glyphs(self.0).for_each(|glyph| glyph.write(output))
        }
    }
}

impl Writable for bool {
    fn write(self, output: &mut Vec<u8>) {
        output.extend_from_slice(if self { b"true," } else { b"false," });
    }
}

impl Writable for u32 {
    fn write(self, output: &mut Vec<u8>) {
        u64::from(self).write(output);
    }
}

impl Writable for u64 {
    fn write(self, output: &mut Vec<u8>) {
        serialize(&self, output);
        output.push(b',');
    }
}

impl<T: Writable> Writable for Option<T> {
    #[inline]
    fn write(self, output: &mut Vec<u8>) {
        match self {
            Some(value) => value.write(output),
            None => output.extend_from_slice(b"null,"),
        }
    }
}

/// Appends `text` as a string, and a comma.
fn write_text(text: &str, output: &mut Vec<u8>) {
    // With no early exit, this looks at many bytes at once.
    if text
        .bytes()
        .fold(true, |are_plain, byte| are_plain & is_plain(byte))
    {
        write_plain(text, output);
    } else {
        serialize(&text, output);
        output.push(b',');
    }
}

/// Appends `text`, which needs no escaping, as a string, and a comma.
#[inline]
fn write_plain(text: &str, output: &mut Vec<u8>) {
    output.push(b'"');
    output.extend_from_slice(text.as_bytes());
    output.extend_from_slice(b"\",");
}

/// Whether `byte` stands for itself in a string.
fn is_plain(byte: u8) -> bool {
    (byte >= b' ') & (byte != b'"') & (byte != b'\\')
}

/// Appends `value` as serde writes it.
fn serialize(value: &impl Serialize, output: &mut Vec<u8>) {
    // Strings and numbers always serialize, and writing to memory cannot fail.
    let _ = serde_json::to_writer(output, value);
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(500))]

        #[test]
        fn it_writes_what_serde_would(
            items in prop::option::of(prop::collection::vec(prop::option::of("[\\x00-\\x7fé]{0,3}"), 0..4)),
            runs in prop::collection::vec("[a-cé\"]{0,3}", 0..3),
            (text, number, flag) in any::<(String, u32, bool)>(),
        ) {
            let mut output = b"before".to_vec();
            let mut object = Object::open(&mut output);
            object.field("text", &*text);
            object.fields_of(&json!({ "inner": [text] }));
            object.field("number", number);
            object.field("flag", flag);
            object.array("items", items.as_ref().map(|items| items.iter().map(Option::as_deref)));
            object.array("letters", Some(runs.iter().map(|run| Letters(run))));
            object.close();
            let letters = Vec::from_iter(runs.concat().chars());
            let same = json!({ "text": text, "inner": [text], "number": number, "flag": flag, "items": items, "letters": letters });
            prop_assert_eq!(String::from_utf8(output).unwrap(), format!("before{same}"));
        }
    }
}
