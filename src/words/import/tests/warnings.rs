//! What is warned of, skipped or refused in a text.

use super::*;

#[test]
fn what_may_be_misread_is_warned_of() {
    for (text, warning) in [
        (
            "cat\nFruit:\n[Fish]\nWeek 2\nowl",
            "kept 3 entries that may be a heading",
        ),
        (
            "Word,Clue,,Word,Clue\ncat,pet,,owl,bird",
            "not read: 4 \"Word\", 5 \"Clue\"",
        ),
        ("cat    a pet\nowl    a bird", "wide gaps"),
        ("cat (a pet)\nowl (a bird)", "the brackets in 2 of 2 lines"),
        (
            "CATEGORY: Pet\ncat, dog\nCATEGORY: Bird\nowl, jay",
            "the commas in 2 of 2 lines",
        ),
        ("perro,dog\ngato,cat", r#"clue "perro", puzzle "dog""#),
        (
            "1. grey, gray\n2. otter\n3. teapot\n4. valley",
            "unlike the others",
        ),
        ("1. grey\n2. otter •\n3. teapot\n4. valley", "line 2"),
        ("English,Tagalog\nmilk,gatas\nwater,tubig", "line 1"),
        ("TRUE\nFALSE", "tick box"),
    ] {
        let (_, warnings) = read_with(text, None);
        assert!(
            warnings.concat().contains(warning),
            "{text:?}: {warnings:?}"
        );
    }
}

#[test]
fn a_wrong_count_is_a_warning() {
    check(
        "2\ncat\nice cream\ncafé",
        WORDS,
        &["says 2, but the list has 3 entries"],
    );
}

#[test]
fn unplayable_entries_are_skipped_by_line() {
    let text = format!(
        "cat\n123\nb\x1b[0m\nCAT\n{}\n{}",
        "a".repeat(1001),
        "é".repeat(1000)
    );
    let warnings = [
        "no letters: line 2",
        "control characters: line 3",
        "characters: line 5",
        "before: line 4",
        "unlike the others",
    ];
    check(&text, &["cat", &"é".repeat(1000)], &warnings);
}

#[test]
fn many_warnings_of_a_kind_are_one() {
    let (_, warnings) = read_with(&format!("cat\n{}", "?\n".repeat(20_000)), None);
    let lines: Vec<_> = (2..12).map(|line| format!("line {line}")).collect();
    assert_eq!(
        warnings,
        [format!(
            "skipped 20000 entries with no letters: {}, ...",
            lines.join(", ")
        )]
    );
}

#[test]
fn what_is_lost_is_named() {
    check(
        "# Pets, week 1\nclue,word\n# of paws,four\n#1 bird,owl\n\"#2 bird\",hen",
        &["#2 bird>hen"],
        &[
            "starting with #, as a comment (to keep one, put its first cell in double quotes): line 3, line 4",
        ],
    );
    check(
        "word,clue\n#N/A,Pet\ncat,#REF!",
        &["cat"],
        &["such as #N/A: line 2"],
    );
    for hint in ["\"sep=;\"", "SEP=;", "sep=;;"] {
        check(
            format!("{hint}\nclue;word\nPet, small;cat"),
            &["Pet, small>cat"],
            &[],
        );
    }
    let words = [
        "ant",
        "bee",
        "cow",
        "doe",
        "elk",
        "fox",
        "gnu",
        "question, answer",
        "hen",
        "jay",
    ];
    check(words.join("\n"), &words, &["unlike the others"]);
}

#[test]
fn two_languages_are_a_header_and_need_no_warning() {
    check(
        "English,Korean\nrice,쌀\ntea,차",
        &["rice>쌀", "tea>차"],
        &[],
    );
    check(
        "French,English\nla femme,the woman\nje,I\nune,a",
        &["la femme>the woman", "je>I", "une>a"],
        &[],
    );
}

#[test]
fn a_shape_that_is_not_read_is_warned_of_by_line() {
    for (text, warning) in [
        (
            "owl/M\nhen/MS",
            "slashes, wide gaps or markup (if those set off clues, name them with --separator): line 1, line 2",
        ),
        (
            "1. sun\n2. fun\nLong vowels\n1. tree",
            "to leave it out): line 3",
        ),
        ("owl\n: It hoots.\nhen\n: It lays.", "line 2, line 4"),
        (
            "owl\nIt hoots at night\nhen\nIt lays our eggs",
            "line 2, line 4",
        ),
        (
            "BIRDS\nowl\nhen\nFISH\ncod\neel",
            "to make it a clue): line 1, line 4",
        ),
        (
            "word,clue\nBirds,\nowl,hoots\nhen,lays",
            "to make it a clue): line 2",
        ),
        ("owl\nhen\nBonus words\ncod", "to make it a clue): line 3"),
        ("Word,owl,hen,cod\nClue,hoots,lays,swims", "line 2"),
        (
            "Q: What hoots?\nA: owl\nQ: What lays?\nA: hen",
            "line 1, line 3",
        ),
        ("1. owl 2. hen\n3. cod 4. eel", "line 1, line 2"),
        ("the 5000\nof 3000", "line 1, line 2"),
        ("Question,A,B,Answer\nWhich hoots?,owl,hen,A", "line 2"),
        ("owl hen cod eel", "run together"),
        ("owl hen cod\neel ant bee", "line 1, line 2"),
        ("owl\nhen\nсова\ncod\n<i>eel</i>", "another script: line 3"),
    ] {
        let warnings = read_with(text, None).1;
        assert!(
            warnings.concat().contains(warning),
            "{text:?}: {warnings:?}"
        );
    }
    check(
        "Class four\nMy birds\n- owl\n- hen",
        &["owl", "hen"],
        &["line 1 is left out", "line 2 is left out"],
    );
}

#[test]
fn a_table_past_a_limit_is_refused_and_empty_cells_at_the_end_are_no_columns() {
    let options = Options {
        limits: Limits {
            rows: 10,
            columns: 4,
            cells: 50,
            ..Limits::default()
        },
        ..Options::default()
    };
    check_refused("a,".repeat(11), &options, "more than 10 entries");
    check_refused("a,b,c,d,e\nf,g,h,i,j", &options, "more than 4 columns");
    check_refused(
        format!("a{}b", "\n".repeat(50)),
        &options,
        "more than 50 cells",
    );
    check_with(
        format!("clue,word\nPet,cat{}", ",".repeat(100_000)),
        &options,
        &["Pet>cat"],
        &[],
    );
}
