//! Makes one pupil's attempts out of two rows'.

use crate::school::Attempt;

/// The attempts of a `guest` and of a `pupil` at one homework, each in the order of their deals, as one
/// person's. So the earlier of two first attempts stands. Within one second, the guest's is the earlier.
pub fn interleave(guest: Vec<Attempt>, pupil: Vec<Attempt>) -> Vec<Attempt> {
    let mut guest = guest.into_iter().peekable();
    let mut merged = Vec::new();
    for attempt in pupil {
        while let Some(earlier) = guest.next_if(|other| other.date <= attempt.date) {
            merged.push(earlier);
        }
        merged.push(attempt);
    }
    merged.extend(guest);
    for (attempt, deal) in merged.iter_mut().zip(1..) {
        attempt.deal = deal;
    }
    merged
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::school::Date;

    #[test]
    fn attempts_go_by_date_and_each_rows_order_holds_if_the_clock_went_back() {
        let attempts = |pupil, dates: &[u64]| {
            let attempt = |&date| Attempt {
                pupil,
                date: Date(date),
                ..Attempt::default()
            };
            dates.iter().map(attempt).collect()
        };
        let merged = interleave(attempts(1, &[5, 20, 9]), attempts(2, &[4, 5, 10]));
        assert_eq!(
            Vec::from_iter(merged.iter().map(|attempt| (
                attempt.deal,
                attempt.pupil,
                attempt.date.0
            ))),
            [
                (1, 2, 4),
                (2, 1, 5),
                (3, 2, 5),
                (4, 2, 10),
                (5, 1, 20),
                (6, 1, 9)
            ]
        );
    }
}
