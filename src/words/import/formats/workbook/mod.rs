//! Workbooks: `.xlsx`, `.xls` and `.ods`, with their cells as their owner sees them.

mod excel;
mod grid;
mod guard;
mod ods;

use std::io::{self, Cursor, Read};

use calamine::{Reader, SheetType, SheetVisible, Xls, XlsError, XlsOptions, Xlsx};
use zip::ZipArchive;

use self::grid::Grid;
use self::guard::guarded;
use crate::words::import::unreadable::Excess;
use crate::words::import::{ImportError, Limits, Table};

/// A file in memory, as the libraries read it.
type Bytes<'a> = Cursor<&'a [u8]>;

/// An open workbook.
pub struct Workbook<'a> {
    /// The names of the sheets that are not hidden.
    pub sheets: Vec<String>,
    format: SheetSource<'a>,
    limits: Limits,
}

/// A workbook's own reader.
enum SheetSource<'a> {
    Xlsx(Box<Xlsx<Bytes<'a>>>),
    Xls(Box<Xls<Bytes<'a>>>),
    Ods(ZipArchive<Bytes<'a>>),
}

impl<'a> Workbook<'a> {
    /// Opens a zip archive, if it is a workbook.
    pub fn zipped(bytes: &'a [u8], limits: Limits) -> Result<Self, ImportError> {
        let mut archive = ZipArchive::new(Cursor::new(bytes))?;
        let limits = tightened(limits, measure(&mut archive, limits)?);
        let mut kind = String::new();
        let _ = archive
            .by_name("mimetype")
            .map(|part| part.take(100).read_to_string(&mut kind));
        if kind.contains("opendocument.spreadsheet") {
            return Ok(Self {
                sheets: ods::sheets(&mut archive)?,
                format: SheetSource::Ods(archive),
                limits,
            });
        } else if kind.contains("opendocument")
            || archive.index_for_name("word/document.xml").is_some()
        {
            return Err(ImportError::Document("a word processor's document"));
        } else if archive.index_for_name("xl/workbook.xml").is_none() {
            return Err(ImportError::Document(
                "an archive, or a kind of document that cannot be read",
            ));
        }
        let book = guarded(|| Ok(Xlsx::new(Cursor::new(bytes))?))?;
        Ok(Self {
            sheets: visible_sheets(&book),
            format: SheetSource::Xlsx(book.into()),
            limits,
        })
    }

    /// Opens a compound file, if it is an `.xls` workbook.
    pub fn old_excel(bytes: &'a [u8], limits: Limits) -> Result<Self, ImportError> {
        let mut options = XlsOptions::default();
        // Its sheets are read whole, empty cells and all, at 32 bytes a cell.
        options.max_cells = (bytes.len() / 8).max(100_000);
        let max = options.max_cells;
        let book = guarded(|| {
            Xls::new_with_options(Cursor::new(bytes), options).map_err(|fault| match fault {
                XlsError::CellLimitExceeded { .. } => ImportError::TooLarge(Excess::Cells, max),
                XlsError::Cfb(_) => ImportError::Document(
                    "a Word document, or a workbook that is damaged or has a password",
                ),
                fault => ImportError::damaged(fault),
            })
        })?;
        Ok(Self {
            sheets: visible_sheets(&book),
            format: SheetSource::Xls(book.into()),
            limits: tightened(limits, bytes.len()),
        })
    }

    /// The sheet at this index in `sheets`.
    pub fn sheet(&mut self, at: usize) -> Result<Table, ImportError> {
        let name = &self.sheets[at];
        let mut grid = Grid::new(self.limits);
        guarded(|| match &mut self.format {
            SheetSource::Xlsx(book) => excel::read_xlsx(book, name, &mut grid),
            SheetSource::Xls(book) => excel::read_xls(book, name, &mut grid),
            SheetSource::Ods(archive) => ods::read(archive, name, &mut grid),
        })?;
        grid.finish()
    }
}

/// The size that `archive` unzips to, if neither what it declares nor what it delivers is too much.
fn measure(archive: &mut ZipArchive<Bytes>, limits: Limits) -> Result<usize, ImportError> {
    let max = limits.unzipped_bytes;
    let declared = archive.decompressed_size().unwrap_or(0);
    Excess::Unzipped.check(declared.try_into().unwrap_or(usize::MAX), max)?;
    let mut total = 0;
    for at in 0..archive.len() {
        let part = archive.by_index(at)?;
        // Sheets are streamed and pictures never read. The rest is held, at many times its size.
        let name = String::from_utf8_lossy(part.name_raw()).to_lowercase();
        let held = ["styles.xml", "workbook.xml", ".rels"];
        let share = match name {
            _ if name.contains("sharedstrings") => 4,
            _ if held.iter().any(|ending| name.ends_with(ending)) => 64,
            _ => 1,
        };
        let size = io::copy(&mut part.take((max - total) as u64 + 1), &mut io::sink())? as usize;
        total += size;
        Excess::Unzipped.check(total.max(size.saturating_mul(share)), max)?;
    }
    Ok(total)
}

/// `limits` for a workbook of `size` unzipped. It can repeat a cell for next to nothing, and its
/// table must not outgrow it by much.
fn tightened(limits: Limits, size: usize) -> Limits {
    let max = size * 2 + (2 << 20);
    Limits {
        unzipped_bytes: limits.unzipped_bytes.min(max),
        cells: limits.cells.min(max),
        ..limits
    }
}

/// The names of the sheets of cells that `book` shows.
fn visible_sheets<'a>(book: &impl Reader<Bytes<'a>>) -> Vec<String> {
    let sheets = book.sheets_metadata().iter();
    sheets
        .filter(|sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet)
        .map(|sheet| sheet.name.clone())
        .collect()
}
