//! The code and the tokens that lead to a holder.

use crate::code::RoomCode;
use crate::store::Key;
use crate::token::Token;

/// The keys that the database has for a holder.
#[derive(Default, PartialEq)]
pub struct Keys {
    pub code: Option<RoomCode>,
    pub tokens: Vec<Token>,
    /// The tokens of pupils who have been kicked.
    pub kicked: Vec<Token>,
}

impl Keys {
    /// The keys of a solo place that has `token`.
    pub fn of_solo(token: Token) -> Self {
        Self {
            tokens: vec![token],
            ..Self::default()
        }
    }

    /// The keys in the form that the store takes.
    pub fn to_rows(&self) -> Vec<Key> {
        let key = |text, is_token, is_kicked| Key {
            text,
            is_token,
            is_kicked,
        };
        let tokens = self
            .tokens
            .iter()
            .map(|token| key(token.to_string(), true, false));
        let kicked = self
            .kicked
            .iter()
            .map(|token| key(token.to_string(), true, true));
        let code = self.code.map(|code| key(code.to_string(), false, false));
        tokens.chain(kicked).chain(code).collect()
    }
}
