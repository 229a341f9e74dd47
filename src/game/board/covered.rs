//! A board for a spelling. It shows nothing until the player's one attempt. After a wrong one, it
//! becomes an ordinary board on which they find the word letter by letter: the *rescue*.

use std::sync::Arc;

use super::{Board, Extras};
use crate::game::{
    Attempt, BlankedClue, Dictation, GuessError, Speech, Spelling, Verdict, spelling,
};
use crate::words;

/// The rules of a spelling, and the attempt at it.
#[derive(Clone)]
pub struct Cover {
    pub spelling: Spelling,
    pub attempt: Option<Attempt>,
}

impl Board {
    /// Makes the board a spelling with these rules, or an ordinary board with `None`. Once it has
    /// had a try, only its speech changes.
    pub fn set_spelling(&mut self, spelling: Option<Spelling>) {
        if self.tries == 0 {
            self.cover = spelling.map(|spelling| {
                Box::new(Cover {
                    spelling,
                    attempt: None,
                })
            });
            self.blank_clue();
        } else if let Some((cover, spelling)) = self.cover.as_mut().zip(spelling) {
            cover.spelling.speech = spelling.speech;
        }
    }

    /// Blanks every form of the word in the clue. A spelling shows its clue in every game.
    fn blank_clue(&mut self) {
        let Some(clue) = self.puzzle.clue().filter(|_| self.cover.is_some()) else {
            return;
        };
        self.extras = Some(Arc::new(Extras {
            spellings: self.spellings().to_vec(),
            blanked_clue: Some(BlankedClue::new(clue, self.puzzle.text()).text),
        }));
    }

    /// Plays `line` as the one attempt. A line with no letter is not one.
    pub(super) fn spell(&mut self, line: &str) -> Result<Verdict, GuessError> {
        let cover = self
            .cover
            .as_mut()
            .filter(|_| line.contains(char::is_alphabetic));
        let cover = cover.ok_or(GuessError::NotAnAttempt)?;
        let attempt = Attempt::new(line, self.puzzle.text(), &cover.spelling);
        let is_right = cover.attempt.insert(attempt).is_right;
        self.count_try(false);
        if !is_right {
            // Remembered, so that sending it again is not another miss.
            self.last_wrong_answer = line.into();
            return Ok(Verdict::WrongSpelling);
        }
        self.reveal(|_, _| true);
        Ok(Verdict::RightSpelling)
    }

    /// Whether `line` is a right spelling, if the board is spelt.
    pub(super) fn is_spelt_by(&self, line: &str) -> Option<bool> {
        let cover = self.cover.as_ref()?;
        Some(spelling::is_right(
            line,
            self.puzzle.text(),
            &cover.spelling,
        ))
    }

    /// Whether it is spelt first.
    pub fn is_spelt(&self) -> bool {
        self.cover.is_some()
    }

    /// How it is spelt, if it is.
    pub fn spelling(&self) -> Option<&Spelling> {
        self.cover.as_ref().map(|cover| &cover.spelling)
    }

    /// Whether nothing may be known of the answer yet, not even its length.
    pub fn is_covered(&self) -> bool {
        self.is_spelt() && self.attempt().is_none() && self.answer().is_none()
    }

    /// The player's attempt, once they have made it.
    pub fn attempt(&self) -> Option<&Attempt> {
        self.cover.as_ref()?.attempt.as_ref()
    }

    /// Where a wrong attempt first goes wrong, from 1, once the player may know the answer.
    pub fn first_difference(&self) -> Option<usize> {
        let cover = self.cover.as_ref()?;
        let attempt = self.attempt().filter(|attempt| !attempt.is_right)?;
        Some(spelling::first_difference(
            &attempt.text,
            self.answer()?,
            &cover.spelling,
        ))
    }

    /// How many characters at the start of a wrong attempt are right, and how many more at its end.
    pub fn right_ends(&self) -> Option<[usize; 2]> {
        let attempt = self.attempt().filter(|attempt| !attempt.is_right)?;
        let [typed, answer] = [attempt.text.clone(), spelling::spoken(self.puzzle.text())]
            .map(|text| text.to_lowercase());
        let [typed, answer] = [&typed, &answer].map(|text| Vec::from_iter(words::glyphs(text)));
        let start = typed
            .iter()
            .zip(&answer)
            .take_while(|(a, b)| a == b)
            .count();
        let backwards = typed[start..]
            .iter()
            .rev()
            .zip(answer[start..].iter().rev());
        Some([start, backwards.take_while(|(a, b)| a == b).count()])
    }

    /// The language that its word is said in.
    pub fn speech(&self) -> Option<&Speech> {
        self.cover.as_ref()?.spelling.speech.as_ref()
    }

    /// Whether its word is to be given aloud: it is spelt, and is being played.
    pub fn is_dictated(&self) -> bool {
        self.is_spelt() && self.outcome.is_none()
    }

    /// What speech synthesis is to say for it, if speech is on.
    pub fn dictation(&self) -> Option<Dictation> {
        (self.is_dictated() && self.speech().is_some())
            .then(|| Dictation::new(self.puzzle.text(), self.puzzle.clue().unwrap_or_default()))
    }

    /// Whether it is covered, and gives a player who cannot hear its word nothing to go on.
    pub fn is_clueless(&self) -> bool {
        let own_clue = self.puzzle.clue().and(self.clue());
        self.is_covered()
            && self.outcome.is_none()
            && spelling::is_empty_clue(own_clue.unwrap_or_default())
    }

    /// The secret word, to be shown for a moment, if nothing else could give it.
    pub fn word_to_show(&self) -> Option<String> {
        self.is_clueless()
            .then(|| spelling::spoken(self.puzzle.text()))
    }
}
