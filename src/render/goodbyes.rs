//! Each goodbye as a stable code for programs and one line for people.

use crate::session::CloseReason;

/// The code and the message for `close_reason`.
pub fn code_and_text(close_reason: CloseReason) -> (&'static str, &'static str) {
    match close_reason {
        CloseReason::Quit => ("quit", "Thanks for playing. Goodbye!"),
        CloseReason::Idle => ("idle", "You have been idle for too long. Goodbye!"),
        CloseReason::Replaced => (
            "replaced",
            "You have resumed on another connection. Goodbye!",
        ),
        CloseReason::Shutdown => ("shutdown", "The server is shutting down. Goodbye!"),
        CloseReason::CutOff => (
            "cut_off",
            "You have been cut off from your game. Connect again, and /resume it. Goodbye!",
        ),
        CloseReason::WrongCodes => ("wrong_codes", "That is too many wrong room codes. Goodbye!"),
        CloseReason::EndlessLine => (
            "endless_line",
            "That line is too long and has no end. Goodbye!",
        ),
        CloseReason::WrongProtocol => (
            "wrong_protocol",
            "This is a word game. Connect with telnet or netcat. Goodbye!",
        ),
        CloseReason::ServerFull => (
            "server_full",
            "The server is full. Try again later. Goodbye!",
        ),
        CloseReason::AddressFull => (
            "address_full",
            "Too many players are connected from your address. Goodbye!",
        ),
        CloseReason::NoProxyHeader => (
            "no_proxy_header",
            "This port expects a PROXY protocol header. Goodbye!",
        ),
    }
}
