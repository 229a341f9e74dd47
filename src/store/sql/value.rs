//! Values on their way into a statement, and out of a row.

use anyhow::{Context, Result};

use crate::school::Date;

/// A value as either engine has it. A flag is the number 0 or 1.
#[derive(Debug)]
pub enum Value {
    Null,
    Number(i64),
    Text(String),
    Bytes(Vec<u8>),
    /// For `= ANY`.
    List(Vec<Value>),
}

impl Value {
    /// The list of `items`.
    pub fn list(items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

/// The values of a row that have yet to be taken.
pub struct Row(pub std::vec::IntoIter<Value>);

impl Row {
    /// Takes the next value.
    pub fn take<T: Column>(&mut self) -> Result<T> {
        let value = self.0.next().and_then(T::read);
        value.context("a row has a value that it should not")
    }
}

/// What a row's value can be taken as.
pub trait Column: Sized {
    /// `value` as this type, if it is one.
    fn read(value: Value) -> Option<Self>;
}

/// Converts a type to a `variant` of [`Value`] with `write`, and back with `read`.
macro_rules! column {
    ($kind:ty, $variant:ident, $write:expr, $read:expr) => {
        impl From<$kind> for Value {
            fn from(value: $kind) -> Self {
                Self::$variant($write(value))
            }
        }

        impl Column for $kind {
            fn read(value: Value) -> Option<Self> {
                match value {
                    Value::$variant(value) => $read(value),
                    _ => None,
                }
            }
        }
    };
}

column!(u64, Number, u64::cast_signed, |number: i64| Some(
    number.cast_unsigned()
));
column!(u32, Number, i64::from, |number: i64| number.try_into().ok());
column!(bool, Number, i64::from, |number| Some(number != 0));
column!(
    Date,
    Number,
    |value: Date| value.0.cast_signed(),
    |value: i64| { Some(Date(value.cast_unsigned())) }
);
column!(String, Text, String::from, Some);
column!(Vec<u8>, Bytes, Vec::from, Some);

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl<T: Into<Self>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

impl<T: Column> Column for Option<T> {
    fn read(value: Value) -> Option<Self> {
        match value {
            Value::Null => Some(None),
            value => T::read(value).map(Some),
        }
    }
}
