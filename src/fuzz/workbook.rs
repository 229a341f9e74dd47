//! Zips a sheet's XML into a workbook, since a checksum would refuse any change to a zipped one.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

/// The parts of an `.xlsx` that lead to its one sheet.
const XLSX_FRAME: [(&str, &[u8]); 3] = [
    (
        "_rels/.rels",
        br#"<Relationships><Relationship Id="a" Target="xl/workbook.xml"
        Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/>
        </Relationships>"#,
    ),
    (
        "xl/workbook.xml",
        br#"<workbook><sheets><sheet name="A" r:id="a"/></sheets></workbook>"#,
    ),
    (
        "xl/_rels/workbook.xml.rels",
        br#"<Relationships><Relationship Id="a" Target="worksheets/a.xml"
        Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet"/>
        </Relationships>"#,
    ),
];

/// The workbook for `xml`, if that starts as the body of an `.ods` does, or as an `.xlsx`'s styles
/// with its sheet after them.
pub fn around(xml: &[u8]) -> Option<Vec<u8>> {
    if xml.starts_with(b"<office:") {
        let kind = b"application/vnd.oasis.opendocument.spreadsheet";
        return Some(zipped(&[("mimetype", kind), ("content.xml", xml)]));
    }
    let sheet_start =
        memchr::memmem::find(xml, b"<worksheet").filter(|_| xml.starts_with(b"<styleSheet"))?;
    let (styles, sheet) = xml.split_at(sheet_start);
    Some(zipped(
        &[
            &XLSX_FRAME[..],
            &[("xl/styles.xml", styles), ("xl/worksheets/a.xml", sheet)],
        ]
        .concat(),
    ))
}

/// A zip archive of `parts`, each a name and its bytes.
fn zipped(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, bytes) in parts {
        archive.start_file(*name, options).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}
