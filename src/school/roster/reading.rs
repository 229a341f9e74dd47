//! Finds the children in pasted names, or in a school's export.

use std::collections::HashMap;

use serde::Serialize;

use super::headings::{Columns, is_pupils_role};
use super::{Identity, MAX_CHILDREN};
use crate::school::cells::{filled, plain_lines, split, without_marker};
use crate::words::import::{Cells, Contents};

/// Children are looked for in this many sheets.
pub const MAX_SHEETS: usize = 10;
/// Headings are looked for in this many rows.
const MAX_TITLES: usize = 20;
/// A tab comes first, since with none in the text it leaves each line whole.
const SEPARATORS: [u8; 4] = *b"\t;,|";

/// Why no roster can be made of a file.
#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum ReadError {
    NoNames,
    /// It has several columns, and nothing says which has the names.
    NoHeadings,
    TooMany,
    BadName {
        line: usize,
    },
    RepeatedId {
        line: usize,
    },
}

/// A child's line, name and ID.
type Found = (usize, String, String);

/// The children in `contents`. Of a workbook, the first sheet that has any is read.
pub fn read(contents: Contents) -> Result<Vec<Identity>, ReadError> {
    let sheets = match contents {
        Contents::Text(text) => vec![rows_in(&text)],
        Contents::Sheets(sheets) => sheets.into_iter().map(|(_, rows)| rows).collect(),
    };
    let headed = sheets
        .iter()
        .find_map(|rows| Some((rows, find_headings(rows)?)));
    let found = match (headed, sheets.iter().find(|rows| !rows.is_empty())) {
        (Some((rows, (at, columns))), _) => under_headings(&rows[at..], &columns),
        (None, Some(rows)) => without_headings(rows)?,
        (None, None) => Vec::new(),
    };
    identities(found)
}

/// The rows of `text`, by the separator that shows the most headings, or else by what it has.
fn rows_in(text: &str) -> Vec<Cells> {
    let text = plain_lines(text);
    let headings = |separator| {
        let top: Vec<_> = split(&text, separator).take(MAX_TITLES).collect();
        find_headings(&top).map(|(_, columns)| (columns.count(), separator))
    };
    let headed = SEPARATORS
        .into_iter()
        .rev()
        .filter_map(headings)
        .max_by_key(|(count, _)| *count);
    // A comma with a space after it is that of "Lee, Ann".
    let divides = |&separator: &u8| match separator {
        b',' => text.matches(", ").count() * 2 < text.matches(',').count(),
        _ => text.contains(char::from(separator)),
    };
    let separator = headed
        .map(|(_, separator)| separator)
        .or(SEPARATORS.into_iter().find(divides));
    split(&text, separator.unwrap_or(b'\t')).collect()
}

/// The index of the row of headings near the top of `rows`, and its columns. A title may look like one.
fn find_headings(rows: &[Cells]) -> Option<(usize, Columns)> {
    let top = rows.iter().take(MAX_TITLES).enumerate().rev();
    let found = top.filter_map(|(at, (_, cells))| Some((at, Columns::under(cells)?)));
    // Otherwise a child whose surname is Child would be taken for a heading.
    let found = found.filter(|(at, columns)| {
        let has_wide_row_above = rows[..*at].iter().any(|(_, cells)| filled(cells).len() > 1);
        columns.count() > 1 || !has_wide_row_above
    });
    found.max_by_key(|(_, columns)| columns.count())
}

/// The children in `rows`, the first of which has the headings of these `columns`.
fn under_headings(rows: &[Cells], columns: &Columns) -> Vec<Found> {
    let mut found = Vec::new();
    for (line, cells) in rows.iter().filter(|(_, cells)| *cells != rows[0].1) {
        let cell = |column: Option<usize>| {
            column
                .and_then(|at| cells.get(at))
                .map_or("", String::as_str)
        };
        let [first, last] = columns.name.each_ref().map(|column| {
            let mut parts = column.iter().map(|&at| cell(Some(at)));
            parts.find(|part| !part.is_empty()).unwrap_or_default()
        });
        // A total or a date may follow the table.
        if filled(&rows[0].1).len() > 1 && matches!(filled(cells)[..], [only] if is_label(only)) {
            continue;
        }
        // The column beside one part may have the whole name.
        let name = if last.is_empty() || first.ends_with(&format!(" {last}")) {
            in_order(without_marker(first))
        } else if last.starts_with(&format!("{first} ")) || last.ends_with(&format!(", {first}")) {
            in_order(last)
        } else {
            format!("{first} {last}")
        };
        // A user name can be an e-mail address, which is never kept.
        let id = Some(cell(columns.id)).filter(|id| !id.contains('@'));
        if !name.trim().is_empty() && is_pupils_role(cell(columns.role)) {
            found.push((*line, name, id.unwrap_or_default().into()));
        }
    }
    found
}

