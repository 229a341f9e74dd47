//! Strips telnet commands (RFC 854) from a byte stream, and refuses every option.
//!
//! The server never starts a negotiation, so netcat sees only text.

const IAC: u8 = 0xff;
const DONT: u8 = 0xfe;
const DO: u8 = 0xfd;
const WONT: u8 = 0xfc;
const WILL: u8 = 0xfb;
const SUBNEGOTIATION: u8 = 0xfa;
const ERASE_LINE: u8 = 0xf8;
const ERASE_CHARACTER: u8 = 0xf7;
const ARE_YOU_THERE: u8 = 0xf6;
const INTERRUPT: u8 = 0xf4;
const SUBNEGOTIATION_END: u8 = 0xf0;
const END_OF_FILE: u8 = 0xec;

/// The keys that telnet's commands stand for.
pub const CTRL_D: u8 = 0x04;
pub const BACKSPACE: u8 = 0x08;
pub const CTRL_U: u8 = 0x15;

/// After Ctrl-C or Ctrl-Z, telnet hides all output until it gets this answer.
pub const WONT_TIMING_MARK: [u8; 3] = [IAC, WONT, 0x06];

/// What a byte completes.
pub enum Completed {
    Data(u8),
    /// A refusal to send back.
    Answer([u8; 3]),
    /// The player pressed Ctrl-C.
    Interrupt,
    AreYouThere,
}

/// Where in a command the stream is.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Telnet {
    #[default]
    Data,
    Command,
    /// An option's number comes next. It is refused with this verb, or needs no answer.
    Option(Option<u8>),
    Subnegotiation,
    SubnegotiationCommand,
}

impl Telnet {
    /// Takes the next byte of the stream.
    pub fn step(&mut self, byte: u8) -> Option<Completed> {
        match *self {
            Self::Data if byte != IAC => Some(Completed::Data(byte)),
            _ => self.step_in_command(byte),
        }
    }

    /// Takes a byte that starts or continues a command.
    fn step_in_command(&mut self, byte: u8) -> Option<Completed> {
        let (next, step) = match (*self, byte) {
            (Self::Data, _) => (Self::Command, None),
            (Self::Command, IAC) => (Self::Data, Some(Completed::Data(byte))),

            (Self::Command, DO) => (Self::Option(Some(WONT)), None),
            (Self::Command, WILL) => (Self::Option(Some(DONT)), None),
            // Answering a refusal could start an endless exchange.
            (Self::Command, DONT | WONT) => (Self::Option(None), None),
            (Self::Option(verb), _) => (
                Self::Data,
                verb.map(|verb| Completed::Answer([IAC, verb, byte])),
            ),

            (Self::Command, SUBNEGOTIATION) => (Self::Subnegotiation, None),
            (Self::Subnegotiation, IAC) => (Self::SubnegotiationCommand, None),
            (Self::SubnegotiationCommand, SUBNEGOTIATION_END) => (Self::Data, None),
            (Self::Subnegotiation | Self::SubnegotiationCommand, _) => (Self::Subnegotiation, None),

            (Self::Command, INTERRUPT) => (Self::Data, Some(Completed::Interrupt)),
            (Self::Command, ARE_YOU_THERE) => (Self::Data, Some(Completed::AreYouThere)),
            (Self::Command, END_OF_FILE) => (Self::Data, Some(Completed::Data(CTRL_D))),
            (Self::Command, ERASE_CHARACTER) => (Self::Data, Some(Completed::Data(BACKSPACE))),
            (Self::Command, ERASE_LINE) => (Self::Data, Some(Completed::Data(CTRL_U))),
            (Self::Command, _) => (Self::Data, None),
        };
        *self = next;
        step
    }
}
