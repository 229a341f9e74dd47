//! Excel's sheets.

use std::collections::HashMap;

use calamine::{Data, Dimensions, Reader, Xls, Xlsx};
use ssfmt::{DateSystem, FormatOptions};

use super::{Bytes, Grid};
use crate::words::import::ImportError;

/// Excel's own limit on a number format's length.
const MAX_FORMAT_LEN: usize = 255;
/// The built-in formats that show a date as the reader's computer does, which a file does not say.
const LOCAL_DATE_FORMATS: [Option<u32>; 2] = [Some(14), Some(22)];

/// For the first cell of each merged region, how many rows below it are part of it.
struct Merged(HashMap<(u32, u32), u32>);

/// Streams the sheet called `name` into `grid`.
pub fn read_xlsx(book: &mut Xlsx<Bytes>, name: &str, grid: &mut Grid) -> Result<(), ImportError> {
    let merged = Merged::of(book.merge_cells_by_sheet_name(name)?);
    let is_1904 = book.has_1904_epoch();
    let mut cells = book.worksheet_cells_reader(name)?;
    while let Some((cell, style)) = cells.next_cell_with_style_id()? {
        let style = cells.styles().get(style);
        let format = style.and_then(|style| style.number_format.as_ref());
        let format = format.filter(|format| !LOCAL_DATE_FORMATS.contains(&format.format_id));
        let code = format.map(|format| &*format.format_code);
        let code = code.filter(|code| code.len() <= MAX_FORMAT_LEN);
        let text = shown(cell.get_value().clone().into(), code, is_1904);
        merged.put(cell.get_position(), text, grid)?;
    }
    Ok(())
}

/// Reads the sheet called `name` into `grid`. The library does not give this format's number formats.
pub fn read_xls(book: &mut Xls<Bytes>, name: &str, grid: &mut Grid) -> Result<(), ImportError> {
    let merged = Merged::of(book.merge_cells_by_sheet_name(name)?);
    let range = book.worksheet_range(name)?;
    let (top, left) = range.start().unwrap_or_default();
    range.used_cells().try_for_each(|(row, column, value)| {
        let text = shown(value.clone(), None, book.has_1904_epoch());
        merged.put((top + row as u32, left + column as u32), text, grid)
    })
}

impl Merged {
    /// The rows of these `regions`.
    fn of(regions: Vec<Dimensions>) -> Self {
        let rows_below =
            |range: &Dimensions| (range.start, range.end.0.saturating_sub(range.start.0));
        Self(regions.iter().map(rows_below).collect())
    }

    /// Puts `text` into `grid` at the row and column `at`, and in the rows that are merged with that.
    fn put(&self, at: (u32, u32), text: String, grid: &mut Grid) -> Result<(), ImportError> {
        let rows_below = self.0.get(&at).copied().unwrap_or(0);
        grid.put(at.0 as usize, at.1 as usize, text, rows_below as usize)
    }
}

/// `value` as a cell with this number `format` shows it. Without one, a date is 2030-01-31.
fn shown(value: Data, format: Option<&str>, is_1904: bool) -> String {
    let (number, usual_format) = match value {
        Data::Int(number) => (number as f64, "General"),
        Data::Float(number) => (number, "General"),
        Data::DateTime(time) if time.is_duration() || time.as_f64() < 1.0 => {
            (time.as_f64(), "[h]:mm")
        }
        Data::DateTime(time) if time.as_f64().fract() == 0.0 => (time.as_f64(), "yyyy-mm-dd"),
        Data::DateTime(time) => (time.as_f64(), "yyyy-mm-dd h:mm"),
        Data::Bool(truth) => return truth.to_string().to_uppercase(),
        Data::String(text) => return text,
        other => return other.to_string(),
    };
    let mut options = FormatOptions::default();
    if is_1904 {
        options.date_system = DateSystem::Date1904;
    }
    ssfmt::format(number, format.unwrap_or(usual_format), &options)
        .unwrap_or_else(|_| number.to_string())
}
