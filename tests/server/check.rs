//! `hangman-server check`, and through it the files and folders that the loader is given.

use serde_json::json;

use crate::support::{folder, run};

/// Checks one file: the exit code, the entries as JSON, and the notes.
fn check(bytes: &[u8], flags: &[&str]) -> (i32, String, String) {
    run(
        folder(&[("a.csv", bytes)]).path(),
        &[&["check", "--json", "a.csv"], flags].concat(),
    )
}

/// The line of JSON for an entry that has no clue, and only one spelling.
fn plain_entry(puzzle: &str) -> String {
    format!(
        "{}\n",
        json!({ "puzzle": puzzle, "clue": null, "answers": [puzzle] })
    )
}

#[test]
fn the_report_shows_how_a_file_is_read() {
    let folder = folder(&[("week.csv", "Week 3\nWord;Hint\nchat;Cat\nété;\n42;Number\n")]);
    let report = "week.csv: 2 entries
  layout: a header and columns separated by semicolons, with the puzzle under \"Word\" and the clue under \"Hint\"
  alphabet: abcdefghijklmnopqrstuvwxyzé
  puzzle: chat (clue: Cat)
  puzzle: été
  warning: line 1 is left out as a title: \"Week 3\"
  warning: skipped 1 entry with no letters: line 5
";
    assert_eq!(
        run(folder.path(), &["check", "--strict-accents", "week.csv"]),
        (0, report.into(), "".into())
    );
}

#[test]
fn json_goes_to_standard_output_and_notes_to_standard_error() {
    let entries = r#"{"puzzle":"say \"hi\"","clue":"a\\b","answers":["say \"hi\""]}
{"puzzle":"owl","clue":null,"answers":["owl"]}
"#;
    let note = "warning: a.csv: dropped 1 entry seen before: line 3\n";
    let read = check(b"say \"hi\"|a\\b\nowl\nOwl", &["--columns", "puzzle,clue"]);
    assert_eq!(read, (0, entries.into(), note.into()));
}

#[test]
fn text_is_utf8_or_has_a_byte_order_mark_or_a_named_encoding() {
    let expected = (0, plain_entry("café"), String::new());
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        Vec::from_iter("\u{feff}café\r\n".encode_utf16().flat_map(bytes))
    };
    assert_eq!(check("\u{feff}café".as_bytes(), &[]), expected);
    assert_eq!(check(&utf16(u16::to_le_bytes), &[]), expected);
    assert_eq!(
        check(&utf16(u16::to_be_bytes), &["--encoding", "latin1"]),
        expected
    );
    assert_eq!(check(b"caf\xe9", &["--encoding", "windows-1252"]), expected);
}

#[test]
fn anything_else_is_refused_with_the_file_the_cause_and_the_remedy() {
    for (bytes, cause) in [
        (
            &b"tea\r\ncaf\xe9"[..],
            "line 2 is not UTF-8 text. Save it as UTF-8",
        ),
        (
            b"c\0a\0t\0",
            "it is a binary file, or UTF-16 without a byte-order mark. Save it as UTF-8",
        ),
        (
            b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
            "it is a binary file, or UTF-16 without a byte-order mark. Save it as UTF-8",
        ),
        (b"\x89PNG\r\n\x1a\nIHDR", "it is a binary file"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "it is a binary file"),
        (b"PK\x03\x04\x14", "it is damaged"),
        (b"{\\rtf1 cat}", "it is a rich-text document. Copy its text"),
    ] {
        let (code, entries, error) = check(bytes, &[]);
        assert_eq!((code, &*entries), (1, ""));
        assert!(
            error.starts_with(&format!("error: a.csv: {cause}")),
            "{error}"
        );
    }
}

#[test]
fn a_file_over_64_mib_is_refused() {
    let folder = folder(&[("a.txt", "")]);
    std::fs::File::create(folder.path().join("a.txt"))
        .unwrap()
        .set_len((64 << 20) + 1)
        .unwrap();
    let error = "error: a.txt: it is larger than 64 MiB. Split it into smaller lists\n";
    assert_eq!(
        run(folder.path(), &["check", "a.txt"]),
        (1, "".into(), error.into())
    );
}

#[test]
fn a_folder_gives_its_word_files_and_passes_over_the_rest() {
    let names = [
        "b.TXT",
        "a.csv",
        "c",
        ".hidden.txt",
        "~$a.csv",
        "README.txt",
        "sheet.xlsx",
    ];
    let folder = folder(&names.map(|name| (name, name.replace('.', " "))));
    let (code, entries, notes) = run(folder.path(), &["check", "--json", "."]);
    let expected = ["a csv", "b TXT", "c"].map(plain_entry);
    assert_eq!((code, entries), (0, expected.concat()));
    assert_eq!(notes.matches("passed over").count(), 2);
    assert!(notes.contains("README.txt") && notes.contains("sheet.xlsx"));
}

