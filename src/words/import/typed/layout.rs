//! How each line of a text becomes a row.

use super::evidence::Evidence;
use super::header::Header;
use super::lines::{self, FileLine};
use super::markers::Markers;
use super::separator::{COMMA, Cell, Separator, TAB, Usage};
use crate::text::excerpt;
use crate::words::import::plan::SAMPLE_ROWS;
use crate::words::import::table::Shape;
use crate::words::import::warning::Problem;
use crate::words::import::{ImportError, Options, Table, Warning, Warnings, names};

/// The result of adding a line to a table.
type Added = Result<(), ImportError>;

/// A text's layout.
pub struct Layout<'a> {
    separator: Option<Separator<'a>>,
    columns: Placement,
    markers: Markers,
    /// Whether most lines have a bullet or a number, so that one without stands out.
    is_marked: bool,
    /// Whether a program wrote it, so that nothing in a cell is a comment.
    is_sheet: bool,
    /// What divides the entries, if each line has several.
    series: Option<Separator<'a>>,
    /// The number of the line that is a header, even if it reads as "Category: Phrase".
    header_line: Option<usize>,
    max_columns: usize,
}

/// How cells are put in columns.
enum Placement {
    /// There are two, wherever in the line they are.
    Pair,
    /// Each stays where it is.
    AsWritten,
    /// They go under a header whose names are in these columns.
    Named(Vec<usize>),
}

impl<'a> Layout<'a> {
    /// The layout of the lines of `sample`, the first of which may be a `header`. The separator may
    /// be `given`. Under the name of one column, punctuation cannot make more.
    pub fn detect(
        sample: &[FileLine],
        header: Option<Header<'a>>,
        given: Option<Separator<'a>>,
        is_csv: bool,
        is_one_column: bool,
        options: &Options,
        warnings: &mut Warnings,
    ) -> Self {
        let marked: Vec<_> = sample
            .iter()
            .skip(header.iter().len())
            .filter(|line| line.is_entry())
            .map(FileLine::head)
            .collect();
        // Bare numbers are a column with a position of its own, if positions matter.
        let markers = Markers::of(&marked, header.is_none() && options.highest_column() == 0);
        let entries: Vec<_> = marked.iter().map(|line| markers.strip(line)).collect();
        let evidence = Evidence::gather(&entries, None);
        let is_one_kind = is_one_column || sample.iter().any(FileLine::is_category);
        let may_divide = |found: &&Evidence| {
            found.certain > 0
                || options.expects_columns()
                || !(is_one_kind || (entries.len() == 1 && found.separator == COMMA))
        };
        let found = || {
            Evidence::verdict(
                evidence.iter().filter(may_divide),
                entries.len(),
                options.expects_columns(),
            )
        };
        let separator = header
            .as_ref()
            .map(|header| header.separator)
            .or(given)
            .or_else(found);
        if separator.is_none() && !is_one_column {
            warnings.extend(doubt_about_plain(&entries, &evidence));
        }

        let mut layout = Self::new(&marked, separator, markers, options);
        if let Some(separator) = separator {
            let rows: Vec<_> = marked
                .iter()
                .filter(|line| separator.divides(markers.strip(line)))
                .collect();
            let is_exact = rows.iter().all(|row| separator.is_certain_in(row));
            layout.is_sheet = separator.usage != Usage::Label
                && separator.mark != "|"
                && (header.is_some() || is_csv || is_exact);
            if layout.is_sheet && !rows.iter().all(|row| markers.marks(row)) {
                layout.markers = Markers::None;
                layout.is_marked = false;
            }
            let is_wide = entries
                .iter()
                .filter(|line| separator.width_of(line) > 2)
                .count()
                * 2
                > entries.len();
            layout.header_line = header.as_ref().and(sample.first()).map(|line| line.number);
            layout.columns = match header {
                Some(header) => Placement::Named(header.columns),
                None if is_wide || options.highest_column() > 2 => Placement::AsWritten,
                None => Placement::Pair,
            };
        }
        layout
    }

    /// The layout of lines whose items have one separator `between` them, and perhaps another `within` each.
    pub fn of_series(
        sample: &[FileLine],
        between: Separator<'a>,
        within: Option<Separator<'a>>,
        options: &Options,
        warnings: &mut Warnings,
    ) -> Self {
        let mut lines = sample.iter().filter(|line| line.is_entry());
        let cells = lines.clone().flat_map(|line| between.filled(&line.text));
        let items: Vec<_> = cells
            .take(SAMPLE_ROWS)
            .map(|cell| FileLine::new(0, cell.text))
            .collect();
        let items: Vec<_> = items.iter().map(FileLine::head).collect();
        let pair = lines
            .next()
            .filter(|_| items.len() == 2 && within.is_none());
        let text = pair.map(|only| excerpt(&only.text));
        warnings.extend(text.map(|text| Warning::TwoItems { text }));
        Self {
            series: Some(between),
            ..Self::new(&items, within, Markers::of(&items, false), options)
        }
    }

    /// The layout of typed `lines` with at most two columns.
    fn new(
        lines: &[&str],
        separator: Option<Separator<'a>>,
        markers: Markers,
        options: &Options,
    ) -> Self {
        let is_marked = lines.iter().filter(|line| markers.marks(line)).count() * 2 > lines.len();
        Self {
            separator,
            columns: Placement::Pair,
            markers,
            is_marked,
            is_sheet: false,
            series: None,
            header_line: None,
            max_columns: options.limits.columns,
        }
    }

