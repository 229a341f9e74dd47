//! One round of a room, and how it is scored.

use std::time::{Duration, Instant};

use super::member::{Member, MemberId};
use super::{Name, Progress, Results, Standing, Start};

/// A round ends after this long, whoever is still guessing.
const TIME_LIMIT: Duration = Duration::from_secs(180);

/// A round in progress.
pub struct Race {
    pub start: Start,
    pub deadline: Instant,
    /// In the order that they solved it. A solver who leaves keeps their place.
    solvers: Vec<Solver>,
}

/// A member as they were when they solved the puzzle.
struct Solver {
    id: MemberId,
    name: Name,
    misses: u32,
    score: u64,
}

impl Race {
    /// A round that starts `now`.
    pub fn new(start: Start, now: Instant) -> Self {
        Self {
            start,
            deadline: now + TIME_LIMIT,
            solvers: Vec::new(),
        }
    }

    /// Records that `member` has solved it, and returns how many have.
    pub fn add_solver(&mut self, member: &Member, misses: u32) -> usize {
        let Member { id, score, .. } = *member;
        self.solvers.push(Solver {
            id,
            name: member.name.clone(),
            misses,
            score,
        });
        self.solvers.len()
    }

    /// Takes a member out of the ranking.
    pub fn disqualify(&mut self, id: MemberId) {
        self.solvers.retain(|solver| solver.id != id);
    }

    /// Ranks the solvers and adds to their scores: a point, and one more for each racer beaten.
    pub fn score(mut self, members: &mut [Member]) -> Results {
        // The sort is stable, so among equals the earlier solver stays ahead.
        self.solvers.sort_by_key(|solver| solver.misses);
        let mut standings = Vec::new();
        for (
            place,
            Solver {
                id,
                mut name,
                misses,
                score,
            },
        ) in self.solvers.into_iter().enumerate()
        {
            let points = self.start.racers.saturating_sub(place) as u64;
            if let Some(member) = members.iter_mut().find(|member| member.id == id) {
                member.score += points;
                name = member.name.clone();
            }
            let rank = Some(place + 1);
            standings.push(Standing {
                name,
                rank,
                misses,
                points,
                score: score + points,
            });
        }
        for member in &*members {
            if let Progress::Guessing { misses, .. } | Progress::Out { misses } = member.progress {
                let (name, score) = (member.name.clone(), member.score);
                standings.push(Standing {
                    name,
                    rank: None,
                    misses,
                    points: 0,
                    score,
                });
            }
        }
        Results {
            round: self.start.round,
            answer: self.start.puzzle.text().into(),
            is_out_of_time: members.iter().any(Member::is_guessing),
            standings,
        }
    }
}
