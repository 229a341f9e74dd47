//! The command line of `admin`.

use clap::{ArgGroup, Args, Subcommand};

/// What to do, and how to print it.
#[derive(Args)]
pub struct Flags {
    #[command(subcommand)]
    pub task: Task,
    /// Print one JSON object a line
    #[arg(long, global = true)]
    pub json: bool,
}

/// What `admin` can do.
#[derive(Subcommand)]
pub enum Task {
    /// List every class
    Classes,
    /// List every teacher's desk
    Desks,
    /// Find pupils and guests by a part of a name or an ID, whatever its case and accents
    Find {
        /// The part
        #[arg(required = true)]
        name: Vec<String>,
    },
    /// Give a teacher the link to a class again
    Link {
        /// The class's code. With --desk, a desk's number will do
        code: String,
        /// Make a link to the whole desk that the class is on
        #[arg(long)]
        desk: bool,
        /// The page's address, such as https://words.example.org/
        #[arg(long)]
        url: Option<String>,
    },
    /// Hand a class to another desk, and end the links that its teacher had
    Move {
        /// The class's code
        code: String,
        /// The desk's number, or the code of a class on it
        #[arg(long, value_name = "DESK")]
        to: String,
    },
    /// Print all that is kept about a pupil or a class, as CSV
    #[command(group(ArgGroup::new("subject").required(true).args(["pupil", "class"])))]
    Export {
        /// The pupil's id, as `find` shows it
        #[arg(long, value_name = "ID")]
        pupil: Option<String>,
        /// The class's code
        #[arg(long, value_name = "CODE")]
        class: Option<String>,
    },
    /// Say what erasing a pupil, a class or a desk would take, or with --yes do it
    #[command(group(ArgGroup::new("subject").required(true).args(["pupil", "class", "desk"])))]
    Erase {
        /// The pupil's id, as `find` shows it. They go from every class that they were moved between
        #[arg(long, value_name = "ID")]
        pupil: Option<String>,
        /// The class's code
        #[arg(long, value_name = "CODE")]
        class: Option<String>,
        /// The desk's number, or the code of a class on it. All its classes go too
        #[arg(long)]
        desk: Option<String>,
        /// Really erase it. This cannot be undone
        #[arg(long)]
        yes: bool,
    },
    /// List every link, move, export, erasure and restore that a command has made
    Log,
}
