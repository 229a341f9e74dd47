//! Each goodbye as a stable code for programs and one line for people.

use crate::session::Farewell;

/// The code and the message for `farewell`.
pub fn farewell(farewell: Farewell) -> (&'static str, &'static str) {
    match farewell {
        Farewell::Quit => ("quit", "Thanks for playing. Goodbye!"),
        Farewell::Idle => ("idle", "You have been idle for too long. Goodbye!"),
        Farewell::Replaced => (
            "replaced",
            "You have resumed on another connection. Goodbye!",
        ),
        Farewell::Shutdown => ("shutdown", "The server is shutting down. Goodbye!"),
        Farewell::CutOff => (
            "cut_off",
            "You have been cut off from your game. Connect again, and /resume it. Goodbye!",
        ),
        Farewell::WrongCodes => ("wrong_codes", "That is too many wrong room codes. Goodbye!"),
        Farewell::EndlessLine => (
            "endless_line",
            "That line is too long and has no end. Goodbye!",
        ),
        Farewell::WrongProtocol => (
            "wrong_protocol",
            "This is a word game. Connect with telnet or netcat. Goodbye!",
        ),
        Farewell::ServerFull => (
            "server_full",
            "The server is full. Try again later. Goodbye!",
        ),
        Farewell::AddressFull => (
            "address_full",
            "Too many players are connected from your address. Goodbye!",
        ),
        Farewell::NoProxyHeader => (
            "no_proxy_header",
            "This port expects a PROXY protocol header. Goodbye!",
        ),
    }
}
