//! Lists as people type them, and as spreadsheets save them as text.

use proptest::prelude::*;

use super::*;
use crate::seeded;

#[test]
fn plain_lists_read_alike_however_they_are_typed() {
    for text in [
        "cat\nice cream\ncafé\n",
        "cat\r\nice cream\r\ncafé",
        "cat\rice cream\rcafé\r",
        "\n\ncat\n\n \u{a0}\nice cream\r\n\r\ncafé\n\n",
        "\u{feff} cat\u{a0}\n\tice\u{a0} cream\t\ncafe\u{301}",
        "# my list\ncat # easy\n  #ice\nice cream\ncafé",
        "```\ncat\nice cream\ncafé\n```",
        "3\ncat\nice cream\ncafé",
        "1. cat\n2. ice cream\n10. café",
        "1)cat\n(2) ice cream\n3.\tcafé",
        "1 cat\n2 ice cream\n3 café",
        "1 - cat\n2 - ice cream\n3 - café",
        "1,cat\n2,ice cream\n3,café",
        "a) cat\nb) ice cream\nc) café",
        "- cat\n* ice cream\n•café",
        "o\tcat\n☐ ice cream\n③ café",
        "I. cat\nII. ice cream\nIII. café",
        "١. cat\n٢. ice cream\nв) café",
        "cat, ice cream, café",
        "cat,ice cream,café,\n",
        "cat; ice cream; café",
        "cat,,\nice cream,,\n,,\ncafé,,",
        "\"cat\"\n\"ice cream\",\"\"\n\"café\"",
    ] {
        check(text, WORDS, &[]);
    }
}

#[test]
fn every_separator_reads_alike_with_a_header_or_without() {
    for separator in [
        "|", " | ", "\t", "\t\t", ",", ", ", ";", ":", ": ", " - ", " – ", "—", "- ", " = ",
        "\u{a0}- ",
    ] {
        let text = CLUED.join("\n").replace('>', separator);
        check(
            &text,
            CLUED,
            &["clue \"Pet\", puzzle \"cat\". To swap them, use --columns puzzle,clue"],
        );
        check(format!("Hint{separator}ANSWER\n{text}"), CLUED, &[]);
        let numbered: Vec<_> = text
            .lines()
            .zip(1..)
            .map(|(row, n)| format!("{n}. {row}"))
            .collect();
        assert_eq!(
            read_with(&numbered.join("\n"), Some(ColumnOrder::ClueFirst)),
            read_with(&text, Some(ColumnOrder::ClueFirst))
        );
    }
}

#[test]
fn a_header_picks_its_columns() {
    for text in [
        "word,definition\ncat,Pet\nice cream,Treat\ncafé,Place",
        "sep=;\n#;Level; CLUES ;Term;\n1;1;Pet;cat;\n2;;Treat;ice cream;\n3;2;Place;café;\n;;;;",
        ",clue,puzzle\n0,Pet,cat\n1,Treat,ice cream\n2,Place,café",
        "\"Topic\",\"Clue\",\"Word\"\n\"7\",\"Pet\",\"cat\"\n8,Treat,\"ice\ncream\"\n9,Place,café",
        "Word\t\tClue\ncat\t\tPet\nice cream\tTreat\ncafé\t\t\tPlace",
        "category: phrase\nPet: cat\nTreat: ice cream\ncategory: phrase\nPlace: café",
        "Clue - Word\n- Pet - cat\n- Treat - ice cream\n- Place - café",
        "Wort;Bedeutung\ncat;Pet\nice cream;Treat\ncafé;Place",
    ] {
        check(text, CLUED, &[]);
    }
    check(
        "Word,Level\ncat,1\nice cream,2\ncafé,hard",
        WORDS,
        &["Level"],
    );
    check(
        "Word,French\ncat,chat\ndog,chien",
        &["chat>cat", "chien>dog"],
        &["clue under \"French\""],
    );
    check(
        "| Word | Clue |\n|---|---|\n| cat | Pet |",
        &["Pet>cat"],
        &[],
    );
}

#[test]
fn rows_that_only_look_like_headers_are_entries() {
    check(
        "Phrase|ALL ABOARD\nPhrase|WELL DONE",
        &["Phrase>ALL ABOARD", "Phrase>WELL DONE"],
        &[],
    );
    check(
        "puzzle,thing\nanchor,thing",
        &["thing>puzzle", "thing>anchor"],
        &[],
    );
    check(
        "answer\nbecause\nfriend",
        &["answer", "because", "friend"],
        &["read as an entry"],
    );
    check("word", &["word"], &[]);
    check(
        "hot,cold\nquestion,answer",
        &["hot>cold", "question>answer"],
        &["To swap"],
    );
    check(
        "Category,Pets\nword,clue\ncat,Pet",
        &["Pet>cat"],
        &["line 1 is left out"],
    );
}

