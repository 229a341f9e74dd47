//! The `hangman-server` program.

/// Hands over to the command line.
fn main() -> std::process::ExitCode {
    hangman_server::run()
}
