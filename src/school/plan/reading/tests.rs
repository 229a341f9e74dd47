//! Plans as teachers lay them out.

use super::*;

const TWO_BY_TWO: &str = "Week 1: Red=cat dog, Blue=ship shop | Week 2: Red=hen, Blue=chin";

/// What is found in `contents`, in one line.
fn told(contents: Contents, hints: &Hints) -> Result<String, ReadError> {
    let found = read(contents, hints)?;
    let entry = |(word, clue): &Entry| {
        if clue.is_empty() {
            word.clone()
        } else {
            format!("{word}({clue})")
        }
    };
    let list = |(&group, entries): (&Group, &Vec<Entry>)| {
        let name = group
            .checked_sub(1)
            .map(|at| format!("{}=", found.groups[at as usize]));
        name.unwrap_or_default() + &Vec::from_iter(entries.iter().map(entry)).join(" ")
    };
    let week = |week: &FoundWeek| {
        format!(
            "{}: {}",
            week.name.title,
            Vec::from_iter(week.lists.iter().map(list)).join(", ")
        )
    };
    let left_out = found.left_out.iter().map(|text| format!("not {text}"));
    Ok(Vec::from_iter(found.weeks.iter().map(week).chain(left_out)).join(" | "))
}

fn pasted(text: &str) -> String {
    told(Contents::Text(text.into()), &Hints::default()).unwrap()
}

/// A workbook of `sheets`, each a name and its rows with tabs between their cells.
fn book(sheets: &[(&str, &str)]) -> Contents {
    let sheet = |(name, text): &(&str, &str)| (name.to_string(), split(text, b'\t').collect());
    Contents::Sheets(sheets.iter().map(sheet).collect())
}

#[test]
fn weeks_and_groups_may_be_headings_columns_or_values() {
    for text in [
        "Week 1\nRed\ncat\ndog\nBlue\nship\nshop\nWeek 2\nRed\nhen\nBlue\nchin",
        "\r\n## Week 1\r\nRed:\r\n1. cat\r\n2. dog\r\n\r\nBlue:\r\n- ship\r\n- shop\r\nWeek 2:\r\nRED GROUP\r\nhen\r\nblue:\r\nchin",
        "Week 1\nRed: cat, dog\nBlue: ship; shop\nWeek 2\nRed: hen\nBlue: chin",
        "Red\nWeek 1\ncat\ndog\nWeek 2\nhen\nBlue\nWeek 1\nship\nshop\nWeek 2\nchin",
        "Week 1 Red\ncat\ndog\nWeek 2 - Red\nhen\nBlue Week 1\nship\nshop\nWeek 2: Blue\nchin",
        "Week,Group,Word\n1,Red,cat\n2,Red,hen\n1,Red,dog\n1,Blue,ship\n1,Blue,shop\n2,blue,chin",
        "Week,Red,Blue,Remarks\n1,cat,ship,a\ttab\n1,dog,shop\n2,hen,chin",
        "sep=;\nGroup;Week;Words;Notes\nRed;Week 1;cat;easy\n;;dog;\n;;;\n;Week 2;hen;\nBlue;Week 1;ship, shop;\n;Week 2;chin;",
        "Week\tFocus\tRed\tBlue\n1\tShort vowels\tcat, dog\tship, shop\n2\tch\then\tchin",
        "Week\tRed\tBlue\n1\tcat\tship\n\tdog\tshop\n2\then\n\t\tchin",
        "\tRed\tBlue\nWeek 1\tcat, dog\tship, shop\nWeek 2\then\tchin",
        "Week 1\nRed\tBlue\ncat\tship\ndog\tshop\nWeek 2\nRed\tBlue\nhen\tchin",
        "Week 1\tRed\tBlue\n1\tcat\tship\n2\tdog\tshop\nWeek 2\tRed\tBlue\n1\then\tchin",
        "Week 1\t\tWeek 2\t\nRed\tBlue\tRed\tBlue\ncat\tship\then\tchin\ndog\tshop",
        "Group\tWeek 1\tWeek 2\nRed\tcat\then\n\tdog\nBlue\tship, shop\tchin",
        "Week 1\tRed\tcat, dog\nWeek 1\tBlue\tship, shop\nWeek 2\tRed\then\nWeek 2\tBlue\tchin",
    ] {
        assert_eq!(pasted(text), TWO_BY_TWO, "{text:?}");
    }
}