    /// Adds `line` to `table`: as one row or, if it is a series, as a row for each item.
    pub fn add(&self, line: &FileLine, table: &mut Table, warnings: &mut Warnings) -> Added {
        let Some(between) = self.series.filter(|_| line.is_entry()) else {
            return self.add_row(line, table, warnings);
        };
        if !between.divides(line.head()) && names::is_like_heading(line.bare()) {
            warnings.record(Problem::Heading, line.number);
            return Ok(());
        }
        let mut items = between
            .filled(&line.text)
            .map(|item| FileLine::new(line.number, item.text));
        items.try_for_each(|item| self.add_row(&item, table, warnings))
    }

    /// Adds `line` to `table` as one row.
    fn add_row(&self, line: &FileLine, table: &mut Table, warnings: &mut Warnings) -> Added {
        let is_under_header = matches!(self.columns, Placement::Named(_));
        if self.is_marked && !is_under_header && line.is_entry() && !self.markers.marks(&line.text)
        {
            warnings.record(Problem::UnlikeOthers, line.number);
        }
        let whole = |text| lines::unquoted(lines::bare(text));
        let is_row = |separator: &Separator| {
            !line.is_category()
                || self.header_line == Some(line.number)
                || (separator.mark != ":" && separator.is_certain_in(line.head()))
        };
        let separator = self.separator.filter(is_row);
        let Some(separator) = separator else {
            return table.add_undivided(line.number, &whole(self.markers.strip(&line.text)));
        };

        // A bullet may be a dash, so it goes before the split. A number may be a column, so after.
        let strips_cell = is_under_header && separator.usage != Usage::Label;
        let text = if strips_cell {
            &line.text
        } else {
            self.markers.strip(&line.text)
        };
        let mut cells: Vec<_> = separator.filled(text).take(self.max_columns + 1).collect();
        if let Some(first) = cells
            .first_mut()
            .filter(|first| strips_cell && first.column == 0 && !first.is_quoted)
        {
            first.text = self.markers.strip(&first.text).to_owned().into();
        }
        // A tab is as likely to be an indent or a stray as to mark an empty cell.
        let is_stray_tab = separator == TAB && matches!(self.columns, Placement::Pair);
        if let [only] = &cells[..]
            && (is_stray_tab || separator.cells(text).nth(1).is_none())
        {
            return table.add_undivided(line.number, &only.text);
        }
        if self.fit(&mut cells, separator, text) {
            warnings.record(Problem::ExtraSeparator, line.number);
        }
        table.add_texts(
            line.number,
            cells.iter().map(|cell| (cell.column, &*cell.text)),
        )
    }

    /// Moves the `cells` of `line` into their columns, and returns whether there were too many.
    fn fit<'t>(&self, cells: &mut Vec<Cell<'t>>, separator: Separator, line: &'t str) -> bool {
        let width = match &self.columns {
            Placement::AsWritten => return false,
            Placement::Pair => {
                let is_lone = cells.len() == 1;
                for (cell, index) in cells.iter_mut().zip(0..) {
                    cell.column = if is_lone { cell.column.min(1) } else { index }
                }
                2
            }
            Placement::Named(columns) => {
                // Tabs typed to line columns up vary in number from row to row.
                if separator == TAB && cells.len() == columns.len() {
                    for (cell, column) in cells.iter_mut().zip(columns) {
                        cell.column = *column;
                    }
                }
                columns.last().map_or(0, |last| last + 1)
            }
        };
        let overflows = cells.last().is_some_and(|last| last.column >= width);
        separator.mend(cells, width, line);
        cells.retain(|cell| cell.column < width);
        overflows
    }

    /// Whether the comment on `line` could have been meant as an entry. It may be `among_rows`.
    pub fn may_be_entry(&self, line: &FileLine, among_rows: bool) -> bool {
        let Some(rest) = line.head().trim_start().strip_prefix('#') else {
            return false;
        };
        match self.separator {
            Some(separator) => {
                separator.divides(rest) && (among_rows || separator.is_certain_in(rest))
            }
            None => rest.starts_with(char::is_numeric) && names::has_letters(rest),
        }
    }

    /// What the layout says of its table.
    pub fn shape(&self) -> Shape {
        let columns = self
            .separator
            .map(|separator| format!("columns separated by {}", separator.name()));
        let series = self
            .series
            .map(|series| format!("entries separated by {}", series.name()));
        let parts: Vec<_> = series.into_iter().chain(columns).collect();
        Shape {
            description: if parts.is_empty() {
                "one entry a line".into()
            } else {
                parts.join(", in ")
            },
            has_header: matches!(self.columns, Placement::Named(_)),
            may_be_phrases: self
                .separator
                .is_some_and(|separator| separator.usage != Usage::ColumnsOnly),
            has_comments: !self.is_sheet,
            ..Shape::default()
        }
    }
}

/// A warning, if `entries` that are read whole show signs of having two parts.
fn doubt_about_plain(entries: &[&str], evidence: &[Evidence]) -> Option<Warning> {
    let is_common = |count: usize| count > 0 && count * 3 >= entries.len();
    let separators = evidence
        .iter()
        .filter(|found| found.certain > 0 || is_common(found.lines));
    let bracketed = Some(entries.iter().filter(|entry| entry.contains(" (")).count())
        .filter(|&count| is_common(count));
    let (marks, count) = separators
        .map(|found| (found.separator.name(), found.lines))
        .chain(bracketed.map(|count| ("brackets".into(), count)))
        .next()?;
    Some(Warning::UnusedSeparator {
        marks,
        count,
        total: entries.len(),
    })
}
