//! Text that may be CSV or may be loosely typed. Its layout has to be worked out from its first lines.

mod evidence;
mod header;
mod layout;
mod lines;
mod markers;
mod separator;
mod title;

use self::header::Header;
use self::layout::Layout;
use self::lines::FileLine;
use super::plan::SAMPLE_ROWS;
use super::table::Shape;
use super::warning::Problem;
use super::{ImportError, Options, Table, Warnings};

pub use self::lines::{count_lines, lines};
pub use self::separator::{Separator, TAB};

/// The table in the `text` of the file called `name`.
pub fn read(
    name: &str,
    text: &str,
    options: &Options,
    warnings: &mut Warnings,
) -> Result<Table, ImportError> {
    let given = options
        .separator
        .as_deref()
        .or_else(|| lines::declared_separator(text))
        .map(Separator::named);
    let is_csv = [".csv", ".tsv"]
        .iter()
        .any(|ending| name.to_lowercase().ends_with(ending));
    let mut rest = lines(text).filter(|line| !line.is_comment);
    let mut body: Vec<_> = rest.by_ref().take(SAMPLE_ROWS).collect();

    let header = Header::find(&body, given, options);
    let (titles, is_one_column) = header.as_ref().map_or_else(
        || title::count(&body, is_csv, given, warnings),
        |header| (header.index, false),
    );
    let mut table = Table::new(options.limits);
    for line in body.drain(..titles) {
        table.add_undivided(line.number, lines::unquoted(line.bare()).as_ref())?;
    }

    let entries: Vec<_> = body
        .iter()
        .filter(|line| line.is_entry())
        .map(FileLine::head)
        .collect();
    let is_open = given.is_none() && !options.expects_columns() && !is_one_column;
    let series = match entries[..] {
        _ if header.is_some() => None,
        [only] => evidence::series_separator(only, given, options.expects_columns()),
        _ if !is_open || body.iter().any(FileLine::is_category) => None,
        _ => evidence::separator_of_many_series(&entries).map(|between| (between, None)),
    };
    let layout = match series {
        Some((between, within)) => Layout::of_series(&body, between, within, options, warnings),
        None => Layout::detect(
            &body,
            header,
            given,
            is_csv,
            is_one_column,
            options,
            warnings,
        ),
    };
    body.into_iter()
        .chain(rest)
        .try_for_each(|line| layout.add(&line, &mut table, warnings))?;

    let first_row = table.rows().next().map_or(0, |row| row.line);
    if text.contains('#') {
        let lost = lines(text)
            .filter(|line| line.is_comment && layout.may_be_entry(line, line.number > first_row));
        for line in lost {
            warnings.record(Problem::Commented, line.number);
        }
    }
    table.shape = Shape {
        titles,
        ..layout.shape()
    };
    Ok(table)
}

/// The titles and the header of a sheet, which are found as those of text are.
pub fn shape_of(table: &Table, options: &Options, warnings: &mut Warnings) -> Shape {
    let mut lines: Vec<_> = table
        .rows()
        .take(100)
        .map(|row| FileLine::new(row.line, row.cells.join("\t").into()))
        .collect();
    for at in 1..lines.len() {
        lines[at - 1].is_before_gap = lines[at].number > lines[at - 1].number + 1;
    }
    let header = Header::find(&lines, Some(TAB), options);
    let titles = header.as_ref().map_or_else(
        || title::count(&lines, true, Some(TAB), warnings).0,
        |header| header.index,
    );
    Shape {
        titles,
        has_header: header.is_some(),
        ..Shape::default()
    }
}