#[test]
fn weeks_and_groups_may_be_sheets() {
    for sheets in [
        &[
            ("Week 1", "Red\tBlue\ncat\tship\ndog\tshop"),
            ("Week 2", "Week 2\nRed\tBlue\nhen\tchin"),
            ("Sheet3", ""),
        ][..],
        &[
            ("Red", "Week 1\tWeek 2\ncat\then\ndog"),
            ("Blue", "Week\tWord\n1\tship\n1\tshop\n2\tchin"),
        ],
        &[
            ("Week 1 Red", "cat\ndog"),
            ("Week 2 Red", "Word\nhen"),
            ("Week 1 Blue", "ship\nshop"),
            ("Week 2 Blue", "chin"),
        ],
    ] {
        assert_eq!(
            told(book(sheets), &Hints::default()).unwrap(),
            TWO_BY_TWO,
            "{sheets:?}"
        );
    }
    let unclear = || book(&[("Owls", "cat"), ("Foxes", "ship")]);
    assert_eq!(
        told(unclear(), &Hints::default()).unwrap(),
        "Owls: cat | Foxes: ship"
    );
    for hints in [
        Hints {
            sheets: Some(Meaning::Groups),
            ..Hints::default()
        },
        Hints {
            groups: vec!["Owls", "Foxes"],
            ..Hints::default()
        },
    ] {
        assert_eq!(told(unclear(), &hints).unwrap(), ": Owls=cat, Foxes=ship");
    }
    let named = book(&[
        ("Week 1 Owls", "cat"),
        ("Week 1 Foxes", "ship"),
        ("Week 2 Owls", "hen"),
        ("Week 2 Foxes", "chin"),
    ]);
    assert_eq!(
        told(named, &Hints::default()).unwrap(),
        "Week 1: Owls=cat, Foxes=ship | Week 2: Owls=hen, Foxes=chin"
    );
    let titled = book(&[("Week 1", "Autumn spellings\nOwls\tFoxes\ncat\tship")]);
    assert_eq!(
        told(titled, &Hints::default()).unwrap(),
        "Week 1: Owls=cat, Foxes=ship | not Autumn spellings"
    );
    let terms = book(&[("Autumn 1", "Week 1\ncat"), ("Autumn 2", "Week 1\nhen")]);
    assert_eq!(
        told(terms, &Hints::default()).unwrap(),
        "Autumn 1 Week 1: cat | Autumn 2 Week 1: hen"
    );
    let with_notes = book(&[("Notes", "Send these home"), ("Week 1", "cat")]);
    assert_eq!(
        told(with_notes, &Hints::default()).unwrap(),
        "Week 1: cat | not Notes"
    );
}

#[test]
fn clues_titles_and_other_languages_are_read() {
    for (text, found) in [
        (
            "Week 1\ncat - The cat sat.\nA pet|dog\nhen\tIt lays eggs",
            "Week 1: cat(The cat sat.) dog(A pet) hen(It lays eggs)",
        ),
        (
            "Week,Word,Sentence\n1,cat,\"Well, the cat sat.\"",
            "Week 1: cat(Well, the cat sat.)",
        ),
        (
            "Week 1\nRed\tSentence\tBlue\tSentence\ncat\tA cat sat.\tship\tA ship sank.",
            "Week 1: Red=cat(A cat sat.), Blue=ship(A ship sank.)",
        ),
        (
            "Week 1: cat, dog\nWeek 2: hen, pig",
            "Week 1: cat dog | Week 2: hen pig",
        ),
        (
            "Week 1,cat,dog\nWeek 2,hen,pig,",
            "Week 1: cat dog | Week 2: hen pig",
        ),
        ("Week 1\tcat\tdog\then", "Week 1: cat dog hen"),
        (
            "Week\tWord 1\tWord 2\n1\tcat\tdog\then",
            "Week 1: cat dog hen",
        ),
        (
            "Class 3 spellings\nWeek one: -ible, -able\nWords that end in a suffix\nedible",
            "Week one: -ible, -able: edible | not Class 3 spellings | not Words that end in a suffix",
        ),
        (
            "Week 1\ncat\nWeek 2\ndog\nWeek 1\nhen",
            "Week 1: cat | Week 2: dog | Week 1: hen",
        ),
        (
            "Week beginning 7 Sep\ncat\nw/c 14 Sep\ndog",
            "Week beginning 7 Sep: cat | w/c 14 Sep: dog",
        ),
        (
            "Week 1\nOwls\ncat\nFoxes\nship\nWeek 2\nOwls\nhen\nFoxes\nchin",
            "Week 1: Owls=cat, Foxes=ship | Week 2: Owls=hen, Foxes=chin",
        ),
        (
            "Week 1\nOwls\tFoxes\ncat\tship\nWeek 2\nOwls\tFoxes\nhen\tchin",
            "Week 1: Owls=cat, Foxes=ship | Week 2: Owls=hen, Foxes=chin",
        ),
        (
            "1. Woche\nHund\nKatze\n2. Woche\nMaus",
            "1. Woche: Hund Katze | 2. Woche: Maus",
        ),
        (
            "Semaine;Groupe;Mot;Phrase\n1;A;chat;Le chat dort.",
            "Semaine 1: A=chat(Le chat dort.)",
        ),
        (
            "الأسبوع ١\nكتاب\nالأسبوع ٢\nقلم",
            "الأسبوع ١: كتاب | الأسبوع ٢: قلم",
        ),
        ("English\tFrench\ncat\tchat", ": cat(chat)"),
    ] {
        assert_eq!(pasted(text), found, "{text:?}");
    }
}

