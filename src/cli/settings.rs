//! `--settings`: flags in a file, one to a line.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::FromArgMatches;

use super::flags::Config;

/// The service's file.
pub const OF_SERVICE: &str = "/etc/hangman-server.conf";

/// What the flags in the file at `path` ask for, and after them those `on_command_line`.
pub fn read(path: &Path, on_command_line: impl Iterator<Item = OsString>) -> Result<Config> {
    let read = || {
        let bytes = fs::read(path)?;
        let mut flags = Vec::new();
        for (number, line) in (1..).zip(encoding_rs::UTF_8.decode(&bytes).0.lines()) {
            flags.extend(flag_on(line).with_context(|| format!("line {number}"))?);
        }
        parse(flags.into_iter().map(OsString::from).chain(on_command_line))
    };
    read().with_context(|| format!("cannot use the settings in {}", path.display()))
}

/// The flag on `line` as one argument, unless that is empty or a comment.
fn flag_on(line: &str) -> Result<Option<String>> {
    let words = shlex::split(line)
        .context("a quotation mark is not closed. Put a value that has ' in \"double quotes\"")?;
    let Some(name) = words.first() else {
        return Ok(None);
    };
    ensure!(
        name.starts_with("--"),
        "a line is a flag such as \"--keep-days 400\", or a comment that starts with #"
    );
    if words.len() > 2
        || words
            .get(1)
            .is_some_and(|value| name.contains('=') || value.starts_with("--"))
    {
        bail!(
            "put each flag on a line of its own, and a value that has spaces in \"straight quotes\""
        );
    }
    let flag = words.join("=");
    let config = parse([flag.clone().into()].into_iter())?;
    ensure!(
        config.settings.is_none(),
        "one file of settings cannot name another"
    );
    Ok(Some(flag))
}

/// What `arguments` ask for. The error quotes no URL, which may have a password.
fn parse(arguments: impl Iterator<Item = OsString>) -> Result<Config> {
    let program = OsString::from(env!("CARGO_PKG_NAME"));
    let matches = Config::parser().try_get_matches_from([program].into_iter().chain(arguments));
    let matches = matches.map_err(|error| {
        let message = error.to_string();
        match message
            .lines()
            .next()
            .and_then(|line| line.strip_prefix("error: "))
        {
            Some(cause) if !cause.contains("://") => anyhow!("{cause}"),
            _ => anyhow!("the server cannot take that flag with that value"),
        }
    })?;
    Ok(Config::from_arg_matches(&matches)?)
}
