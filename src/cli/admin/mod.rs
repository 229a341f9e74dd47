//! `admin`: the database that it opens, and its `output`.

mod output;

use std::io::{self, IsTerminal};

use anyhow::{Context, Result, ensure};

use self::output::Output;
use super::flags::admin::{Flags, Task};
use super::location::Location;
use crate::admin::{Admin, Subject};
use crate::store::{self, Access, Engine, SharedFile};

/// Does what `flags` say to the database at `location`.
pub fn run(location: Location, Flags { task, json }: Flags) -> Result<()> {
    let access = match task {
        Task::Link { .. }
        | Task::Move { .. }
        | Task::Export { .. }
        | Task::Erase { yes: true, .. } => Access::Write,
        _ => Access::Read,
    };
    let mut admin = Admin::new(connect(location, access)?, login())?;
    let output = Output { is_json: json };
    match task {
        Task::Classes => output.table(admin.classes()?, "there are no classes"),
        Task::Desks => output.table(admin.desks()?, "there are no desks"),
        Task::Find { name } => {
            output.table(admin.find(&name.join(" "))?, "nobody has such a name or ID")
        }
        Task::Log => output.table(admin.log()?, "nothing has been recorded"),
        Task::Link {
            code,
            desk: false,
            url,
        } => output.link(&admin.link_to_class(&code)?, url),
        Task::Link {
            code,
            desk: true,
            url,
        } => output.link(&admin.link_to_desk(&code)?, url),
        Task::Move { code, to } => {
            let (code, desk) = admin.move_class(&code, &to)?;
            output.moved(&code, desk)
        }
        Task::Export { pupil, class } => {
            ensure!(!json, "an export is always CSV");
            // Without it, Excel does not read a file as UTF-8.
            let mark = if io::stdout().is_terminal() {
                ""
            } else {
                "\u{feff}"
            };
            admin.export(&subject(pupil, class, None)?, mark, io::stdout().lock())
        }
        Task::Erase {
            pupil,
            class,
            desk,
            yes,
        } => output.erasure(&admin.erase(&subject(pupil, class, desk)?, yes)?),
    }
}

/// A connection to the database at `location`, which must be there.
fn connect(location: Location, access: Access) -> Result<Box<dyn Engine>> {
    match location {
        Location::Postgres(url) => {
            store::connect_to_postgres(&url).context("cannot use PostgreSQL")
        }
        Location::File(path) => {
            let file = SharedFile::open(&path, access);
            Ok(Box::new(file.with_context(|| {
                format!("cannot use the state file {}", path.display())
            })?))
        }
    }
}

/// Whichever of a `pupil`, a `class` and a `desk` was given.
fn subject(pupil: Option<String>, class: Option<String>, desk: Option<String>) -> Result<Subject> {
    let subject = pupil
        .map(Subject::Pupil)
        .or(class.map(Subject::Class))
        .or(desk.map(Subject::Desk));
    subject.context("give --pupil or --class")
}

/// The login of whoever has run the command, as their shell says, or else their number.
pub fn login() -> String {
    let mut names = ["SUDO_USER", "USER", "USERNAME"].into_iter();
    let login = names.find_map(|name| std::env::var(name).ok());
    #[cfg(unix)]
    let login = login.or(Some(format!("uid {}", rustix::process::getuid().as_raw())));
    login.unwrap_or_default()
}
