//! The articles, pronouns and prepositions that stand beside the word of an entry, in the languages
//! that schools teach most.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::is_listed;

/// Words that can take each other's place, in lower case and without apostrophes or stops.
pub struct Class(&'static str);

pub const DETERMINERS: Class = Class(
    "a an the this that these those my your his her its our their \
     le la les l un une des du ce cet cette ces mon ma mes ton ta tes son sa ses quel quelle au aux \
     el los las una unos unas este esta ese esa mi tu su al del o os as um uma meu minha \
     il lo i gli uno mio mia degli della delle dello \
     der die das den dem ein eine einen einem einer eines kein keine mein meine dein deine \
     de het een en ett et ο η το οι τα ένας μία μια ένα мой моя этот эта ten ta bu şu y yr",
);
const PRONOUNS: Class = Class(
    "i you he she it we they me him her us them sb sth somebody something someone oneself \
     je j tu il elle on nous vous ils elles se s qn qc qch qqn qqch \
     yo tú él ella usted nosotros nosotras ellos ellas eu ele ela io lui lei \
     ich du er sie es wir ihr sich jdn jdm etw ik hij zij han hon я ты он она оно мы вы они ona ono",
);
const PREPOSITIONS: Class = Class(
    "to at for in on of off up down by with from into out over about \
     à de d en dans sur sous pour par avec a con por para sin di da per su em com \
     zu mit von auf an aus bei nach für um über в на с к о из",
);
const AUXILIARIES: Class = Class("am is are was were has have est sont ist sind es está");
const TITLES: Class = Class("mr mrs ms miss mme herr frau señor señora");
const CLASSES: [&Class; 5] = [
    &DETERMINERS,
    &PRONOUNS,
    &PREPOSITIONS,
    &AUXILIARIES,
    &TITLES,
];

impl Class {
    /// Whether `word` is one of these.
    pub fn include(&self, word: &str) -> bool {
        is_listed(self.0, word)
    }
}

/// Whether `word` is a small word of any class.
pub fn includes(word: &str) -> bool {
    static ALL: LazyLock<HashSet<&str>> = LazyLock::new(|| {
        CLASSES
            .iter()
            .flat_map(|class| class.0.split(' '))
            .collect()
    });
    ALL.contains(word)
}

/// Whether one of the two could take the other's place.
pub fn are_of_one_class(word: &str, other: &str) -> bool {
    let has_both = |class: &&Class| class.include(word) && class.include(other);
    includes(word) && includes(other) && CLASSES.iter().any(has_both)
}
