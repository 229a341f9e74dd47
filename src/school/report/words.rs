//! A report's words, and each player's first attempt at them.

use std::collections::HashMap;

use super::lines::SpellingLine;
use super::{Report, Subject, WordLine};
use crate::game;
use crate::school::{Attempt, Item, ItemId, WordTotals, Work};

/// A report has a line for this many words at most, the latest. Players' counts still cover them
/// all.
const MAX_WORDS: usize = 2000;

/// What the items that share a line have in common.
#[derive(PartialEq, Eq, Hash)]
enum Word<'a> {
    Homework(ItemId),
    /// A word has a line for each lesson in which it was spelt, so each lesson's first attempt counts.
    Spelt {
        lesson: u32,
        answer: &'a str,
        clue: &'a str,
    },
    Guessed(&'a str),
}

/// One player's tries at one marked word.
struct Tries<'a> {
    first: &'a Attempt,
    is_learned: bool,
    is_solved: bool,
}

/// The lines in the order of their first items, and the tries by line and then by player's row.
#[derive(Default)]
struct Tally<'a> {
    lines: Vec<WordLine>,
    line_of_word: HashMap<Word<'a>, usize>,
    tries: HashMap<(usize, usize), Tries<'a>>,
}

impl<'a> Tally<'a> {
    /// Counts an `item` of `work`, and returns the index of its line.
    fn add_item(&mut self, item: &'a Item, work: &Work, is_homework: bool) -> usize {
        let word = if is_homework {
            Word::Homework(item.id)
        } else if item.is_spelt {
            Word::Spelt {
                lesson: work.number,
                answer: &item.answer,
                clue: &item.clue,
            }
        } else {
            Word::Guessed(&item.answer)
        };
        let index = *self.line_of_word.entry(word).or_insert(self.lines.len());
        if index == self.lines.len() {
            self.lines.push(WordLine {
                puzzle: item.answer.clone(),
                totals: WordTotals::default(),
                order: index,
                group: item.group,
                is_marked: is_homework || item.is_spelt,
                clue: Some(item.clue.clone()).filter(|clue| !clue.is_empty()),
                lesson: item.is_spelt.then_some(work.number),
                number: is_homework.then_some(item.number),
                accepted: item.accepted.clone(),
            });
        }
        self.lines[index].totals.add(item.carried);
        index
    }

    /// Counts an `attempt` at the word on `line`, by the player in `row`.
    fn add_attempt(&mut self, attempt: &'a Attempt, line: usize, row: usize) {
        if !self.lines[line].is_marked {
            return self.lines[line].totals.add(attempt.word_totals());
        }
        let tries = self.tries.entry((line, row)).or_insert(Tries {
            first: attempt,
            is_learned: false,
            is_solved: false,
        });
        if (attempt.item, attempt.deal) < (tries.first.item, tries.first.deal) {
            tries.first = attempt;
        }
        tries.is_learned |= attempt.is_right;
        tries.is_solved |= attempt.is_solved;
    }
}

impl Report {
    /// Gives the report the words of `work`, the hardest first, and the players their first attempts.
    pub(super) fn add_words(&mut self, work: &[Work]) {
        let is_homework = self.subject == Subject::Homework;
        let Tally {
            mut lines, tries, ..
        } = self.tally(work);
        for (&(line, _), tries) in &tries {
            lines[line].totals.add(WordTotals {
                solved: tries.is_solved.into(),
                ..tries.first.word_totals()
            });
        }
        let has_marks = is_homework || lines.iter().any(|line| line.is_marked);

        let mut column_of_line = vec![None; lines.len()];
        let played = lines.into_iter().enumerate();
        let mut shown: Vec<_> = played
            .filter(|(_, line)| is_homework || line.totals.played > 0)
            .collect();
        shown.drain(..shown.len().saturating_sub(MAX_WORDS));
        shown.sort_by(|(_, a), (_, b)| {
            let by_share = b.share_missed().total_cmp(&a.share_missed());
            by_share.then(b.average_misses().total_cmp(&a.average_misses()))
        });
        for (index, line) in shown {
            column_of_line[index] = Some(self.words.len());
            self.words.push(line);
        }
        if has_marks {
            self.add_first_attempts(&tries, &column_of_line);
        }
    }

    /// Sorts the attempts of `work` by word and by player.
    fn tally<'a>(&self, work: &'a [Work]) -> Tally<'a> {
        let mut tally = Tally::default();
        for work in work {
            let mut line_of_item = HashMap::new();
            for item in &work.items {
                let line = tally.add_item(item, work, self.subject == Subject::Homework);
                line_of_item.insert(item.id, line);
            }
            for attempt in &work.attempts {
                if let Some(&line) = line_of_item.get(&attempt.item)
                    && let Some(row) = self.row_of(attempt.pupil)
                {
                    tally.add_attempt(attempt, line, row);
                }
            }
        }
        tally
    }

    /// Gives each player their `tries`. In homework those make their totals too.
    fn add_first_attempts(
        &mut self,
        tries: &HashMap<(usize, usize), Tries>,
        column_of_line: &[Option<usize>],
    ) {
        for player in &mut self.players {
            player.spelling = Some(SpellingLine {
                attempts: vec![None; self.words.len()],
                shown: vec![false; self.words.len()],
                ..SpellingLine::default()
            });
        }
        for (
            &(line, row),
            Tries {
                first, is_learned, ..
            },
        ) in tries
        {
            let player = &mut self.players[row];
            let spelling = player.spelling.get_or_insert_default();
            spelling.first_try += u32::from(first.is_right);
            spelling.learned += u32::from(*is_learned);
            if let Some(column) = column_of_line[line] {
                spelling.attempts[column] =
                    Some(game::Attempt::marked(&first.typed, first.is_right));
                spelling.shown[column] = first.was_shown;
            }
            if self.subject == Subject::Homework {
                player.totals.played += 1;
                player.totals.solved = spelling.learned;
                player.totals.score = spelling.first_try.into();
            }
        }
    }
}
