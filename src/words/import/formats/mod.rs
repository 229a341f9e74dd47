//! Tells what kind of file some bytes are, and reads them into a table.

mod anki;
mod json;
mod markdown;
mod workbook;

use std::borrow::Cow;

use encoding_rs::UTF_8;

use self::workbook::Workbook;
use super::unreadable::Excess;
use super::{Contents, ImportError, Options, Table, Warning, Warnings, typed};
use crate::text::excerpt;

/// A workbook is searched this far for a sheet with entries.
const MAX_SHEETS_TRIED: usize = 10;
const MAX_SHEETS_NAMED: usize = 30;

/// An open file.
pub enum Document<'a> {
    Text { name: &'a str, text: Cow<'a, str> },
    Workbook(Workbook<'a>),
}

impl<'a> Document<'a> {
    /// Opens the file called `name`. A byte-order mark overrides any encoding; the default is UTF-8.
    pub fn open(name: &'a str, bytes: &'a [u8], options: &Options) -> Result<Self, ImportError> {
        Excess::Bytes.check(bytes.len(), options.limits.bytes)?;
        match bytes {
            [] => return Err(ImportError::Empty),
            [b'P', b'K', 3, 4, ..] => {
                return Workbook::zipped(bytes, options.limits).map(Self::Workbook);
            }
            [0xd0, 0xcf, 0x11, 0xe0, ..] => {
                return Workbook::old_excel(bytes, options.limits).map(Self::Workbook);
            }
            _ if bytes.starts_with(b"%PDF-") => {
                return Err(ImportError::Document("a PDF document"));
            }
            _ if bytes.starts_with(b"{\\rtf") => {
                return Err(ImportError::Document("a rich-text document"));
            }
            _ => {}
        }
        let (text, encoding, is_malformed) = options.encoding.unwrap_or(UTF_8).decode(bytes);
        // No older encoding has these codes, and every picture or recording soon does.
        let has_codes = is_malformed && (text.contains(|c| c < '\t') || text.contains("\n\x1a\n"));
        if has_codes || text.contains("\0\0") || text.matches('\0').count() * 4 > text.len() {
            return Err(ImportError::Binary);
        } else if is_malformed {
            let end = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            return Err(ImportError::NotText {
                line: typed::count_lines(&text[..end]),
                encoding: encoding.name(),
            });
        }
        Ok(Self::Text { name, text })
    }

    /// The names of its sheets, if it is a workbook.
    pub fn sheets(&self) -> &[String] {
        match self {
            Self::Workbook(workbook) => &workbook.sheets,
            Self::Text { .. } => &[],
        }
    }

    /// Its text, or the cells of its first `max` sheets.
    pub fn contents(self, max: usize) -> Result<Contents, ImportError> {
        let mut workbook = match self {
            Self::Workbook(workbook) => workbook,
            Self::Text { text, .. } => return Ok(Contents::Text(text.into())),
        };
        let mut sheets = Vec::new();
        for at in 0..workbook.sheets.len().min(max) {
            let table = workbook.sheet(at)?;
            let rows = table
                .rows()
                .map(|row| (row.line, row.cells.into_iter().map(String::from).collect()));
            sheets.push((workbook.sheets[at].clone(), rows.collect()));
        }
        Ok(Contents::Sheets(sheets))
    }

    /// What `read` makes of the text, of the sheet that `options` choose, or of the first sheet in
    /// which it finds entries.
    pub fn first_with_entries<T>(
        self,
        options: &Options,
        read: impl Fn(Table, Warnings) -> Result<T, ImportError>,
    ) -> Result<T, ImportError> {
        let mut workbook = match self {
            Self::Workbook(workbook) => workbook,
            Self::Text { name, text } => {
                let mut warnings = Warnings::default();
                let table = table_in_text(name, &text, options, &mut warnings)?;
                drop(text);
                return read(table, warnings);
            }
        };
        let names = workbook.sheets.clone();
        let quoted = |except: Option<usize>| {
            let others = (0..names.len()).filter(|&at| Some(at) != except);
            others
                .take(MAX_SHEETS_NAMED)
                .map(|at| excerpt(&names[at]))
                .collect::<Vec<_>>()
        };
        let tried = match &options.sheet {
            Some(wanted) => {
                let named = names
                    .iter()
                    .position(|name| name.trim().to_lowercase() == wanted.to_lowercase());
                let numbered = wanted.parse::<usize>().unwrap_or(0).checked_sub(1);
                let at = named
                    .or(numbered.filter(|&at| at < names.len()))
                    .ok_or_else(|| ImportError::NoSuchSheet(quoted(None)))?;
                at..at + 1
            }
            None => 0..names.len().min(MAX_SHEETS_TRIED),
        };
        let mut first_refusal = None;
        for at in tried {
            let mut warnings = Warnings::default();
            let is_filled = |other| {
                !workbook
                    .sheet(other)
                    .is_ok_and(|it| it.rows().next().is_none())
            };
            let mut others = (0..names.len().min(MAX_SHEETS_TRIED)).filter(|&other| other != at);
            let has_others = options.sheet.is_none()
                && (names.len() > MAX_SHEETS_TRIED || others.any(is_filled));
            warnings.extend(has_others.then(|| Warning::OtherSheets {
                read: excerpt(&names[at]),
                others: quoted(Some(at)),
            }));
            let mut table = workbook.sheet(at)?;
            table.shape = typed::shape_of(&table, options, &mut warnings);
            table.shape.description = format!("the sheet {}", excerpt(&names[at]));
            table.shape.sheet = Some(names[at].clone());
            match read(table, warnings) {
                Err(refusal @ (ImportError::NoEntries(_) | ImportError::NoSuchColumn(..))) => {
                    _ = first_refusal.get_or_insert(refusal)
                }
                result => return result,
            }
        }
        Err(first_refusal.unwrap_or(ImportError::Empty))
    }
}

/// The table in the `text` of the file called `name`.
fn table_in_text(
    name: &str,
    text: &str,
    options: &Options,
    warnings: &mut Warnings,
) -> Result<Table, ImportError> {
    if let Some(json) = json::within(text) {
        json::read(json, options.limits)
    } else if let Some(directives) = anki::Directives::of(text) {
        directives.read(text, options)
    } else if options.separator.is_none() && markdown::has_table(text) {
        markdown::read(text, options.limits, warnings)
    } else {
        typed::read(name, text, options, warnings)
    }
}