/// The children in `rows` that have no headings: a name in each, perhaps numbered or in two columns.
fn without_headings(rows: &[Cells]) -> Result<Vec<Found>, ReadError> {
    if has_column_of_notes(rows) {
        return Err(ReadError::NoHeadings);
    }
    let is_marked = |cells: &[String]| {
        filled(cells)
            .first()
            .is_some_and(|cell| without_marker(cell) != *cell)
    };
    let is_list = rows.iter().filter(|(_, cells)| is_marked(cells)).count() * 2 > rows.len();
    let is_title = |(_, cells): &&Cells| {
        !is_marked(cells) && (is_list || matches!(filled(cells)[..], [only] if is_label(only)))
    };
    let mut found = Vec::new();
    for (line, cells) in rows.iter().skip_while(is_title) {
        let mut parts = filled(cells);
        if let Some(first) = parts.first_mut() {
            *first = without_marker(first);
        }
        parts.retain(|part| !part.is_empty());
        let is_part_of_name =
            |part: &&str| !part.contains(|c: char| c.is_ascii_digit() || c == '@');
        let names = match parts[..] {
            [] => Vec::new(),
            [all] if rows.len() == 1 && all.matches(',').count() > 1 => {
                all.split(',').map(String::from).collect()
            }
            [name] if name.matches(',').count() < 2 && !name.contains('@') => vec![in_order(name)],
            [first, last] if parts.iter().all(is_part_of_name) && !is_note(first, last) => {
                vec![format!("{first} {last}")]
            }
            _ => return Err(ReadError::NoHeadings),
        };
        found.extend(names.into_iter().map(|name| (*line, name, String::new())));
    }
    Ok(found)
}

/// Whether `text`, alone in its row, looks less like a name than like a title or a note.
fn is_label(text: &str) -> bool {
    text.ends_with(':') || text.contains(|c: char| c.is_ascii_digit())
}

/// Whether the second of two columns of `rows` says something of children whom the first names in full.
fn has_column_of_notes(rows: &[Cells]) -> bool {
    let pairs: Vec<_> = rows
        .iter()
        .filter_map(|(_, cells)| match filled(cells)[..] {
            [first, second] => {
                Some((without_marker(first), second)).filter(|pair| !pair.0.is_empty())
            }
            _ => None,
        })
        .collect();
    let full_names = pairs.iter().filter(|(first, _)| first.contains(' '));
    full_names.count() * 2 > pairs.len()
        || (pairs.len() > 1 && pairs.iter().all(|(_, second)| ["F", "M"].contains(second)))
}

/// Whether `second` looks less like the rest of the name `first` than like something else about the child.
fn is_note(first: &str, second: &str) -> bool {
    first.starts_with(char::is_uppercase) && !second.contains(char::is_uppercase)
}

/// `name` with its first part first, if it is written as "Lee, Ann".
fn in_order(name: &str) -> String {
    match name.split_once(',') {
        Some((last, first)) => format!("{first} {last}"),
        None => name.into(),
    }
}

