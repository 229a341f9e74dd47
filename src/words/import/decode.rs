//! A file's bytes as text, or the reason that they are not.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::{Encoding, UTF_8};

const LARGEST_FILE: u64 = 64 << 20;
const TOO_LARGE: &str = "it is larger than 64 MiB. Split it into smaller lists";
const REMEDY: &str = "Save it as UTF-8 text or CSV";

/// How the files that get mistaken for word lists begin.
const SIGNATURES: [(&[u8], &str); 4] = [
    (b"PK\x03\x04", "a workbook, a document or an archive"),
    (b"\xd0\xcf\x11\xe0", "a workbook or a document"),
    (b"%PDF-", "a PDF document"),
    (b"{\\rtf", "a rich-text document"),
];

/// The text of the file at `path`. A byte-order mark overrides `encoding`; the default is UTF-8.
pub fn read(path: &Path, encoding: Option<&'static Encoding>) -> Result<String> {
    let file = File::open(path).context("cannot open it")?;
    ensure!(
        file.metadata().context("cannot read it")?.len() <= LARGEST_FILE,
        TOO_LARGE
    );
    let mut bytes = Vec::new();
    // A pipe has no length to ask for.
    file.take(LARGEST_FILE + 1)
        .read_to_end(&mut bytes)
        .context("cannot read it")?;
    ensure!(bytes.len() as u64 <= LARGEST_FILE, TOO_LARGE);
    ensure!(
        !bytes.is_empty(),
        "it is empty. Put one word or phrase on each line"
    );
    if let Some((_, kind)) = SIGNATURES
        .iter()
        .find(|(start, _)| bytes.starts_with(start))
    {
        bail!("it is {kind}, not plain text. {REMEDY}");
    }

    let (text, used, malformed) = encoding.unwrap_or(UTF_8).decode(&bytes);
    ensure!(
        !text.contains("\0\0") && text.matches('\0').count() * 4 <= text.len(),
        "it is a binary file, or UTF-16 without a byte-order mark. {REMEDY}"
    );
    if malformed {
        let before = text
            .split(char::REPLACEMENT_CHARACTER)
            .next()
            .unwrap_or_default();
        bail!(
            "line {} is not {} text. {REMEDY}, or name its encoding, such as \
             --encoding windows-1252 for an old spreadsheet export",
            super::lines::split(before).count(),
            used.name(),
        );
    }
    Ok(text.into_owned())
}
