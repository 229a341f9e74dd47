//! The help, the man page, the completions and the docs all name the same flags.

use std::collections::BTreeSet;

use tempfile::TempDir;

use crate::support::{PROTOCOL, run};

const DOCS: [&str; 5] = [
    PROTOCOL,
    include_str!("../../README.md"),
    include_str!("../../docs/hosting.md"),
    include_str!("../../docs/teaching.md"),
    include_str!("../../docs/word-lists.md"),
];

/// What the program prints for `arguments`.
fn printed(arguments: &[&str]) -> String {
    let (code, output, error) = run(TempDir::new().unwrap().path(), arguments);
    assert_eq!((code, &*error), (0, ""));
    output
}

/// The names that follow `mark` in `text`.
fn flags(text: &str, mark: &str) -> BTreeSet<String> {
    let name = |rest: &str| {
        String::from_iter(
            rest.chars()
                .take_while(|&c| c.is_ascii_lowercase() || c == '-'),
        )
    };
    let names = text.split(mark).skip(1).map(name);
    names
        .filter(|name| name.starts_with(char::is_alphabetic))
        .collect()
}

fn flags_in_help() -> BTreeSet<String> {
    let commands = [
        "",
        "check",
        "backup",
        "admin link",
        "admin move",
        "admin erase",
    ];
    let help = |command: &str| {
        printed(&Vec::from_iter(
            command.split_whitespace().chain(["--help"]),
        ))
    };
    let all = flags(&commands.map(help).concat(), "--");
    assert!(all.contains("open") && all.contains("json"), "{all:?}");
    all
}

#[test]
fn the_man_page_and_the_completions_have_every_flag_and_nothing_hidden() {
    for (aid, mark) in [
        ("man", "--"),
        ("bash", "--"),
        ("zsh", "--"),
        ("fish", " -l "),
    ] {
        let text = printed(&["generate", aid]).replace(r"\-", "-");
        let missing = &flags_in_help() - &flags(&text, mark);
        assert!(missing.is_empty(), "{aid}: {missing:?}");
        assert!(
            text.contains("backup") && !text.contains("read-upload"),
            "{aid}"
        );
    }
}

#[test]
fn the_docs_explain_every_flag() {
    let missing = &flags_in_help() - &flags(&DOCS.concat(), "--");
    assert_eq!(Vec::from_iter(missing), ["version"]);
}

#[test]
fn only_check_offers_the_flags_for_word_files() {
    assert!(printed(&["check", "--help"]).contains("--sheet"));
    assert_eq!(
        Vec::from_iter(flags(&printed(&["backup", "--help"]), "--")),
        ["help", "keep", "settings", "state"]
    );
}
