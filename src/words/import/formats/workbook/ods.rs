//! OpenDocument sheets, streamed from their XML.
//!
//! `calamine` reads these too, but not which cells are merged or how numbers and dates are shown,
//! and it expands every repeat in memory before anything can check its size.

use std::collections::HashSet;
use std::io::BufReader;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use zip::ZipArchive;

use super::{Bytes, Grid};
use crate::words::import::ImportError;
use crate::words::import::unreadable::Excess;

/// No more sheets than this are looked for.
const MAX_SHEETS: usize = 1000;

/// The names of the sheets that are not hidden.
pub fn sheets(archive: &mut ZipArchive<Bytes>) -> Result<Vec<String>, ImportError> {
    let mut names = Vec::new();
    let mut style = None;
    let mut hiding_styles = HashSet::new();
    for_each_event(archive, |event| {
        let Event::Start(tag) = event else {
            return Ok(true);
        };
        match tag.local_name().as_ref() {
            "style" => style = attribute(tag, "style:name"),
            "table-properties"
                if attribute(tag, "table:display").is_some_and(|shown| shown == "false") =>
            {
                _ = hiding_styles.insert(style.take())
            }
            "table" if !hiding_styles.contains(&attribute(tag, "table:style-name")) => {
                names.extend(attribute(tag, "table:name"))
            }
            _ => {}
        }
        Ok(names.len() < MAX_SHEETS)
    })?;
    Ok(names)
}

/// A cell, which stands for `repeats` alike.
#[derive(Default)]
struct CellRun {
    column: usize,
    repeats: usize,
    rows_below: usize,
    text: String,
    /// Its value, for a file that does not spell it out.
    value: Option<String>,
    /// Whether it lies under a merged cell, and so shows nothing of its own.
    is_covered: bool,
}

/// Where in a sheet the stream is.
#[derive(Default)]
struct Position {
    row: usize,
    row_repeats: usize,
    /// The row's filled cells so far.
    filled: Vec<CellRun>,
    cell: CellRun,
    paragraph_depth: usize,
    /// How deep it is in notes and drawings, whose text is not the cell's.
    aside_depth: usize,
}

/// Streams the sheet called `name` into `grid`.
pub fn read(
    archive: &mut ZipArchive<Bytes>,
    name: &str,
    grid: &mut Grid,
) -> Result<(), ImportError> {
    let mut at = Position::default();
    let mut has_begun = false;
    let is_aside = |name: &str| name == "office:annotation" || name.starts_with("draw:");
    for_each_event(archive, |event| {
        match event {
            Event::Start(tag) if !has_begun => {
                has_begun = tag.name().as_ref() == "table:table"
                    && attribute(tag, "table:name").is_some_and(|value| value == name)
            }
            _ if !has_begun => {}
            Event::Start(tag) if is_aside(tag.name().as_ref()) => at.aside_depth += 1,
            Event::End(tag) if is_aside(tag.name().as_ref()) => {
                at.aside_depth = at.aside_depth.saturating_sub(1)
            }
            _ if at.aside_depth > 0 => {}
            Event::Start(tag) => at.open(tag),
            Event::End(tag) if tag.name().as_ref() == "table:table" => return Ok(false),
            Event::End(tag) => at.close(tag.local_name().as_ref(), grid)?,
            Event::Text(text) if at.paragraph_depth > 0 => at.cell.text += &text.xml10_content(),
            Event::GeneralRef(name) => at.cell.text += &unescape(&format!("&{};", &**name))?,
            _ => {}
        }
        Ok(true)
    })
}

impl Position {
    /// Takes the start of an element.
    fn open(&mut self, tag: &BytesStart) {
        let count = |name| {
            attribute(tag, name)
                .and_then(|count| count.parse().ok())
                .unwrap_or(1)
                .max(1)
        };
        match tag.local_name().as_ref() {
            "table-row" => {
                self.row_repeats = count("table:number-rows-repeated");
                self.cell = CellRun::default();
            }
            kind @ ("table-cell" | "covered-table-cell") => {
                self.cell.repeats = count("table:number-columns-repeated");
                self.cell.rows_below = count("table:number-rows-spanned") - 1;
                self.cell.value = ["office:string-value", "office:value", "office:date-value"]
                    .into_iter()
                    .find_map(|name| attribute(tag, name));
                self.cell.is_covered = kind != "table-cell";
            }
            "p" | "h" => self.paragraph_depth += 1,
            "s" | "tab" | "line-break" => self.cell.text.push(' '),
            _ => {}
        }
    }

    /// Takes the end of the element called `name`.
    fn close(&mut self, name: &str, grid: &mut Grid) -> Result<(), ImportError> {
        match name {
            "p" | "h" => {
                self.paragraph_depth = self.paragraph_depth.saturating_sub(1);
                self.cell.text.push(' ');
            }
            "table-cell" | "covered-table-cell" => {
                let column = self.cell.column.saturating_add(self.cell.repeats);
                let mut cell = std::mem::take(&mut self.cell);
                self.cell.column = column;
                if cell.text.trim().is_empty() {
                    cell.text = cell.value.take().unwrap_or_default().trim().into();
                }
                if !cell.text.is_empty() && !cell.is_covered {
                    Excess::Columns.check(column, grid.limits.columns)?;
                    self.filled.push(cell);
                }
            }
            "table-row" => {
                let filled = std::mem::take(&mut self.filled);
                let end = self.row.saturating_add(self.row_repeats);
                for row in (self.row..end).take_while(|_| !filled.is_empty()) {
                    for cell in &filled {
                        (cell.column..cell.column + cell.repeats).try_for_each(|column| {
                            grid.put(row, column, cell.text.clone(), cell.rows_below)
                        })?;
                    }
                }
                self.row = end;
            }
            _ => {}
        }
        Ok(())
    }
}

/// Calls `take` on each event of the workbook's XML, for as long as it returns true.
fn for_each_event(
    archive: &mut ZipArchive<Bytes>,
    mut take: impl FnMut(&Event) -> Result<bool, ImportError>,
) -> Result<(), ImportError> {
    let mut reader = Reader::from_reader(BufReader::new(archive.by_name("content.xml")?));
    reader.config_mut().expand_empty_elements = true;
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        let event = reader.read_event_into(&mut buffer)?;
        if event == Event::Eof || !take(&event)? {
            return Ok(());
        }
    }
}

/// The attribute of `tag` called `name`.
fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let found = tag.try_get_attribute(name).ok()??;
    Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into())
}
