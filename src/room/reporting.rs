//! What a room knows towards its host's report.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::members::Member;
use super::{MemberId, Room};
use crate::rules::RuleError;
use crate::school::{Heading, PlayerLine, Report, Subject, Work};

/// A report that still lacks any rounds that have left the room for the database.
pub struct ReportDraft {
    pub subject: Subject,
    /// Whether any rounds may have left.
    pub needs_database: bool,
    players: Vec<PlayerLine>,
    recent: Arc<Vec<Work>>,
    kicked: usize,
}

/// What the database has towards a report.
#[derive(Default)]
pub struct StoredLessons {
    /// The headings of all the lessons.
    pub headings: Vec<Heading>,
    /// The lessons that are its subject.
    pub lessons: Vec<Work>,
    /// The children on the roster and everyone who has played, with only who they are.
    pub players: Vec<PlayerLine>,
    pub erased: BTreeSet<MemberId>,
}

impl Room {
    /// Begins the host's report on `subject`. It has nothing of the round in progress.
    pub fn draft_report(&self, id: MemberId, subject: Subject) -> Result<ReportDraft, RuleError> {
        self.require_right_to_names(id)?;
        let is_player = |member: &&Member| {
            member.id != id || member.in_all.played > 0 || !self.settings.host_watches
        };
        let players = self.members.everyone().filter(is_player);
        Ok(ReportDraft {
            subject,
            needs_database: self.lessons.recent.is_outbox
                && (self.lessons.count() > 0 || self.roster_revision > 0),
            players: players.map(|member| self.player_line(member)).collect(),
            recent: Arc::clone(self.lessons.recent.lessons()),
            kicked: self.members.kicked.len(),
        })
    }

    /// The line of `member`, with only who they are.
    fn player_line(&self, member: &Member) -> PlayerLine {
        let is_hidden = self.settings.hides_names;
        let typed = member.player.name.clone().filter(|_| !member.is_renaming);
        let name = typed.or_else(|| (!is_hidden).then(|| member.shown.clone()));
        PlayerLine {
            number: member.id,
            alias: Some(member.shown.clone())
                .filter(|shown| is_hidden || name.as_ref() != Some(shown)),
            name,
            has_left: self.members.get(member.id).is_err(),
            ..PlayerLine::default()
        }
    }
}

impl ReportDraft {
    /// The report, given what is `stored`. That must have been read after the draft was made, so that no
    /// round is in neither.
    pub fn finish(self, stored: StoredLessons) -> Result<Report, RuleError> {
        let StoredLessons {
            mut headings,
            mut lessons,
            players,
            erased,
        } = stored;
        let mut players: BTreeMap<_, _> = players
            .into_iter()
            .map(|line| (line.number, line))
            .collect();
        for mut line in self
            .players
            .into_iter()
            .filter(|line| !erased.contains(&line.number))
        {
            // The roster has the last word on a child who is on it.
            if let Some(child) = players.remove(&line.number).filter(|line| !line.has_left) {
                line.name = child.name;
                line.has_left = false;
            }
            players.insert(line.number, line);
        }
        for recent in self.recent.iter() {
            let stored_rounds = count_rounds(recent, &mut headings);
            if [Subject::AllLessons, Subject::Lesson(recent.number)].contains(&self.subject) {
                add_rounds(recent, stored_rounds, &mut lessons);
            }
        }
        headings.retain(|heading| heading.rounds > 0);
        let report = Report {
            lessons: headings,
            kicked: self.kicked,
            ..Report::new(self.subject, players.into_values().collect(), &lessons)
        };
        if self.subject != Subject::AllLessons && report.lesson().is_none() {
            return Err(RuleError::UnknownLesson);
        }
        Ok(report)
    }
}

/// Adds the rounds of a `recent` lesson to the counts in `headings`. Returns how many they had of
/// it already.
fn count_rounds(recent: &Work, headings: &mut Vec<Heading>) -> u32 {
    let found = headings.binary_search_by_key(&recent.number, |heading| heading.number);
    let index = found.unwrap_or_else(|index| {
        let heading = Heading {
            number: recent.number,
            date: recent.date,
            title: recent.title.clone(),
            rounds: 0,
        };
        headings.insert(index, heading);
        index
    });
    let stored = headings[index].rounds;
    headings[index].rounds += recent
        .items
        .iter()
        .filter(|round| round.id > stored)
        .count() as u32;
    stored
}

/// Adds to `lessons` what a `recent` lesson has beyond its `stored_rounds`.
fn add_rounds(recent: &Work, stored_rounds: u32, lessons: &mut Vec<Work>) {
    match lessons.binary_search_by_key(&recent.number, |lesson| lesson.number) {
        Err(index) => lessons.insert(index, recent.clone()),
        Ok(index) => {
            let items = recent.items.iter().filter(|item| item.id > stored_rounds);
            let attempts = recent
                .attempts
                .iter()
                .filter(|attempt| attempt.item > stored_rounds);
            lessons[index].items.extend(items.cloned());
            lessons[index].attempts.extend(attempts.cloned());
        }
    }
}
