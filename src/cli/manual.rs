//! `generate`: the man page and the shells' completions, made from the flags.

use std::io::{self, Write};

use anyhow::Result;
use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use super::flags::{Config, Document};

const PROGRAM: &str = env!("CARGO_PKG_NAME");
/// With its indent in the man page, this fits 80 columns.
const HELP_WIDTH: usize = 70;

/// Prints the man page, or one shell's completions.
pub fn print(document: Document) -> Result<()> {
    let mut parser = Config::parser();
    let mut text = Vec::new();
    match document {
        Document::Man => write_man_page(parser, &mut text)?,
        Document::Bash => clap_complete::generate(Shell::Bash, &mut parser, PROGRAM, &mut text),
        Document::Zsh => clap_complete::generate(Shell::Zsh, &mut parser, PROGRAM, &mut text),
        Document::Fish => clap_complete::generate(Shell::Fish, &mut parser, PROGRAM, &mut text),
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
    let subcommands = parser
        .get_subcommands()
        .filter(|command| command.get_name() != "help");
    let with_own = subcommands
        .flat_map(|subcommand| [subcommand].into_iter().chain(subcommand.get_subcommands()));
    for subcommand in with_own.filter(|command| command.get_name() != "help") {
        let help = subcommand
            .clone()
            .term_width(HELP_WIDTH)
            .render_help()
            .to_string()
            .replace('-', r"\-");
        writeln!(page, ".SS {}\n.nf\n{help}.fi", subcommand.get_name())?;
    }
    let environment = parser.get_after_help().cloned().unwrap_or_default();
    writeln!(page, ".SH ENVIRONMENT\n{environment}")
}
