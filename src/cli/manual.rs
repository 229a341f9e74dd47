//! `generate`: the man page and the shells' completions, made from the flags.

use std::io::{self, Write};

use anyhow::Result;
use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use super::flags::{Aid, Config};

const PROGRAM: &str = env!("CARGO_PKG_NAME");
/// With its indent in the man page, this fits 80 columns.
const HELP_WIDTH: usize = 70;

/// Prints `aid`.
pub fn print(aid: Aid) -> Result<()> {
    let (mut parser, mut text) = (Config::parser(), Vec::new());
    match aid {
        Aid::Man => write_man_page(parser, &mut text)?,
        Aid::Bash => clap_complete::generate(Shell::Bash, &mut parser, PROGRAM, &mut text),
        Aid::Zsh => clap_complete::generate(Shell::Zsh, &mut parser, PROGRAM, &mut text),
        Aid::Fish => clap_complete::generate(Shell::Fish, &mut parser, PROGRAM, &mut text),
    }
    Ok(io::stdout().write_all(&text)?)
}

/// Writes one page for all that `parser` takes. Its usual list of subcommands would refer to a page for
/// each, so their help goes here instead.
fn write_man_page(parser: Command, page: &mut Vec<u8>) -> io::Result<()> {
    let man = Man::new(parser.clone()).section("6");
    man.render_title(page)?;
    man.render_name_section(page)?;
    man.render_synopsis_section(page)?;
    man.render_options_section(page)?;
    writeln!(page, ".SH COMMANDS")?;
    let errands = parser
        .get_subcommands()
        .filter(|own| own.get_name() != "help");
    let with_own = errands.flat_map(|errand| [errand].into_iter().chain(errand.get_subcommands()));
    for errand in with_own.filter(|own| own.get_name() != "help") {
        let help = errand
            .clone()
            .term_width(HELP_WIDTH)
            .render_help()
            .to_string()
            .replace('-', r"\-");
        writeln!(page, ".SS {}\n.nf\n{help}.fi", errand.get_name())?;
    }
    let environment = parser.get_after_help().cloned().unwrap_or_default();
    writeln!(page, ".SH ENVIRONMENT\n{environment}")
}
