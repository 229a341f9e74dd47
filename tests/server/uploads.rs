//! A teacher's file at `/read`, and the process that reads it.

use std::io::{Cursor, Write};
use std::net::SocketAddr;

use serde_json::{Value, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::web::{Page, request, with_web};

fn preview(web: SocketAddr, query: &str, body: &[u8]) -> Value {
    serde_json::from_slice(&request(web, &format!("POST /read?{query}"), "", body).1).unwrap()
}

/// A workbook of `rows` by `columns` cells that all share `text`, with `styles` unused styles.
pub fn xlsx(text: &str, rows: usize, columns: usize, styles: usize) -> Vec<u8> {
    let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |part, target| {
        format!(
            "<Relationships><Relationship Id=\"a\" Type=\"{kind}/{part}\" Target=\"{target}\"/></Relationships>"
        )
    };
    let row = format!("<row>{}</row>", "<c t=\"s\"><v>0</v></c>".repeat(columns));
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in [
        ("_rels/.rels", link("officeDocument", "xl/workbook.xml")),
        (
            "xl/_rels/workbook.xml.rels",
            link("worksheet", "worksheets/a.xml"),
        ),
        (
            "xl/workbook.xml",
            "<workbook><sheets><sheet name=\"A\" r:id=\"a\"/></sheets></workbook>".into(),
        ),
        (
            "xl/styles.xml",
            format!(
                "<styleSheet><cellXfs>{}</cellXfs></styleSheet>",
                "<xf numFmtId=\"0\"/>".repeat(styles)
            ),
        ),
        (
            "xl/sharedStrings.xml",
            format!("<sst><si><t xml:space=\"preserve\">{text}</t></si></sst>"),
        ),
        (
            "xl/worksheets/a.xml",
            format!(
                "<worksheet><sheetData>{}</sheetData></worksheet>",
                row.repeat(rows)
            ),
        ),
    ] {
        let quickly = SimpleFileOptions::default().compression_level(Some(1));
        archive.start_file(name, quickly).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// An old Excel workbook of `rows` by 2 cells that all share a string of `length` letters.
fn xls(length: u16, rows: u16) -> Vec<u8> {
    let record = |kind: u16, numbers: &[u16], tail: &[u8]| {
        let head = [kind, (2 * numbers.len() + tail.len()) as u16];
        let words = head
            .iter()
            .chain(numbers)
            .flat_map(|word| word.to_le_bytes());
        Vec::from_iter(words.chain(tail.iter().copied()))
    };
    let start = |part| record(0x809, &[0x600, part, 0, 0, 0, 0, 0, 0], b"");
    let end = record(0xa, &[], b"");
    let strings = record(
        0xfc,
        &[1, 0, 1, 0, length],
        &[&[0][..], &vec![b'a'; length.into()]].concat(),
    );
    let globals = |sheet_at| {
        [
            start(5),
            record(0x85, &[sheet_at, 0, 0], b"\x01\0A"),
            strings.clone(),
            end.clone(),
        ]
        .concat()
    };
    let cells =
        (0..rows).flat_map(|row| [0, 1].map(|column| record(0xfd, &[row, column, 0, 0, 0], b"")));
    let stream = [
        globals(globals(0).len() as u16),
        start(0x10),
        cells.flatten().collect(),
        end.clone(),
    ]
    .concat();
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    file.create_stream("Workbook")
        .unwrap()
        .write_all(&stream)
        .unwrap();
    file.into_inner().into_inner()
}

#[test]
fn an_upload_is_previewed_with_the_shorter_column_as_the_puzzle() {
    let (_server, web) = with_web(&[]);
    let read = |query: &str, body: &[u8]| preview(web, query, body);
    let preview = read("name=a.txt", b"owl\tIt hoots\n42\tA number");
    let rows = json!([
        {"line": 1, "cells": ["owl", "It hoots"], "puzzle": "owl", "clue": "It hoots", "trouble": null, "is_skipped": false},
        {"line": 2, "cells": ["42", "A number"], "puzzle": "42", "clue": "A number", "trouble": "no_letters", "is_skipped": true},
    ]);
    assert_eq!(
        json!([preview["rows"], preview["warnings"][0]["kind"]]),
        json!([rows, "guessed_order"])
    );
    assert_eq!(
        read("puzzle=2&clue=0&encoding=latin1", b"a\tcaf\xe9")["rows"][0]["puzzle"],
        "café"
    );
    assert_eq!(read("", b"%PDF-1.7")["refusal"]["kind"], "document");
    assert!(
        request(web, "POST /read", "", &vec![b'a'; (2 << 20) + 1])
            .0
            .starts_with("http/1.1 413")
    );
}

#[test]
fn a_preview_keeps_what_is_above_the_words_and_counts_what_is_past_its_rows() {
    let (_server, web) = with_web(&[]);
    let rows = String::from_iter((0..2000).map(|n| format!("w{n}\tClue\n")));
    let shown = preview(
        web,
        "",
        format!("Week 3 words\nword\tclue\n{rows}").as_bytes(),
    );
    assert_eq!(
        json!([
            shown["above"][0]["puzzle"],
            shown["above"][1]["clue"],
            shown["rows"].as_array().map(Vec::len),
            shown["total"]
        ]),
        json!(["Week 3 words", "clue", 1500, 2000])
    );
    let typed = preview(web, "puzzle_first=true", b"elephant - big\ngiraffe - tall");
    assert_eq!(
        json!([typed["rows"][0]["puzzle"], typed["warnings"]]),
        json!(["elephant", []])
    );
}

#[test]
fn a_small_file_that_asks_for_much_memory_is_refused_and_play_goes_on() {
    let (_server, web) = with_web(&[]);
    let mut page = Page::open(web);
    for harmless in [xlsx("aaa", 1, 1, 3200), xls(3, 1)] {
        assert_eq!(preview(web, "", &harmless)["rows"][0]["puzzle"], "aaa");
    }
    for harmful in [
        xlsx(&"a".repeat(8 << 20), 1, 256, 1),
        xlsx(&" ".repeat(8 << 20), 400, 250, 1),
        xls(8000, 40_000),
    ] {
        assert_eq!(preview(web, "", &harmful)["refusal"]["kind"], "too_large");
    }
    assert_eq!(page.ask("e")["event"], "hit");
}

#[cfg(target_os = "linux")]
mod with_a_stuck_reader {
    use std::io::Read;
    use std::net::TcpStream;
    use std::time::{Duration, Instant};

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;
    use crate::support::web::connect;
    use crate::support::{PATIENCE, Server};

    /// The server's child that is reading an upload, if it has one.
    fn reader_of(server: &Server) -> Option<Pid> {
        let parent = format!("\nPPid:\t{}\n", server.process.0.id());
        std::fs::read_dir("/proc")
            .unwrap()
            .flatten()
            .find_map(|entry| {
                let read =
                    |name| std::fs::read_to_string(entry.path().join(name)).unwrap_or_default();
                let is_reader =
                    read("cmdline").contains("read-upload") && read("status").contains(&parent);
                Pid::from_raw(
                    entry
                        .file_name()
                        .to_str()?
                        .parse()
                        .ok()
                        .filter(|_| is_reader)?,
                )
            })
    }

    /// Posts a long file, and stops its reader where it is.
    fn get_stuck(server: &Server, web: SocketAddr) -> (TcpStream, Pid) {
        let mut socket = connect(web);
        let body = "owl - bird\n".repeat(90_000);
        let start = Instant::now();
        let head = format!(
            "POST /read HTTP/1.1\r\nConnection: close\r\nContent-Length: {}\r\n\r\n",
            body.len()
        );
        socket.write_all((head + &body).as_bytes()).unwrap();
        let looks = std::iter::repeat_with(|| reader_of(server));
        let reader = looks
            .take_while(|_| start.elapsed() < PATIENCE)
            .flatten()
            .next()
            .unwrap();
        kill_process(reader, Signal::STOP).unwrap();
        (socket, reader)
    }

    #[test]
    fn others_are_served_and_its_file_is_refused() {
        let (server, web) = with_web(&[]);
        let (mut socket, reader) = get_stuck(&server, web);
        assert_eq!(preview(web, "", b"cat")["total"], 1);
        assert!(
            request(web, "GET /qr?link=a", "", b"")
                .1
                .starts_with(b"<svg")
        );
        assert_eq!(reader_of(&server), Some(reader));
        let mut response = String::new();
        socket.read_to_string(&mut response).unwrap();
        assert!(
            response.contains(r#""refusal":{"kind":"too_large","details":["milliseconds",3800]}"#),
            "{response}"
        );
    }

    #[test]
    fn hanging_up_ends_it() {
        let (server, web) = with_web(&[]);
        let start = Instant::now();
        drop(get_stuck(&server, web));
        while reader_of(&server).is_some() {
            assert!(
                start.elapsed() < Duration::from_millis(3800),
                "it ran until its time was up"
            );
        }
    }

    #[test]
    fn a_crash_is_a_refusal() {
        let (server, web) = with_web(&[]);
        let (mut socket, reader) = get_stuck(&server, web);
        kill_process(reader, Signal::KILL).unwrap();
        let mut response = String::new();
        socket.read_to_string(&mut response).unwrap();
        assert!(
            response.contains(r#""refusal":{"kind":"damaged""#),
            "{response}"
        );
    }
}

#[test]
fn the_page_is_told_how_each_entry_will_be_marked() {
    let (_server, web) = with_web(&[]);
    let review = |body: &[u8]| request(web, "POST /spellings", "", body);
    let (_, body) = review(
        r#"[["sofa, couch", " Two  sofas "], ["42", ""], ["Sofa, couch", "two sofas"]]"#.as_bytes(),
    );
    let sofa = json!({
        "fault": null, "answers": ["sofa, couch"], "say": "sofa, couch", "clue": "Two ___s",
        "caveats": ["commas"], "synonyms": "sofa; couch",
    });
    let reviews: Value = serde_json::from_slice(&body).unwrap();
    assert_eq!(
        json!([reviews[0], reviews[1]["fault"], reviews[2]["fault"]]),
        json!([sofa, "no_letters", "repeated"])
    );
    let too_many = json!(vec![["a", ""]; 1501]).to_string();
    assert!(review(too_many.as_bytes()).0.starts_with("http/1.1 413"));
    assert!(review(b"{}").0.starts_with("http/1.1 400"));
}