#[test]
fn a_folder_gives_its_workbooks_only_if_it_has_no_text_list() {
    let folder = folder(&[(
        "marks.xls",
        include_bytes!("../../src/words/import/tests/merged.xls"),
    )]);
    let check = || {
        run(
            folder.path(),
            &[
                "check",
                "--json",
                "--puzzle-column",
                "word",
                "--clue-column",
                "0",
                ".",
            ],
        )
    };
    assert_eq!(check().1.lines().next(), plain_entry("cat").lines().next());
    std::fs::write(folder.path().join("a.csv"), "word,x\nowl,y").unwrap();
    let (code, entries, note) = check();
    assert_eq!((code, &*entries), (0, &*plain_entry("owl")));
    assert!(
        note.contains("marks.xls: passed over") && note.contains("--words PATH"),
        "{note}"
    );
}

#[test]
fn two_lists_with_one_name_are_an_error_that_names_both() {
    let folder = folder(&[("pets.txt", "cat"), ("Pets.csv", "dog")]);
    let (code, _, error) = run(folder.path(), &["check", "pets.txt", "Pets.csv"]);
    assert_eq!(code, 1);
    assert!(
        error.starts_with("error: Pets.csv: it has the same name as pets.txt"),
        "{error}"
    );
}

#[test]
fn the_examples_for_teachers_read_as_the_page_says() {
    let page = include_str!("../../docs/word-lists.md");
    let examples: Vec<_> = page
        .split("```list")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap())
        .collect();
    assert!(examples.len() >= 6);
    for example in examples {
        let (code, entries, _) = check(example.as_bytes(), &[]);
        let entry = |puzzle, clue| {
            let clue = example.contains("Pet").then_some(clue);
            format!(
                "{}\n",
                json!({ "puzzle": puzzle, "clue": clue, "answers": [puzzle] })
            )
        };
        let expected = [
            entry("cat", "Pet"),
            entry("guinea pig", "Pet"),
            entry("owl", "Bird"),
        ]
        .concat();
        assert_eq!((code, entries), (0, expected), "{example}");
    }
}

#[test]
fn the_built_in_lists_are_clean_and_complete() {
    let read = |name: &str| {
        let (code, entries, notes) = run(
            env!("CARGO_MANIFEST_DIR").as_ref(),
            &["check", "--json", name],
        );
        assert_eq!((code, &*notes), (0, ""));
        let field = |key: &str| -> Vec<String> {
            let value = |line| {
                serde_json::from_str::<serde_json::Value>(line).unwrap()[key]
                    .as_str()
                    .map(String::from)
            };
            entries.lines().filter_map(value).collect()
        };
        (field("puzzle"), field("clue"))
    };
    let has_all =
        |list: &[String], wanted: &[&str]| wanted.iter().all(|word| list.iter().any(|w| w == word));
    let are_words = |list: &[String], lengths: std::ops::RangeInclusive<usize>| {
        list.iter().all(|word| {
            lengths.contains(&word.len()) && word.bytes().all(|b| b.is_ascii_lowercase())
        })
    };

    let (hidden, _) = read("words/hiddenWords.txt");
    assert!(hidden.len() >= 2000 && are_words(&hidden, 4..=20));
    assert!(has_all(
        &hidden,
        &[
            "available",
            "international",
            "season",
            "expression",
            "location"
        ]
    ));
    let (easy, _) = read("words/words.txt");
    assert!(easy.len() == 100 && are_words(&easy, 1..=12) && has_all(&easy, &["hello"]));
    let (phrases, mut clues) = read("words/puzzles.txt");
    assert!(phrases.len() >= 300 && clues.len() == phrases.len());
    assert!(has_all(
        &phrases,
        &["MANICURE & PEDICURE", "CHEESE AND CRACKERS"]
    ));
    clues.dedup();
    assert!(clues.len() >= 10);
}

#[test]
fn a_workbook_that_upsets_its_library_gets_only_a_refusal() {
    let mut workbook = *include_bytes!("../../src/words/import/tests/merged.xls");
    // The number of merged ranges, which is now more than there are.
    workbook[2093..2095].fill(0xff);
    let refusal = "error: a.csv: it is damaged (\"its contents make no sense\"). \
        Save it as UTF-8 text or CSV, or as an .xlsx workbook\n";
    assert_eq!(check(&workbook, &[]), (1, "".into(), refusal.into()));
}

