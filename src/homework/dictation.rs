//! How a pupil hears their word: in the teacher's recording, or in their device's voice.

use super::Homework;
use crate::drill::Drill;
use crate::game::{BlankedClue, Dictation};
use crate::school::Item;
use crate::school::plan::Entry;

impl Homework {
    /// The entry of the word that is in play in `drill`, if there is a recording of it to be heard.
    pub(super) fn recorded_entry(&self, drill: &Drill) -> Option<Entry> {
        let item = self.item_to_hear(drill)?;
        let is_recorded = self.recorded.contains(&item.id);
        is_recorded.then(|| (item.answer.clone(), item.clue.clone()))
    }

    /// What a device is to say for the word that is in play in `drill`. A test gives it no text of a word that has
    /// been recorded, not even in another's sentence.
    pub(super) fn dictation(&self, drill: &Drill) -> Option<Dictation> {
        drill.board()?.speech()?;
        let item = self.item_to_hear(drill)?;
        let is_secret =
            |item: &&Item| self.assignment.is_test() && self.recorded.contains(&item.id);
        if is_secret(&item) {
            return None;
        }
        let mut dictation = Dictation::new(&item.answer, &item.clue);
        let mut secrets = self.assignment.items.iter().filter(is_secret);
        dictation.sentence.take_if(|sentence| {
            secrets.any(|item| BlankedClue::new(sentence, &item.answer).text != *sentence)
        });
        Some(dictation)
    }

    /// The item that is being spelt in `drill`, unless the teacher reads the words out.
    fn item_to_hear(&self, drill: &Drill) -> Option<&Item> {
        let (id, board) = drill.word.as_ref()?;
        self.assignment
            .item(*id)
            .filter(|_| board.is_dictated() && !self.assignment.is_read_out)
    }
}
