//! Workbooks, written here as their XML.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;

/// A zip archive of `parts`.
fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive
            .start_file(*name, SimpleFileOptions::default())
            .unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// A workbook with an empty sheet, one of `cells` and then `tail`, and one more. A cell is its
/// place and its text, or its XML from its attributes on.
fn xlsx(cells: &[(&str, &str)], tail: &str) -> Vec<u8> {
    let sheet = |cells: &[(&str, &str)], tail| {
        let cell = |(place, text): &(&str, &str)| {
            if text.contains("<v>") {
                format!("<row><c r=\"{place}\" {text}</c></row>")
            } else {
                format!("<row><c r=\"{place}\" t=\"inlineStr\"><is><t>{text}</t></is></c></row>")
            }
        };
        format!(
            "<worksheet><sheetData>{}</sheetData>{tail}</worksheet>",
            String::from_iter(cells.iter().map(cell))
        )
    };
    let each =
        |item: &dyn Fn(&str) -> String| String::from_iter(["Cover", "Words", "More"].map(item));
    let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    zipped(&[
        (
            "_rels/.rels",
            &format!(
                "<Relationships><Relationship Id=\"a\" Type=\"{kind}/officeDocument\" Target=\"xl/workbook.xml\"/></Relationships>"
            ),
        ),
        (
            "xl/workbook.xml",
            &format!(
                "<workbook><sheets>{}</sheets></workbook>",
                each(&|name| format!("<sheet name=\"{name}\" r:id=\"{name}\"/>"))
            ),
        ),
        (
            "xl/_rels/workbook.xml.rels",
            &format!(
                "<Relationships>{}</Relationships>",
                each(&|name| format!(
                    "<Relationship Id=\"{name}\" Type=\"{kind}/worksheet\" Target=\"worksheets/{name}.xml\"/>"
                ))
            ),
        ),
        (
            "xl/styles.xml",
            "<styleSheet><numFmts><numFmt numFmtId=\"164\" formatCode=\"d mmmm\"/></numFmts><cellXfs><xf numFmtId=\"0\"/><xf numFmtId=\"9\"/><xf numFmtId=\"164\"/><xf numFmtId=\"14\"/></cellXfs></styleSheet>",
        ),
        ("xl/worksheets/Cover.xml", &sheet(&[], "")),
        ("xl/worksheets/Words.xml", &sheet(cells, tail)),
        ("xl/worksheets/More.xml", &sheet(&[("A1", "owl")], "")),
    ])
}

/// A workbook of one sheet with these `rows`.
fn ods(rows: &str) -> Vec<u8> {
    let content = format!(
        "<office:body><table:table table:name=\"One\">{}</table:table></office:body>",
        rows.replace("row", "table:table-row")
            .replace("cell", "table:table-cell")
            .replace("ROWS", "rows")
            .replace("CELL", "cell")
    );
    zipped(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("content.xml", &content),
    ])
}

const OTHER_SHEETS: &str =
    "only the sheet \"Words\" is read. Use --sheet for another: \"Cover\", \"More\"";

#[test]
fn a_sheet_reads_as_its_teacher_sees_it() {
    let cells = [
        ("B2", "Week 3"),
        ("C4", "Clue"),
        ("D4", "Word"),
        ("C5", "# Pets"),
        ("D5", "1. cat"),
        ("D6", "t=\"str\"><f>A1</f><v>dog</v>"),
        ("C7", "><v>8</v>"),
        ("D7", "eight"),
        ("C8", "s=\"1\"><v>0.5</v>"),
        ("D8", "half"),
        ("C9", "s=\"2\"><v>45292</v>"),
        ("D9", "New Year"),
        ("C10", "s=\"3\"><v>45292</v>"),
        ("D10", "Monday"),
        ("D11", "t=\"e\"><v>#N/A</v>"),
        ("D12", "hen"),
    ];
    let book = xlsx(
        &cells,
        "<mergeCells><mergeCell ref=\"C5:C6\"/></mergeCells>",
    );
    let entries = [
        "# Pets>1. cat",
        "# Pets>dog",
        "8>eight",
        "50%>half",
        "1 January>New Year",
        "2024-01-01>Monday",
        "hen",
    ];
    check(
        &book,
        &entries,
        &["line 2 is left out", OTHER_SHEETS, "#N/A: line 11"],
    );
    for sheet in ["more", "3"] {
        check_with(
            &book,
            &Options {
                sheet: Some(sheet.into()),
                ..Options::default()
            },
            &["owl"],
            &[],
        );
    }
    check_refused(
        &book,
        &Options {
            sheet: Some("4".into()),
            ..Options::default()
        },
        "Its sheets are: \"Cover\", \"Words\", \"More\"",
    );
}