#[test]
fn each_entry_has_its_answers_and_what_could_spoil_a_mark_is_warned_of() {
    let file = "word|clue\nacteur/trice|actor\nsofa, couch|canapé\nla table|the table\nbig|groß\nlarge|groß";
    let (code, entries, notes) = check(file.as_bytes(), &[]);
    assert_eq!(
        (code, entries.lines().next()),
        (
            0,
            Some(
                r#"{"puzzle":"acteur/trice","clue":"actor","answers":["acteur/trice","acteur","actrice"]}"#
            )
        )
    );
    let commas = "for spelling, check 1 entry with commas, which must be typed whole (if each part is right \
        alone, use semicolons). The first is \"sofa, couch\"";
    assert!(
        notes.ends_with(&format!("warning: a.csv: {commas}\n")),
        "{notes}"
    );
    let (_, report, _) = run(folder(&[("a.csv", file)]).path(), &["check", "a.csv"]);
    assert_eq!(
        Vec::from_iter(
            report
                .lines()
                .filter_map(|line| line.strip_prefix("  note: for spelling, check "))
        ),
        [
            r#"1 entry with little but the word in the clue. The first is "la table""#,
            r#"1 entry with something like the word in the clue. The first is "acteur/trice""#,
            r#"2 entries with the same clue as another. The first is "big""#,
        ]
    );
}

#[test]
fn no_text_is_dropped_in_silence() {
    let unread = "these columns are not read:";
    #[rustfmt::skip]
    let files: [(&str, &str, &[&str]); 17] = [
        ("Word,Example\nowl,An owl hoots", "An owl hoots>owl", &[]),
        ("Word,Sentence,Remarks\nowl,An owl hoots,easy", "An owl hoots>owl", &[r#"3 "Remarks""#]),
        ("Word,Example,Meaning\nowl,An owl hoots,a bird", "a bird>owl", &[r#"2 "Example""#]),
        ("Begriff;Uebersetzung;Lektion\nEule;owl;3", "owl>Eule", &[]),
        ("Wort;Satz\nEule;Die Eule ruft", "Die Eule ruft>Eule", &[]),
        ("Mot;Phrase\nhibou;Le hibou dort", "Le hibou dort>hibou", &[]),
        ("Palabra;Ejemplo\nbúho;El búho duerme", "El búho duerme>búho", &[]),
        ("Word,Sentence\nowl,\nhen", ">owl >hen", &[]),
        ("Week 1\nWord,Example sentence\nowl,\nhen,", ">owl >hen", &["line 1 is left out"]),
        ("Week 1\ncat, hen, owl\n\nWeek 2\nfox, bee, ant, pig", ">cat >hen >owl >fox >bee >ant >pig", &["line 1", "heading: line 4"]),
        ("un - 1\ndeux - 2\ntrois - 3", "1>un 2>deux 3>trois", &[]),
        ("1,un\n2,deux\n3,trois", ">un >deux >trois", &[]),
        ("French,Number\nun,1\ndeux,2\ntrois,3", "1>un 2>deux 3>trois", &[]),
        ("French,Number\nun,one\ndeux,2.0\ntrois,3.0", "one>un 2.0>deux 3.0>trois", &[]),
        ("Sana;Luku\nviisi;5\nkaksi;2", "5>viisi 2>kaksi", &[]),
        ("Word,Clue,,Word,Clue\ncat,pet,,owl,bird", "pet>cat", &[r#"4 "Word", 5 "Clue""#]),
        ("Pet|cat|\nPet|dog|\nPet|hen|new\nPet|rat|", "Pet>cat Pet>dog Pet>hen Pet>rat", &["line 3"]),
    ];
    for (file, expected, warnings) in files {
        let (code, entries, notes) = check(file.as_bytes(), &[]);
        let entry = |line| {
            let entry: serde_json::Value = serde_json::from_str(line).unwrap();
            let [clue, puzzle] = ["clue", "puzzle"].map(|key| entry[key].as_str().unwrap_or(""));
            format!("{clue}>{puzzle}")
        };
        let entries = Vec::from_iter(entries.lines().map(entry)).join(" ");
        assert_eq!((code, &*entries), (0, expected), "{file}");
        assert_eq!(notes.lines().count(), warnings.len(), "{file}: {notes}");
        for (note, part) in notes.lines().zip(warnings) {
            assert!(
                note.contains(part) && note.contains(unread) == part.contains('"'),
                "{note}"
            );
        }
    }
}
