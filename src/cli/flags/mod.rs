//! The command line.

pub mod admin;

use std::net::{SocketAddr, ToSocketAddrs};
use std::path::PathBuf;

use clap::builder::{NonEmptyStringValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Args, Command, CommandFactory, Parser, Subcommand, ValueEnum, value_parser};
use encoding_rs::Encoding;

use crate::game::Game;
use crate::store::STATE_VARIABLE;
use crate::text;
use crate::words::Accents;
use crate::words::import::{self, Column, ColumnOrder};

const FILES_HEADING: &str = "Reading word files";

/// Serves word-guessing games to browsers, telnet, netcat and bots.
#[derive(Parser)]
#[command(
    version,
    args_override_self = true,
    after_help = "Logs go to standard error, filtered by RUST_LOG (default: info)."
)]
pub struct Config {
    #[command(subcommand)]
    pub action: Option<Action>,
    /// Take flags from this file, one to a line. Those on the command line come after them
    #[arg(long, value_name = "FILE")]
    pub settings: Option<PathBuf>,
    #[command(flatten)]
    pub serve: Serve,
    #[command(flatten)]
    pub files: Files,
}

/// What to do instead of serving.
#[derive(Subcommand)]
pub enum Action {
    /// Show how word files are read, and whether the server would start on them
    Check {
        /// Print each entry as one line of JSON, with notes on standard error
        #[arg(long)]
        json: bool,
        /// Word files, or folders of them
        #[arg(value_name = "PATH", required = true)]
        paths: Vec<PathBuf>,
    },
    /// List classes, give a teacher a link, and export or erase a pupil, even while a server is running
    Admin {
        #[command(flatten)]
        database: WhichDatabase,
        #[command(flatten)]
        flags: admin::Flags,
    },
    /// Copy the state file and check the copy, even while a server is using it
    Backup {
        #[command(flatten)]
        database: WhichDatabase,
        /// Take COPY as a folder, name the backup by its time, and keep only the latest N there
        #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
        keep: Option<u16>,
        /// The file to write, which must not be there yet
        copy: PathBuf,
    },
    /// Put a backup in the place of the state file, and keep that, while no server is using it
    Restore {
        #[command(flatten)]
        database: WhichDatabase,
        /// The backup
        backup: PathBuf,
    },
    /// Copy a state file into an empty PostgreSQL database, while no server is using the file
    Copy {
        /// The state file
        file: PathBuf,
        /// The database, as postgres://… [default: the service's]
        #[arg(env = STATE_VARIABLE, hide_env_values = true)]
        url: Option<PathBuf>,
    },
    /// Print the man page, or a shell's completions
    Generate {
        /// What to print
        what: Document,
    },
}

/// What can be generated.
#[derive(Clone, Copy, ValueEnum)]
pub enum Document {
    Man,
    Bash,
    Zsh,
    Fish,
}

/// Which database a subcommand is for.
#[derive(Args)]
pub struct WhichDatabase {
    /// The database [default: the service's, or else the file in your data folder]
    #[arg(long, global = true, value_name = "FILE|URL", env = STATE_VARIABLE, hide_env_values = true)]
    pub state: Option<PathBuf>,
    /// A file of settings whose --state is the database
    #[arg(long, global = true, value_name = "FILE", conflicts_with = "state")]
    pub settings: Option<PathBuf>,
}

/// How to serve.
#[derive(Args)]
pub struct Serve {
    /// Address for telnet and netcat; repeatable. 0.0.0.0:2323 or [::]:2323 lets other computers in.
    /// Port 0 picks a free port [default: 127.0.0.1:2323]
    #[arg(long, value_name = "ADDR", value_parser = address)]
    pub listen: Vec<SocketAddr>,
    /// Address for browsers [default: 127.0.0.1:8323; with --listen, none unless --lan or --open is given]
    #[arg(long, value_name = "ADDR", value_parser = address)]
    pub web: Option<SocketAddr>,
    /// Let other computers in, as for a class, and show the address that they use
    #[arg(long)]
    pub lan: bool,
    /// Open the page in your browser, at your desk if you have one. If the server is running
    /// already, only open its page
    #[arg(long)]
    pub open: bool,
    /// Skip the menu and open this game
    #[arg(long, value_parser = game_names(), ignore_case = true)]
    pub game: Option<Game>,
    /// A word file, or a folder of them, in place of the built-in lists; repeatable. SIGHUP reads
    /// them again
    #[arg(long, value_name = "PATH")]
    pub words: Vec<PathBuf>,
    /// Let only those who know the key in this file make desks, open classes and set homework. SIGHUP reads it again
    #[arg(long, value_name = "PATH")]
    pub teacher_key_file: Option<PathBuf>,
    /// Whom a teacher should ask for the key or a lost link, as the page is to say it
    #[arg(long, value_name = "TEXT", value_parser = contact)]
    pub contact: Option<String>,
    /// Address for /healthz and Prometheus's /metrics, such as 127.0.0.1:9323
    #[arg(long, value_name = "ADDR", value_parser = address)]
    pub metrics: Option<SocketAddr>,
    /// Most players at once; 0 for no limit
    #[arg(
        long,
        value_name = "N",
        default_value_t = 10_000,
        help_heading = "Limits"
    )]
    pub max_players: usize,
    /// Most players from one IPv4 address or IPv6 /64; 0 for no limit
    #[arg(long, value_name = "N", default_value_t = 400, help_heading = "Limits")]
    pub max_per_ip: usize,
    /// Close a connection after this long without a complete line; 0 for never
    #[arg(
        long,
        value_name = "SECONDS",
        default_value_t = 600,
        help_heading = "Limits"
    )]
    pub idle_timeout: u32,
    /// Require a PROXY v1 or v2 header, and use its address for limits and logs. Only the proxy
    /// should be able to reach the port
    #[arg(long, help_heading = "Limits")]
    pub proxy_protocol: bool,
    /// Use the last address in a web request's X-Forwarded-For for limits and logs. Only the proxy
    /// should be able to reach the port
    #[arg(long, help_heading = "Limits")]
    pub forwarded_for: bool,
    /// Keep desks, classes, homework and unfinished games in this file, or at this postgres:// URL [default: a file in
    /// your data folder; with --listen, none]
    #[arg(
        long,
        value_name = "FILE|URL",
        env = STATE_VARIABLE,
        hide_env_values = true,
        help_heading = "The database"
    )]
    pub state: Option<PathBuf>,
    /// Be one of several nodes on a PostgreSQL database. The others reach this one here, such as
    /// 10.0.0.1:7323, which belongs on a private network
    #[arg(long, value_name = "ADDR", value_parser = node_address, help_heading = "The database")]
    pub node: Option<SocketAddr>,
    /// Keep nothing on disk
    #[arg(long, conflicts_with = "state", help_heading = "The database")]
    pub no_state: bool,
    /// Keep a desk, a class or homework for this many days after its last use
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = value_parser!(u16).range(1..), help_heading = "The database")]
    pub keep_days: u16,
    /// Refuse new classes and words once the database has this many MiB
    #[arg(long, value_name = "N", default_value_t = 1024, value_parser = value_parser!(u32).range(1..), help_heading = "The database")]
    pub max_state_mb: u32,
}