#[test]
fn a_sheet_needs_no_header() {
    check(
        xlsx(
            &[("B1", "Word"), ("B2", "cat"), ("B3", "one, two, three")],
            "",
        ),
        &["cat", "one, two, three"],
        &["line 1 is left out", OTHER_SHEETS],
    );
    let numbered = [
        ("A1", "><v>1</v>"),
        ("B1", "cat"),
        ("C1", "Pet"),
        ("A2", "><v>2</v>"),
        ("B2", "dog"),
        ("C2", "Pet"),
    ];
    check(
        xlsx(&numbered, ""),
        &["Pet>cat", "Pet>dog"],
        &[OTHER_SHEETS],
    );
}

#[test]
fn a_column_of_tick_boxes_is_no_list() {
    let mut cells = vec![("A1".to_owned(), "Deutsch"), ("B1".into(), "Français")];
    for row in 2..40 {
        let words = [["Hund", "chien"], ["Katze", "chat"]].get(row - 2).copied();
        let places = ["A", "B"].map(|column| format!("{column}{row}"));
        cells.extend(places.into_iter().zip(words.into_iter().flatten()));
        cells.push((format!("C{row}"), "t=\"b\"><v>0</v>"));
    }
    let cells = Vec::from_iter(cells.iter().map(|(place, text)| (&**place, *text)));
    check(
        xlsx(&cells, ""),
        &["Hund>chien", "Katze>chat"],
        &[OTHER_SHEETS],
    );
}

#[test]
fn an_empty_second_sheet_is_not_worth_a_warning() {
    let rows = "<row><cell><text:p>cod</text:p></cell></row></table:table><table:table table:name=\"Two\">";
    check(ods(rows), &["cod"], &[]);
}

#[test]
fn open_document_has_merges_repeats_and_notes() {
    let book = ods(
        "<row table:number-ROWS-repeated=\"3\"><cell table:number-columns-repeated=\"1024\"/></row>\
         <row><cell/><cell><text:p>Clue</text:p></cell><cell><text:p>Word</text:p></cell></row>\
         <row><cell/><cell table:number-ROWS-spanned=\"2\"><text:p>Fish &amp;<text:s/>more</text:p></cell>\
         <cell><office:annotation><text:p>a note</text:p></office:annotation><text:p>cod</text:p></cell></row>\
         <row><cell/><table:covered-table-CELL/><cell><text:p>ice</text:p><text:p>fish</text:p></cell></row>\
         <row><cell/><cell office:value=\"0.5\"><text:p>50 %</text:p></cell><cell><text:p>half</text:p></cell></row>\
         <row table:number-ROWS-repeated=\"1048000\"><cell/></row>",
    );
    check(
        book,
        &["Fish & more>cod", "Fish & more>ice fish", "50 %>half"],
        &[],
    );
}

#[test]
fn old_excel_reads_alike() {
    check(
        include_bytes!("merged.xls"),
        &["Pet>cat", "Pet>dog", "8>eight", "2024-01-01>Monday"],
        &[],
    );
}

#[test]
fn a_small_workbook_cannot_claim_much_memory() {
    let options = Options::default();
    check_refused(
        xlsx(&[("A1", "cat"), ("XFD1048576", "x")], ""),
        &options,
        "more than 256 columns",
    );
    check(
        xlsx(&[("A1", "cat"), ("A1048576", "dog")], ""),
        &["cat", "dog"],
        &[OTHER_SHEETS],
    );
    let repeated = "<row table:number-ROWS-repeated=\"1000000\"><cell table:number-columns-repeated=\"200\"><text:p>a</text:p></cell></row>";
    check_refused(ods(repeated), &options, "it unzips to too much");

    let options = Options {
        limits: Limits {
            unzipped_bytes: 100_000,
            ..Limits::default()
        },
        ..options
    };
    let mut bomb = xlsx(&[("A1", "cat")], &" ".repeat(0x20000));
    assert!(read("", &bomb, &Options::default()).is_ok());
    check_refused(&bomb, &options, "it unzips to too much");
    // The same, claiming a size of 2.
    let mut archive = zip::ZipArchive::new(Cursor::new(bomb.clone())).unwrap();
    let size = archive.by_name("xl/worksheets/Words.xml").unwrap().size() as u32;
    while let Some(at) = bomb
        .windows(4)
        .position(|bytes| bytes == size.to_le_bytes())
    {
        bomb[at..at + 4].copy_from_slice(&2_u32.to_le_bytes());
    }
    assert!(matches!(
        read("", &bomb, &options),
        Err(ImportError::TooLarge(..) | ImportError::Damaged(_))
    ));
}

#[test]
fn a_document_is_refused_and_no_damage_gets_further_than_a_refusal() {
    check_refused(
        zipped(&[("word/document.xml", "")]),
        &Options::default(),
        "a word processor's document. Copy its text",
    );
    let whole = include_bytes!("merged.xls");
    let damaged = (8..whole.len()).step_by(7).map(|at| {
        let mut bytes = whole.to_vec();
        bytes[at] ^= 0xff;
        read("", &bytes, &Options::default()).is_err()
    });
    assert!(damaged.filter(|&is_refused| is_refused).count() > 10);
}
