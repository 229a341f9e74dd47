//! Entries as teachers write them, and the marks that teachers would give.

use proptest::prelude::*;

use super::*;

/// Spelling with these `accents`, in which capitals do not count.
fn spelling(accents: &str) -> Spelling {
    Spelling {
        accents: accents.parse().unwrap(),
        needs_capitals: false,
        speech: None,
        accepted: Vec::new(),
    }
}

/// Checks each row of `table`: an entry, its right spellings and wrong ones, with `=>` between the
/// three and `|` between spellings.
#[track_caller]
fn check(spelling: &Spelling, table: &str) {
    let mut faults = Vec::new();
    for row in table.trim().lines() {
        let cells = Vec::from_iter(row.split("=>").map(str::trim));
        for (attempts, expected) in [(cells[0], true), (cells[1], true), (cells[2], false)] {
            for typed in attempts.split('|').filter(|typed| !typed.is_empty()) {
                if is_right(typed, cells[0], spelling) != expected {
                    faults.push(format!(
                        "{typed} is not {expected} for {:?}",
                        answers(cells[0])
                    ));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn spacing_stops_and_the_kind_of_a_sign_do_not_count_but_a_missing_sign_does() {
    check(
        &spelling("strict"),
        "
        friend => FRIEND| Friend. |friend ?|friend! => freind|frend|friends|fri end|fri.end|.friend
        don't => don’t|DON`T|don´t|donʼt|don ' t => dont|do'nt|don t|don-t
        well–known => well-known|well - known|well‑known => well known|wellknown
        ice cream => ice   cream|ice\u{a0}cream => icecream|ice-cream
        Route 66 => route ６６ => route|route66|route 67
        ½ cup => 1/2 cup => 1 cup|2 cup|12 cup|cup
        1½ hours => 1 1/2 hours => 11/2 hours|1 hours
        3/4 time => ¾ time => 3 time|4 time
        ne … pas => ne ... pas|ne pas|ne...pas|ne…pas => nepas|ne|pas
        ne...jamais => ne jamais|ne … jamais => nejamais
        … years old => years old|...years old => years
        ～円 => 円 => 丹
        因为……所以…… => 因为所以|因为 所以 => 因为
        « oui » => \"oui\"|“oui”|'oui'|«oui» => oui
        „Hallo!“ => \"Hallo\" => Hallo
        ¿Cómo estás? => cómo estás|¿cómo estás => como estas|cómo
        Hola, ¿qué tal? => Hola, qué tal?|hola,qué tal => Hola|qué tal
        to tell sb. sth. => to tell sb sth|to tell sb.sth => to tell|to tell sbsth
        Mr Smith => Mr. Smith => MrSmith
        e.g. => eg|e.g|e. g. => e
        3.5 km => 3.5 km. => 35 km|3 5 km
        Τι κάνεις; => τι κάνεις|Τι κάνεις? => τι",
    );
}

#[test]
fn letters_that_are_one_key_in_hangman_are_different_spellings() {
    check(
        &spelling("strict"),
        "
        été => ÉTÉ|e\u{301}te\u{301} => ete|étè|ETE
        على => عَلَى => علي
        علي => علی => على
        کتاب => كتاب|كتـاب => كتب
        كَتَبَ => كتب|كَتب => كُتُب
        أحمد => أَحْمَد => احمد|إحمد
        שָׁלוֹם => שלום => שלומ
        kır => KIR|Kır => kir|KİR
        kir => KIR|KİR => kır
        İzmir => izmir|İZMİR => Izmir|ızmir
        οδός => ΟΔΟΣ|ΟΔΌΣ|Οδός => οδόσ|οδος|Οδος
        コーヒー => ｺｰﾋｰ => こーひー|コヒ|コ-ヒ-
        ねこ => ねこ。 => ネコ|ねご
        ёж => ЁЖ => еж
        молоко́ => молоко => мо́локо́й
        ќе => ЌЕ => ке
        sœur => soeur|SOEUR|SŒUR => sour|seur|sœr
        soeur => sœur => sæur
        ĳs => ijs|IJs => is
        Straße => STRASSE|STRAẞE|STRAßE => Strasse|Strase
        STRASSE => Straße|strasse => strase
        dass => DASS => daß
        lære => LÆRE => laere|lare
        școală => şcoală => scoala",
    );
}

#[test]
fn loose_accents_forgive_only_accents() {
    check(
        &spelling("loose"),
        "
        été => ete|ètè => et
        Straße => strasse => strase
        kır => kir => kar
        οδός => οδος => οδοσ
        أحمد => احمد => حمد
        ねこ => => ネコ|ねご
        мой => => мои",
    );
    check(&spelling("ñ"), "piñón => piñon|PIÑON => pinón");
}

#[test]
fn capitals_count_if_they_are_needed_but_never_extra_ones_or_a_word_of_them() {
    let spelling = Spelling {
        needs_capitals: true,
        ..spelling("strict")
    };
    check(
        &spelling,
        "
        Wednesday => WEDNESDAY|WednesDay => wednesday
        das Essen => Das Essen => das essen|Das essen
        cat => Cat|CAT => kat
        a TV => a tv|A Tv => a t v
        DVD-Player => dvd-Player => DVD-player
        T-shirt => T-Shirt => t-shirt
        ICE CREAM => ice cream => icecream
        I => => i
        I'm => I'M => i'm
        May I => => May i|may I
        Œuf => Oeuf => oeuf
        İzmir => => izmir
        Москва => МОСКВА => москва
        der/die Lehrer/in => die Lehrerin => die lehrerin",
    );
}

#[test]
fn a_note_need_not_be_typed_and_is_no_answer() {
    check(
        &spelling("strict"),
        "
        friend • => friend => •
        ★ because* => because => becaus
        maison [f] => maison => f|[f]
        maison[f] => maison => maisonf
        Haus {n} => Haus => n
        casa <f> => casa => f
        chien (m) => chien => m
        maison f. => maison => f
        livre, nm => livre => nm
        der Hund, -e => der Hund => e|-e|der|der Hunde
        das Haus, ¨-er => das Haus => er
        der Lehrer, - => der Lehrer => der
        die Frau (-en) => die Frau => en
        die Frau, en => die Frau => en
        das Kind; -er => das Kind => er|-er
        bonus, -a, -um => bonus => a|um
        friend /frend/ => friend => frend|/frend/
        ice cream /aɪs kriːm/ (n) => ice cream => aɪs kriːm
        猫【ねこ】 => 猫 => ねこ
        poder (o>ue) => poder => ue
        run v. => run => v
        record n., v. => record => n
        vacances f pl => vacances => pl
        die Eltern Pl. => die Eltern => Pl
        warten auf + Akk. => warten auf => warten
        der Apfel, Ä- => der Apfel => Ä
        Hund, der => Hund|der Hund => der
        auf/stehen => aufstehen => auf|stehen
        an·rufen => anrufen => an
        -ing => => in
        give (in) => give|give in => givin|in
        laver (se) => laver => lavese|se",
    );
}

#[test]
fn each_choice_is_right_but_never_a_part_of_one() {
    check(
        &spelling("strict"),
        "
        big; large => big|large|large, big|big/large => big large|big, larg|big, big
        to go; to walk (slowly) => to go|to walk|to walk slowly => to|slowly
        I came in from the rain; I sat down. => => I sat down
        sofa, couch => sofa,couch => sofa|couch
        hello/hi => hello|hi => hellohi
        television/TV => television|TV => t
        shop/department store => shop|department store => store|department
        big/large house => big house|large house => house
        shop / department store => shop|department store => shop store
        heureux/heureuse => heureux|heureuse|heureux / heureuse => heureus|heureux heureuse
        le/la professeur => le professeur|la professeur => le|la|professeur|le/la|le la professeur
        le / la professeur => le professeur|la professeur => le|la
        der/die/das Kleine => der Kleine|das Kleine => der|die
        de/het huis => het huis => de
        le chat/la chatte => le chat|la chatte => le|la|chat|le chatte|la chat|le chat chatte
        le chat/la petite chatte => le chat|la petite chatte => le
        l'ami/la copine => l’ami|la copine => la|l'|l'ami copine
        le collège/l'école => le collège|l'école => le l'école
        le/l'ami => l'ami => le
        to look at/for => to look at|to look for => for|to look
        to turn on/to start => to turn on|to start => to turn on start
        he/she is => he is|she is => he
        I like/love cats => I like cats|I love cats => cats
        by/next to => by|next to => next
        die/pass away => die|pass away => away
        a/an => a|an => aan
        an/a => an|a => ana
        under/in => under|in => underin
        bonjour/good day => bonjour|good day => good
        a dog/a cat => a dog|a cat => a doga cat
        o aluno/a aluna => o aluno|a aluna => o aluna aluna
        le cheval/le poney => le cheval|le poney => le chevalle poney
        ο φίλος / η φίλη => ο φίλος|η φίλη => η
        du/de la/des => du|de la|des => la
        j'ai un frère/une sœur => j'ai un frère|j'ai une soeur => j'ai
        -de/-da => -de|-da => -deda
        km/h => km / h => km|h
        mg/kg => => mg|kg
        s/he => => s
        quick(ly) => quick|quickly => ly|quickl
        colo(u)r => color|colour => u
        (to) run => run|to run => to|torun
        (s')asseoir => asseoir|s'asseoir => s
        (le/la) prof => prof|le prof|la prof => le|la
        le chat (m)/la chatte (f) => le chat|la chatte => f",
    );
}

#[test]
fn an_ending_gives_a_whole_form_that_agrees_with_its_article() {
    check(
        &spelling("strict"),
        "
        acteur/trice => acteur|actrice => trice|acteurtrice
        directeur/rice => directrice => rice
        heureux/-euse => heureux|heureuse => euse|-euse
        heureux(-euse) => heureux|heureuse => euse|heureux-euse
        heureux, -euse => heureux|heureuse => euse
        chanteur/se => chanteuse => se
        sportif/ive => sportive => ive
        premier(ère) => première => premierère
        italien/ne => italienne => ne
        blanc(he) => blanche => he
        petit (e) => petit|petite => e
        étudiant·e => étudiant|étudiante => e
        ami(e)(s) => ami|amie|amis|amies => e
        un(e) ami(e) => un ami|une amie => un amie|une ami
        un/une acteur/actrice => un acteur|une actrice => un actrice|actrice
        le(s) chat(s) => le chat|les chats => les chat
        el/la alumno/a => el alumno|la alumna => la alumno|el alumna|a|el
        el alumno/a => el alumno|la alumna => el alumna
        alumno(a) => alumna => alumnoa
        profesor/a => profesora => a
        inglés/a => inglesa => inglésa
        ¿Estás cansado/a? => estás cansada|estás cansado => a
        o/a aluno/a => o aluno|a aluna => a aluno
        attore/trice => attrice => trice
        der/die Lehrer/in => der Lehrer|die Lehrerin => die Lehrer|der Lehrerin|in
        Kollege/-in => Kollegin => in
        Schüler*innen => Schüler|Schülerinnen => innen
        einen/eine Freund(in) => einen Freund|eine Freundin => einen|eine
        ACTEUR/TRICE => actrice => trice
        красивый/ая => красивая => ая
        καλός/ή/ό => καλή|καλό => ή
        معلم/ة => معلمة => ة
        un/a alumno/a nuevo/a => un alumno nuevo|una alumna nueva => una alumno nuevo
        alto/a/os/as => alto|alta|altos|altas => os|as
        simpatico/a/i/che => simpatici|simpatiche => i
        καλός, -ή, -ό => καλός|καλή|καλό => ό
        dobry/a/e => dobra|dobre => dobrye
        dottore/ssa => dottoressa => ssa
        grec(que) => grecque => greque
        organise/ize => organize => ize
        baby/ies => baby|babies => ies
        cheval/-aux => chevaux => aux
        believe/-ing => believing => ing",
    );
}

#[test]
fn the_spellings_of_an_entry_are_bounded() {
    let numbered = |count| Vec::from_iter((0..count).map(|n| format!("w{n}"))).join(";");
    assert_eq!(answers(&numbered(10)).len(), 11);
    assert!(answers(&numbered(100)).concat().len() < 4096);
    assert_eq!(answers(&numbered(200)), [numbered(200)]);
}

#[test]
fn a_voice_says_one_plain_form() {
    for (entry, said) in [
        ("colour/color", "colour"),
        ("chien (m)", "chien"),
        ("el/la alumno/a", "el alumno"),
        ("der Hund, -e", "der Hund"),
        ("big; large", "big"),
        ("friend /frend/ •", "friend"),
        ("(hello)", "(hello)"),
    ] {
        assert_eq!(spoken(entry), said);
    }
}

#[test]
fn only_commas_that_may_be_between_synonyms_are_asked_about() {
    for (entry, synonyms) in [
        ("sofa, couch", Some("sofa; couch")),
        ("go, went, gone", Some("go; went; gone")),
        ("heureux, -euse, content", Some("heureux, -euse; content")),
        ("run (fast, far), jog", Some("run (fast, far); jog")),
        ("der Hund, -e", None),
        ("Hola, ¿qué tal?", None),
        ("When in Rome, do as the Romans do.", None),
        ("cool, calm and collected", None),
        ("1,000 years", None),
    ] {
        assert_eq!(as_synonyms(entry).as_deref(), synonyms);
    }
}

#[test]
fn a_clue_loses_its_word_and_its_inflections_and_nothing_else() {
    let table = "
        friend => My friends are kind. => My ___s are kind.
        believe => She believed him. => She ___ed him.
        to borrow => May I borrow a pen? => May I ___ a pen?
        carry => He carries it, and I carried it. => He ___ies it, and I ___ied it.
        run => Running is for runners. => ___ing is for ___ers.
        knife => Two knives => Two ___ves
        friends => He is my friend. => He is my ___.
        friend => An unfriendly dog => An un___ly dog
        colour/color => What color is it? => What ___ is it?
        ice cream => Ice creams melt. => ___ ___s melt.
        don't => I don’t know. => I ___ know.
        a => Ann has a cat and an apple. => Ann has ___ cat and an apple.
        the => They met there, by the sea. => They met there, by ___ sea.
        go => She is going, for good. => She is ___ing, for good.
        car => Take care of the scar. => Take care of the scar.
        plant => The planet is a plan. => The planet is a plan.
        bank (river) => The side of a river => The side of a river
        à => Il a un chat à Paris. => Il a un chat ___ Paris.
        le chien (m) => Les chiens aboient. => Les ___s aboient.
        manger => Nous mangeons. => Nous ___eons.
        la sœur => Ma soeur chante. => Ma ___ chante.
        das Haus => Die Häuser sind alt. => Die ___er sind alt.
        spielen => Wir haben gespielt. => Wir haben ge___t.
        comer => Yo como pan. => Yo ___o pan.
        son => I have two sons. => I have two ___s.
        le thé => The drink made from leaves => The drink made from leaves
        levantarse => Me levanto pronto. => Me ___o pronto.
        la luz => Apaga las luces. => Apaga las ___ces.
        la tomate => the tomato => the tomato
        книга => Я читаю книгу. => Я читаю ___у.
        كتاب => قرأت الكتاب => قرأت ال___
        食べる => パンを食べます。 => パンを___ます。";
    for row in table.trim().lines() {
        let cells = Vec::from_iter(row.split("=>").map(str::trim));
        assert_eq!(BlankedClue::new(cells[1], cells[0]).text, cells[2], "{row}");
    }
}

#[test]
fn what_may_spoil_a_mark_is_a_doubt() {
    let entries = [
        ("owl", "It hoots", None),
        ("seven", "7", None),
        ("there", "", Some(Caveat::NoClue)),
        ("la table", "the table", Some(Caveat::ClueIsWord)),
        ("rain", "It fell on the train.", Some(Caveat::TellingClue)),
        ("kitap", "Bu kitabı okudum.", Some(Caveat::TellingClue)),
        ("boxes", "box", Some(Caveat::TellingClue)),
        ("big", "groß", Some(Caveat::SharedClue)),
        ("large", "Groß", Some(Caveat::SharedClue)),
        ("sofa, couch", "canapé", Some(Caveat::Commas)),
    ];
    let clues = Clues::of(entries.map(|(answer, clue, _)| (answer, clue)));
    for (answer, clue, caveat) in entries {
        assert_eq!(
            clues.caveats(answer, clue),
            Vec::from_iter(caveat),
            "{answer}"
        );
    }
}

#[test]
fn the_first_difference_is_a_place_in_what_was_typed() {
    let spelling = Spelling {
        needs_capitals: true,
        ..spelling("strict")
    };
    for (typed, answer, position) in [
        ("freind", "friend", 3),
        ("frien", "friend", 6),
        ("soeurs", "sœur", 6),
        ("das essen", "das Essen", 5),
    ] {
        assert_eq!(
            first_difference(typed, answer, &spelling),
            position,
            "{typed}"
        );
    }
}

/// Letters of several scripts, no two of which are equivalent.
const LETTERS: &str = "abceiınorsuéèñßæασςάеёийيىةהמםこコ猫";

/// Entries with every kind of notation, in any order.
fn any_entry() -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        3 => prop::sample::select(Vec::from_iter(LETTERS.chars().map(String::from))),
        2 => "le|la |acteur|trice|Lehrer|in|œ|İ|TV|½|-e|sb\\.",
        3 => "[ /();,.…«»\\[\\]{}*'¿?1-]",
    ];
    let entry = prop::collection::vec(piece, 1..12).prop_map(|pieces| pieces.concat());
    entry.prop_filter_map("no letters", |entry| crate::words::playable(&entry).ok())
}

proptest! {
    #![proptest_config(crate::seeded(1000))]

    #[test]
    fn an_entry_and_each_of_its_answers_is_right(entry in any_entry(), needs_capitals: bool) {
        let all = answers(&entry);
        prop_assert_eq!(&all[0], &entry);
        prop_assert!(all.contains(&spoken(&entry)));
        for accents in ["strict", "loose", "ñ"] {
            let spelling = Spelling { needs_capitals, ..spelling(accents) };
            prop_assert!(all.iter().all(|answer| is_right(answer, &entry, &spelling)));
        }
    }

    #[test]
    fn any_other_letter_makes_an_answer_wrong(
        entry in any_entry(),
        (answer, place, other) in any::<(prop::sample::Index, prop::sample::Index, prop::sample::Index)>(),
    ) {
        let (all, letters) = (answers(&entry), Vec::from_iter(LETTERS.chars()));
        let mut typed = Vec::from_iter(answer.get(&all).chars());
        let places = Vec::from_iter((0..typed.len()).filter(|&at| letters.contains(&typed[at])));
        prop_assume!(!places.is_empty());
        typed[*place.get(&places)] = *other.get(&letters);
        // The change may give another of the entry's answers, as in `le/la`, or a list of them.
        let letters_of = |text: &str| text.replace('œ', "oe").replace('İ', "i").to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
        let typed = String::from_iter(typed);
        let is_answer = |text: &str| all.iter().any(|form| letters_of(form) == letters_of(text));
        let is_another = is_answer(&typed) || typed.split([',', ';', '/']).all(is_answer);
        prop_assert!(is_another || !is_right(&typed, &entry, &spelling("strict")), "{typed}");
    }

    #[test]
    fn a_clue_never_shows_a_form_of_its_entry(entry in "[a-zé]{2,8}([ /][a-z]{2,6})?", ending in "s|ing|") {
        let word = spoken(&entry);
        let ending = if word.chars().count() > 3 && !word.contains(' ') { ending } else { String::new() };
        let blanked = BlankedClue::new(&format!("1 {word}{ending} 2"), &entry).text;
        prop_assert_eq!(blanked, format!("1 ___{ending} 2"));
    }
}