/// How to read word files.
#[derive(Args)]
#[command(next_help_heading = FILES_HEADING)]
pub struct Files {
    /// The column of the puzzles, by its header or its number from 1
    #[arg(long, global = true, value_name = "COLUMN")]
    puzzle_column: Option<Column>,
    /// The column of the clues, by its header or its number; 0 for no clues
    #[arg(long, global = true, value_name = "COLUMN")]
    clue_column: Option<Column>,
    /// A workbook's sheet, by its name or number [default: the first with entries]
    #[arg(long, global = true, value_name = "SHEET")]
    sheet: Option<String>,
    /// What stands between the columns of a text file: any text, or the word tab [default: guessed]
    #[arg(long, global = true, value_name = "TEXT", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    separator: Option<String>,
    /// The order of two columns, in every file that has no header row
    #[arg(long, global = true, value_name = "ORDER", ignore_case = true)]
    columns: Option<ColumnOrder>,
    /// The encoding of every file of this run that has no byte-order mark, such as windows-1252
    /// [default: utf-8]
    #[arg(long, global = true, value_name = "LABEL", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
    /// Make accented letters guesses of their own, so that e does not reveal é: all of them, or only these
    #[arg(long, global = true, value_name = "LETTERS", num_args = 0..=1, require_equals = true, default_missing_value = "strict")]
    strict_accents: Option<Accents>,
}

impl Config {
    /// The parser. The flags for word files may come before `check` or after it, so every
    /// subcommand takes them, but only that one's help shows them.
    pub fn parser() -> Command {
        let mut parser = Self::command();
        parser.build();
        parser.mut_subcommands(|subcommand| match subcommand.get_name() {
            "check" => subcommand,
            _ => hide_flags_for_files(subcommand),
        })
    }
}

/// `command` with no flag for word files in its help, or in that of its own commands.
fn hide_flags_for_files(command: Command) -> Command {
    let hidden = command.mut_args(|flag| {
        let is_for_files = flag.get_help_heading() == Some(FILES_HEADING);
        flag.hide(is_for_files)
    });
    hidden.mut_subcommands(hide_flags_for_files)
}

impl Files {
    /// These flags as the loader takes them.
    pub fn options(&self) -> import::Options {
        import::Options {
            puzzle_column: self.puzzle_column.clone(),
            clue_column: self.clue_column.clone(),
            sheet: self.sheet.clone(),
            separator: self.separator.clone(),
            limits: import::Limits::default(),
            proposes_shorter: false,
            order: self.columns,
            encoding: self.encoding,
            accents: self.strict_accents.clone().unwrap_or_default(),
        }
    }
}

/// Parses `--listen`. A host name means its first address, IPv4 for choice.
fn address(typed: &str) -> Result<SocketAddr, &'static str> {
    let found = typed
        .to_socket_addrs()
        .ok()
        .and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
    found.ok_or("expected an address and a port, such as 0.0.0.0:2323 or [::]:2323")
}

/// Parses `--node`.
fn node_address(typed: &str) -> Result<SocketAddr, &'static str> {
    let parsed = address(typed)
        .ok()
        .filter(|parsed| !parsed.ip().is_unspecified());
    parsed.ok_or("expected the address and the port at which other nodes reach this one, such as 10.0.0.1:7323")
}

/// Parses `--contact`.
fn contact(typed: &str) -> Result<String, &'static str> {
    text::short_line(typed, 200).ok_or("expected one line of up to 200 characters")
}

/// Parses `--game`.
fn game_names() -> impl TypedValueParser<Value = Game> {
    PossibleValuesParser::new(Game::ALL.map(|game| game.rules().name))
        .try_map(|name| Game::from_name(&name).ok_or("no such game"))
}

/// Parses `--encoding`.
fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("expected a label such as windows-1252, windows-1251, shift_jis or utf-16le")
}