/// The identities of the children who have been `found`. One who is listed twice under an ID comes once.
fn identities(found: Vec<Found>) -> Result<Vec<Identity>, ReadError> {
    let mut identities = Vec::new();
    let mut by_id = HashMap::new();
    for (line, name, id) in found {
        // A spreadsheet's cell may have a line break in it.
        let name = name.replace(char::is_whitespace, " ");
        let identity = Identity::new(&name, &id).ok_or(ReadError::BadName { line })?;
        match identity
            .school_id
            .clone()
            .and_then(|id| by_id.insert(id, identity.name.clone()))
        {
            Some(other) if other.looks_like(&identity.name) => {}
            Some(_) => return Err(ReadError::RepeatedId { line }),
            None if identities.len() == MAX_CHILDREN => return Err(ReadError::TooMany),
            None => identities.push(identity),
        }
    }
    if identities.is_empty() {
        Err(ReadError::NoNames)
    } else {
        Ok(identities)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The children in `text`, each as `name=id`.
    fn children(text: &str) -> Result<String, ReadError> {
        let line = |identity: Identity| {
            format!(
                "{}={}",
                identity.name,
                identity.school_id.unwrap_or_default()
            )
        };
        Ok(read(Contents::Text(text.into()))?
            .into_iter()
            .map(line)
            .collect::<Vec<_>>()
            .join(" "))
    }

    #[test]
    fn a_line_break_in_a_cell_is_a_space() {
        assert_eq!(children("Name,ID\n\"Ann\nLee\",1"), Ok("Ann Lee=1".into()));
    }

    #[test]
    fn pasted_names_are_read_however_they_are_typed() {
        for text in [
            "Ann Lee\nZoë van Dijk",
            "\r\n  Ann  Lee \r\n\r\nZoë van Dijk\r\n",
            "Ann Lee\rZoë van Dijk",
            "Class 3B\nAnn Lee\nZoë van Dijk",
            "My owls\n\n1. Ann Lee\n2) Zoë van Dijk",
            "- Ann Lee\n• Zoë van Dijk",
            "1\tAnn Lee\n2\tZoë van Dijk",
            "Lee, Ann\nvan Dijk, Zoë",
            "\"Lee, Ann\"\n\"van Dijk, Zoë\"",
            "Lee, Ann\nvan Dijk,Zoë",
            "Preferred First Name,First Name,Last Name\nAnn,Annabel,Lee\n,Zoë,van Dijk",
            "First name;Last name\nAnn;Lee\nZoë;van Dijk\nTotal pupils: 2;\nPrinted 31/12/2026;",
            "Student Name,First Name,Last Name\nAnn Lee,Pat,Lee\nZoë van Dijk,Jo,Orr",
            "NAME\nLee, Ann\nvan Dijk, Zoë",
            "Ann\tLee\nZoë\tvan Dijk",
            "Ann,Lee\nZoë,van Dijk",
            "Ann Lee;;\n;;\nZoë van Dijk;;",
            "first,last,email\nAnn,Lee,ann@example.org\nZoë,van Dijk,zoe@example.org",
            "Name;Vorname;Geburtsdatum\nLee;Ann;1.2.2020\nvan Dijk;Zoë;3.4.2020",
            "Nombre,Apellidos\nAnn,Lee\nZoë,van Dijk",
            "Name,Forename\nAnn Lee,Ann\n\"van Dijk, Zoë\",Zoë",
        ] {
            assert_eq!(
                children(text).unwrap(),
                "Ann Lee= Zoë van Dijk=",
                "{text:?}"
            );
        }
        assert_eq!(children("Ann, Bo, Cy").unwrap(), "Ann= Bo= Cy=");
        assert_eq!(
            children("Ann\tLee\nBo\tChild").unwrap(),
            "Ann Lee= Bo Child="
        );
    }

    #[test]
    fn of_an_export_only_pupils_names_and_ids_are_read() {
        for text in [
            "username,firstname,lastname,email\na1,Ann,Lee,a@example.org\nb2,Bo,Day,b@example.org",
            "Students\n\nID,School SIS ID,First Name,Last Name,Username,Password,Birthdate\na1,9,Ann,Lee,al,pw,2020-01-02\n,,,,,,\nb2,9,Bo,Day,bd,pw,2020-03-04",
            "sourcedId,role,username,givenName,familyName,password\nt1,teacher,t,Tess,Orr,pw\na1,student,a,Ann,Lee,pw\nb2,Student,b,Bo,Day,pw",
            "sep=;\nUPN;LEGAL SURNAME;Legal_Forename\na1;Lee;Ann\nUPN;LEGAL SURNAME;Legal_Forename\nb2;Day;Bo\na1;Lee;Ann",
            "Pupil\tID\nAnn Lee\ta1\nBo Day\tb2",
        ] {
            assert_eq!(children(text).unwrap(), "Ann Lee=a1 Bo Day=b2", "{text:?}");
        }
        assert_eq!(
            children("username,name\na@example.org,Ann").unwrap(),
            "Ann="
        );
    }

    #[test]
    fn what_is_unclear_is_refused_with_its_cause() {
        let too_long = format!("Ann\n\n{}", "x".repeat(61));
        for (text, cause) in [
            (" \n", ReadError::NoNames),
            ("First name,Last name", ReadError::NoNames),
            (
                "Ann Lee,2020-01-02\nBo Day,2020-03-04",
                ReadError::NoHeadings,
            ),
            ("Ann Lee\tsunflower\nBo Day\ttiger", ReadError::NoHeadings),
            ("Ann Lee\tSEN\nBo Day\tEAL\nCy Fox", ReadError::NoHeadings),
            ("Ann\tF\nBo\tM", ReadError::NoHeadings),
            ("Ann;Lee;F\nBo;Day;M", ReadError::NoHeadings),
            ("Name,ID\nAnn,1\nBo,1", ReadError::RepeatedId { line: 3 }),
            (&too_long, ReadError::BadName { line: 3 }),
            (&"Ann\n".repeat(201), ReadError::TooMany),
        ] {
            assert_eq!(children(text), Err(cause), "{text:?}");
        }
    }
}
