//! Excel's sheets.

use std::collections::HashMap;

use calamine::{Data, Dimensions, Reader, Xls, Xlsx};
use ssfmt::{DateSystem, FormatOptions};

use super::{Bytes, Grid};
use crate::words::import::Unreadable;

/// Excel's own limit on a number format's length.
const LONGEST_FORMAT: usize = 255;
/// The built-in formats that show a date as the reader's computer does, which a file does not say.
const LOCAL_DATE_FORMATS: [u32; 2] = [14, 22];

/// Streams the sheet called `name` into `grid`.
pub fn read_xlsx(book: &mut Xlsx<Bytes>, name: &str, grid: &mut Grid) -> Result<(), Unreadable> {
    let merged = rows_merged_below(
        book.merge_cells_by_sheet_name(name)
            .map_err(Unreadable::damaged)?,
    );
    let is_1904 = book.has_1904_epoch();
    let mut cells = book
        .worksheet_cells_reader(name)
        .map_err(Unreadable::damaged)?;
    while let Some((cell, style)) = cells
        .next_cell_with_style_id()
        .map_err(Unreadable::damaged)?
    {
        let format = cells
            .styles()
            .get(style)
            .and_then(|style| style.number_format.as_ref());
        let format = format.filter(|format| {
            format.format_code.len() <= LONGEST_FORMAT
                && !format
                    .format_id
                    .is_some_and(|id| LOCAL_DATE_FORMATS.contains(&id))
        });
        let text = shown(
            cell.get_value().clone().into(),
            format.map(|format| &*format.format_code),
            is_1904,
        );
        let position = cell.get_position();
        grid.put(
            position.0 as usize,
            position.1 as usize,
            text,
            merged.get(&position).copied().unwrap_or(0),
        )?;
    }
    Ok(())
}

/// Reads the sheet called `name` into `grid`. The library does not give this format's number formats.
pub fn read_xls(book: &mut Xls<Bytes>, name: &str, grid: &mut Grid) -> Result<(), Unreadable> {
    let merged = rows_merged_below(
        book.merge_cells_by_sheet_name(name)
            .map_err(Unreadable::damaged)?,
    );
    let range = book.worksheet_range(name).map_err(Unreadable::damaged)?;
    let (top, left) = range.start().unwrap_or_default();
    range.used_cells().try_for_each(|(row, column, value)| {
        let position = (top + row as u32, left + column as u32);
        grid.put(
            position.0 as usize,
            position.1 as usize,
            shown(value.clone(), None, book.has_1904_epoch()),
            merged.get(&position).copied().unwrap_or(0),
        )
    })
}

/// For the first cell of each of the `regions`, how many rows below it are part of it.
fn rows_merged_below(regions: Vec<Dimensions>) -> HashMap<(u32, u32), usize> {
    regions
        .into_iter()
        .map(|region| {
            (
                region.start,
                region.end.0.saturating_sub(region.start.0) as usize,
            )
        })
        .collect()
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
    let date_system = if is_1904 {
        DateSystem::Date1904
    } else {
        DateSystem::Date1900
    };
    let options = FormatOptions {
        date_system,
        ..FormatOptions::default()
    };
    ssfmt::format(number, format.unwrap_or(usual_format), &options)
        .unwrap_or_else(|_| number.to_string())
}