#[test]
fn what_a_plan_says_beside_its_words_is_left_out_and_no_word_is() {
    for (text, found) in [
        (
            "Week beginning,Focus,Word 1,Word 2\n11/01/2027,re,redo,refill\n18/01/2027,HALF TERM\n25/01/2027,kn,knee,knot\n01/02/2027,wr,wrap",
            "Week beginning 11/01/2027: redo refill | Week beginning 25/01/2027: knee knot | Week beginning 01/02/2027: wrap",
        ),
        (
            "Week,Word 1,Word 2,Challenge word\n1,sadly,badly,happily",
            "Week 1: sadly badly happily",
        ),
        (
            "Week\tRed\tBlue\n1\t\"cat\nhen\"\tship",
            "Week 1: Red=cat hen, Blue=ship",
        ),
        (
            "Week 1\nRule: adding -ly\nRed: sadly, badly\nEveryone: said, were",
            "Week 1: said were, Red=sadly badly | not Rule: adding -ly",
        ),
        (
            "\tWeek 1\tWeek 2\nRule\tmagic e\tsilent k\nRed\tcake\tknee",
            "Week 1: Red=cake | Week 2: Red=knee | not Rule magic e silent k",
        ),
        (
            "Week 1\tWeek 2\nPrefix dis\tSilent k\ndislike\tknee",
            "Week 1: dislike | Week 2: knee | not Prefix dis Silent k",
        ),
        (
            "Week 1\n1. ship\t3. chin\n2. shop\t4. chip",
            "Week 1: ship chin shop chip",
        ),
        ("Week 1\nrain, train and paint", "Week 1: rain train paint"),
        (
            "الأسبوع الأول\nكتاب\nالأسبوع الثاني\nقلم",
            "الأسبوع الأول: كتاب | الأسبوع الثاني: قلم",
        ),
        (
            "Spellings for 8th January\ncat\nSpellings for 15th January\ndog",
            "Spellings for 8th January: cat | Spellings for 15th January: dog",
        ),
        (
            "Week 1\ntest\nhalf\nTest on Friday\nHALF TERM\nWeek 2\ndog",
            "Week 1: test half | Week 2: dog | not Test on Friday | not HALF TERM",
        ),
    ] {
        assert_eq!(pasted(text), found, "{text:?}");
    }
}

#[test]
fn words_that_could_be_headings_stay_words() {
    for (text, found) in [
        (
            "Week 1\nred\nweek\ngroup\nsummer\nMonday\nanswer\nWeek 2\nMonday\nblue",
            "Week 1: red week group summer Monday answer | Week 2: Monday blue",
        ),
        ("Week 1\nRed\nBlue\nGreen", "Week 1: Red Blue Green"),
        ("Week 1: Red, Blue, Green", "Week 1: Red Blue Green"),
        (
            "Week 1\ngroup\tWe work in a group.\nweek\tseven days",
            "Week 1: group(We work in a group.) week(seven days)",
        ),
        (
            "Week 1\nholiday - We go in week 3.\nlist - List two things.",
            "Week 1: holiday(We go in week 3.) list(List two things.)",
        ),
        (
            "Week 1\nMonday\tTuesday\tFriday\nApril\tMay\tJune",
            "Week 1: Monday Tuesday Friday April May June",
        ),
        ("cat\nice cream\ncat", ": cat ice cream"),
    ] {
        assert_eq!(pasted(text), found, "{text:?}");
    }
}

#[test]
fn too_much_or_nothing_is_refused_with_its_cause() {
    let many = |count, line: fn(usize) -> String| String::from_iter((0..count).map(line));
    for (text, cause) in [
        ("Week 1\n\n12".into(), ReadError::NoWords),
        (
            many(61, |at| format!("Week {at}\ncat\n")),
            ReadError::TooManyWeeks,
        ),
        (
            many(9, |at| format!("Group {at}\ncat\n")),
            ReadError::TooManyGroups,
        ),
        (
            many(20_001, |at| format!("cat{at}\n")),
            ReadError::TooManyWords,
        ),
    ] {
        assert_eq!(told(Contents::Text(text), &Hints::default()), Err(cause));
    }
}

proptest::proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn no_text_makes_it_panic(text in "(Week|w/c|Red|Group|Term|Word|é|١|1|\\. |:|,| - |\t|\n| |cat|\\*|#){0,30}") {
        if let Ok(found) = read(Contents::Text(text), &Hints::default()) {
            proptest::prop_assert!(found.weeks.iter().all(|week| !week.lists.is_empty()));
        }
    }
}