#[test]
fn titles_are_left_out_with_a_note() {
    for title in [
        "Animals\n",
        "Week 3 spelling words",
        "Things to learn:",
        "Mine\n====",
        "Word",
        "Title: mine",
    ] {
        check(
            format!("{title}\ncat\ndog\nowl"),
            &["cat", "dog", "owl"],
            &["line 1 is left out"],
        );
    }
    check(
        "Pets\n1. Cat\n2. Dog",
        &["Cat", "Dog"],
        &["line 1 is left out"],
    );
    check(
        "Spelling list\nYear 4\n\ncat\ndog\nowl",
        &["cat", "dog", "owl"],
        &["line 1", "line 2"],
    );
    check(
        "Week 3 words\ncat, ice cream, café",
        WORDS,
        &["line 1 is left out"],
    );
    check(
        "My class,,\nDate,today\n\nclue,word\nPet,cat",
        &["Pet>cat"],
        &["line 1", "line 2"],
    );
    check(
        "Our Pets\n\nPet|cat\nPet|dog",
        &["Pet>cat", "Pet>dog"],
        &["line 1 is left out"],
    );
}

#[test]
fn first_entries_that_are_not_evident_titles_are_kept() {
    check("ice cream\n\ncat\ndog", &["ice cream", "cat", "dog"], &[]);
    check(
        "spelling\nreading\nwriting",
        &["spelling", "reading", "writing"],
        &[],
    );
    check(
        "New York\ncat\ndog",
        &["New York", "cat", "dog"],
        &["If it is a title"],
    );
    check(
        "3. Oktober\nFrohe Ostern\nGuten Tag",
        &["3. Oktober", "Frohe Ostern", "Guten Tag"],
        &[],
    );
}

#[test]
fn a_separator_belongs_to_the_whole_file() {
    let phrases = [
        "Ready, steady, go",
        "Well done",
        "Note: be kind",
        "Good luck",
        "See you",
        "Be quick",
    ];
    check(phrases.join("\n"), &phrases, &[]);
    check(
        "Film|Up, up\nFilm|Wait: what, now",
        &["Film>Up, up", "Film>Wait: what, now"],
        &[],
    );
    check(
        "Film,Up: two\nFilm,Go: three",
        &["Film>Up: two", "Film>Go: three"],
        &[],
    );
    check(
        "Film: Up: two\nFilm: Go",
        &["Film>Up: two", "Film>Go"],
        &["more separators"],
    );
    check(
        "clue,word\nbig, grey,elephant",
        &["big, grey>elephant"],
        &["more separators"],
    );
    check(
        "Puzzle\nOne, two\nThree, four",
        &["One, two", "Three, four"],
        &["line 1"],
    );
    check(
        "An eye for an eye, said nobody",
        &["An eye for an eye, said nobody"],
        &["commas in 1 of 1"],
    );
}

#[test]
fn quotes_are_a_spreadsheets_or_else_punctuation() {
    let entries = ["A, b>say \"hi\"", "A, b>one, two", "A, b>three, four"];
    check(
        "\"A, b\",\"say \"\"hi\"\"\"\n\"A, b\",\"one, two\"\n\"A, b\", \"three, four\"",
        &entries,
        &[],
    );
    let entries = ["Line>\"To be", "Line>\"Big\" Ben", "Line>end"];
    check("Line|\"To be\nLine|\"Big\" Ben\nLine|end", &entries, &[]);
}

#[test]
fn a_row_may_lack_its_clue() {
    for text in [
        "Pet|cat\n|owl\nPet|dog",
        "Pet,cat\nowl\nPet,dog",
        "cat;Pet\nowl;\ndog;Pet",
        "Pet\tcat\n\towl\nPet\tdog",
        "cat - Pet\nowl -\ndog - Pet",
    ] {
        check(text, &["Pet>cat", "owl", "Pet>dog"], &[]);
    }
    check(
        "cat,Pet\nowl,\nhen,\nfox,\nbee,",
        &["Pet>cat", "owl", "hen", "fox", "bee"],
        &["To swap"],
    );
    check(
        "clue,word\nPet,\nPet,dog",
        &["Pet>dog"],
        &["empty puzzle column: line 2"],
    );
}

#[test]
fn the_order_of_columns_is_given_or_evident_or_warned_of() {
    let text = "cat,pet\ndog,pet\noak,tree\nelm,tree";
    check(text, &["pet>cat", "pet>dog", "tree>oak", "tree>elm"], &[]);
    assert_eq!(
        read_with(text, Some(ColumnOrder::ClueFirst)).0[0],
        "cat>pet"
    );
    check("cat,é\ndog,e\u{301}", &["é>cat", "é>dog"], &[]);
    check("four|2+2\nsix|2*3", &["2+2>four", "2*3>six"], &[]);
    check("cat,pet,5\ndog,pet,7", &["pet>cat", "pet>dog"], &[]);
}

