//! The `hangman-server` program.

/// Runs the command line.
fn main() -> std::process::ExitCode {
    hangman_server::run()
}
