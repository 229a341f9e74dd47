//! What flashcard programs export, Markdown and JSON.

use super::*;

#[test]
fn ankis_directives_are_obeyed() {
    check(
        "#html:true\nbird\t<ruby>鳥<rt>とり</rt></ruby>",
        &["bird>鳥"],
        &[],
    );
    check(
        "#separator:Semicolon\n#deck column:1\n#tags column:4\nA;Pet;cat;x y\nA;Treat;ice cream\nB;Place;café;z\nB;torn",
        CLUED,
        &["1 \"A\", 4 \"x y\"", "empty puzzle column: line 7"],
    );
    check(
        "#html:true\nPet\t<b>cat</b> [sound:c.mp3]\n<div>Treat</div>\tice&nbsp;cream<br>\nPlace\t\"<span class=\"\"a\"\">caf&#xe9;</span>\"",
        CLUED,
        &[],
    );
    check(
        "#separator:tab\n#html:false\n#columns:Word\tClue\nless\ta <b> c",
        &["a <b> c>less"],
        &[],
    );
}

#[test]
fn an_anki_file_has_no_header_and_a_link_is_its_text() {
    check(
        "#separator:tab\nword\tmot\ncat\tchat",
        &["word>mot", "cat>chat"],
        &[],
    );
    check(
        "#html:true\nfox\t<a href=\"https://a.test/renard\">renard</a>",
        &["fox>renard"],
        &[],
    );
}

#[test]
fn a_sentence_on_the_back_of_a_card_is_not_made_the_puzzle_in_silence() {
    let text = "#html:true\nheron\t[sound:h.mp3]\tA heron is a bird that wades in rivers.";
    assert!(read_with(text, None).1.concat().contains("To swap"));
}

#[test]
fn quizlet_may_put_every_card_on_one_line() {
    for text in [
        "Pet,cat;Treat,ice cream;Place,café",
        "Pet\tcat;Treat\tice cream;Place\tcafé;",
        "Pet - cat, Treat - ice cream, Place - café",
    ] {
        check(text, CLUED, &["To swap"]);
    }
}

#[test]
fn a_markdown_table_has_a_header_whatever_its_names() {
    let text = "# Words\nLearn these.\n\n| Was | Ding |\n|:--|--:|\n| Pet | **cat** |\n| Treat | ice cream |\n\nA | B\n--- | ---\nPlace | `café`";
    check(text, CLUED, &["To swap", "outside the table: line 2"]);
    check("|Clue|Word|\n|-|-|\n|a \\| b|or|", &["a | b>or"], &[]);
}

#[test]
fn json_is_a_flat_array_or_refused() {
    check("[\"cat\", \"ice cream\",\n \"caf\\u00e9\"]", WORDS, &[]);
    check(
        r#"[{"id":1,"word":"cat","hint":"Pet"},{"hint":"Treat","word":"ice cream"},{"word":"café","hint":"Place","x":null}]"#,
        CLUED,
        &[],
    );
    check(
        r#"[["Pet","cat"],["Treat","ice cream"],["Place","café"]]"#,
        CLUED,
        &["To swap"],
    );
    check("```json\n[\"cat\"]\n```\n", &["cat"], &[]);
    for other in [r#"{"words":["cat"]}"#, r#"[{"word":"cat","tags":["a"]}]"#] {
        check_refused(other, &Options::default(), "it is JSON, but not an array");
    }
    check_refused("[\"cat\", \"owl\"", &Options::default(), "it is damaged");
    check(
        "[Pets]\ncat\ndog",
        &["[Pets]", "cat", "dog"],
        &["may be a heading"],
    );
}