#[test]
fn three_unnamed_columns_are_ambiguous() {
    let error = read("a.csv", b"cat,pet,easy\ndog,pal,hard", &Options::default())
        .err()
        .unwrap();
    assert!(error.to_string().contains(
        "1 \"cat\", 2 \"pet\", 3 \"easy\". Choose by name or number with --puzzle-column"
    ));
}

#[test]
fn category_lines_give_the_clue() {
    let text = "CATEGORY: Phrase\n Ready, go\n\ncategory:Film\n1. Up: two\n2. Jaws\nCATEGORY: Pet,,\ncat,,";
    let (entries, _) = read_with(text, None);
    assert_eq!(
        entries,
        ["Phrase>Ready, go", "Film>Up: two", "Film>Jaws", "Pet>cat"]
    );
}

#[test]
fn a_cell_is_never_altered() {
    check(
        "word,clue\n\"Use the # sign\",- hash\nType # twice,\"- sign\"",
        &["- hash>Use the # sign", "- sign>Type # twice"],
        &["markup"],
    );
    check(
        "clue,word\n- sign,minus\nadd,plus",
        &["- sign>minus", "add>plus"],
        &[],
    );
    check(
        "word,clue\n1. April,Spaß\nKatze,Tier\n6. Januar,Fest",
        &["Spaß>1. April", "Tier>Katze", "Fest>6. Januar"],
        &[],
    );
    check(
        "1. April\nKatze\n6. Januar",
        &["1. April", "Katze", "6. Januar"],
        &[],
    );
    check(
        "word,clue\n1. cat,Pet\n2. ice cream,Treat\n3. café,Place",
        CLUED,
        &[],
    );
    check(
        "clue,word\nCategory: birds,owl\n,hen",
        &["Category: birds>owl", "hen"],
        &[],
    );
    check(
        "Word - Clue\ncat - wait—what - now",
        &["wait—what - now>cat"],
        &["more separators"],
    );
    let long = format!("clue,word\n\"\n{}\",cat\nx,yak,z", "# la\r\n".repeat(15));
    check(
        long,
        &[&format!("{}>cat", ["# la"; 15].join(" ")), "x>yak"],
        &["columns in 1 entry (put a cell that holds one in double quotes): line 19"],
    );
}

#[test]
fn columns_and_the_separator_can_be_chosen() {
    let text = "kanji,reading,meaning\n猫,ねこ,cat\n鳥,とり,bird";
    check_refused(
        text,
        &Options::default(),
        "1 \"kanji\", 2 \"reading\", 3 \"meaning\"",
    );
    for options in [columns("READING", "3"), columns("2", "")] {
        check_with(text, &options, &["cat>ねこ", "bird>とり"], &["1 \"kanji\""]);
    }
    check_with(text, &columns("3", "0"), &["cat", "bird"], &["reading"]);
    check_refused(
        text,
        &columns("kana", ""),
        "no column \"kana\". Its columns are: 1 \"kanji\"",
    );
    check_with(
        "1,cat,x,Pet\n2,owl,y,Bird",
        &columns("2", "4"),
        &["Pet>cat", "Bird>owl"],
        &["3 \"x\""],
    );
    for mark in ["->", " ## ", "/////", "→"] {
        let text = format!("cat{mark}Pet\nice cream{mark}Treat\ncafé{mark}Place");
        check_with(
            &text,
            &Options {
                separator: Some(mark.into()),
                ..columns("1", "")
            },
            CLUED,
            &[],
        );
        assert!(read_with(&text, None).1[0].contains("--separator): line 1, line 2, line 3"));
    }
    check_with(
        "cat dog owl",
        &Options {
            separator: Some(" ".into()),
            ..Options::default()
        },
        &["cat", "dog", "owl"],
        &[],
    );
}

#[test]
fn a_column_with_blanks_is_the_clue() {
    let entries = [
        "I ___ it>ate",
        "We ___ out>ate",
        "He ___ up>got",
        "She ___ in>got",
    ];
    check(
        "ate|I ___ it\nate|We ___ out\ngot|He ___ up\ngot|She ___ in",
        &entries,
        &[],
    );
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn no_text_panics_or_reaches_a_warning_raw(
        text in "(word|clue|CATEGORY:|#html:true\n|sep=|<b|&#|\\[sound:|\\|-\\||\\[|\\]|1\\.|2| - |[a-cé猫\",;:|#\t\n\r \x1b\x1f\u{301}\u{a0}•，]){0,40}",
    ) {
        let messages = match read("list.csv", text.as_bytes(), &Options::default()) {
            Ok(reading) => reading.warnings.iter().map(Warning::to_string).collect::<String>() + &reading.layout,
            Err(error) => error.to_string(),
        };
        prop_assert!(!messages.contains(char::is_control));
    }
}
