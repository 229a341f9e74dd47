//! What a class's teacher and its children ask of its rows. None of it needs a place in its room.

use anyhow::Result;

use crate::homework::Listing;
use crate::hub::{Caller, Holder, HubError, Key, Location, clock};
use crate::records::StoredRoom;
use crate::room::{OPENER, ReportDraft, Room, StoredLessons};
use crate::rules::RuleError;
use crate::school::roster::Edit;
use crate::school::{Aids, PupilNumber, Report, Roster, Subject};
use crate::store::school::classes::{self, Cardholder};
use crate::store::school::desks::{self, Summary};
use crate::store::school::overview::{self, Guest};
use crate::store::school::rosters::{self, CHILD_BYTES};
use crate::store::school::{self, Dates, plans};
use crate::store::{self, HolderId, Transaction};
use crate::token::Token;

/// About what any edit of a roster may add to the database.
const EDIT_BYTES: u64 = 100;

/// The work that is set now for a child, or in a class.
pub struct WorkList {
    /// The class's name, which may be empty, if its teacher is in its room.
    pub lesson: Option<String>,
    pub homework: Vec<Listing>,
    /// The aids of the child whose list it is.
    pub aids: Aids,
}

/// A class as its teacher sees it.
pub struct ClassView {
    pub summary: Summary,
    /// The teacher's way into its room, if it has one.
    pub token: Option<Token>,
    pub has_lessons: bool,
    pub roster: Roster,
    pub guests: Vec<Guest>,
    pub zone: Option<String>,
    pub homework: Vec<Listing>,
}

impl Caller<'_> {
    /// Looks up the child who has `card`.
    pub async fn cardholder(self, card: Token) -> Result<Cardholder, HubError> {
        if !self.hub.is_stored() {
            return Err(self.hub.unknown(Key::Token(card)));
        }
        let dates = self.dates()?;
        Ok(self
            .read(move |engine| classes::cardholder(engine, card, dates))
            .await??)
    }

    /// What is set now for a `child`.
    pub async fn work_for(self, child: &Cardholder) -> Result<WorkList, HubError> {
        let (mut homework, has_review) = self.homework_for(child).await?;
        // If the database cannot be written, the rest of their work is still listed.
        if !has_review && self.prepare_review(child).await.is_ok() {
            (homework, _) = self.homework_for(child).await?;
        }
        let lesson = self
            .has_teacher(child)
            .await?
            .then(|| child.class_name.clone().unwrap_or_default());
        Ok(WorkList {
            lesson,
            homework,
            aids: child.aids,
        })
    }

    /// The homework of a `child`, and whether their review was up to date.
    async fn homework_for(self, child: &Cardholder) -> Result<(Vec<Listing>, bool), HubError> {
        let &Cardholder { class, number, .. } = child;
        let now = clock::date();
        self.read(move |engine| {
            engine.in_transaction(|transaction| {
                overview::homework_for(transaction, class, number, now)
            })
        })
        .await
    }

    /// All the homework of `class`, for its teacher.
    pub async fn work_of(self, class: HolderId) -> Result<WorkList, HubError> {
        let homework = self.read(move |engine| {
            engine.in_transaction(|transaction| overview::homework(transaction, class))
        });
        Ok(WorkList {
            lesson: None,
            homework: homework.await?,
            aids: Aids::default(),
        })
    }

    /// Whether the teacher of a `child` is in their class's room.
    async fn has_teacher(self, child: &Cardholder) -> Result<bool, HubError> {
        let is_here = self.hub.holder(child.class).is_some();
        if !is_here && self.hub.membership().is_none() {
            return Ok(false);
        }
        let was_there = self
            .inspect_room(child.class, |room, _| room.has_teacher())
            .await?;
        if is_here || was_there != Some(true) {
            return Ok(was_there == Some(true));
        }
        // The record says so until it is next saved, even if its node has stopped.
        let location = self.locate(Key::Code(child.code)).await?;
        Ok(matches!(location, Location::Elsewhere(_, owner) if !owner.has_lapsed))
    }

    /// Calls `look` with the room of `class` and its teacher's token, unless that is no class with
    /// a room. It loads no room, so one that is on another node is as it was last saved.
    pub(super) async fn inspect_room<T>(
        self,
        class: HolderId,
        look: impl FnOnce(&Room, Token) -> T,
    ) -> Result<Option<T>, HubError> {
        let holder = self.hub.holder(class);
        if let Some(Holder::Room(live)) = holder {
            let open = live.lock();
            if let Some((room, token)) = open.as_class() {
                return Ok(Some(look(room, token)));
            }
        }
        if !self.hub.is_stored() {
            return Ok(None);
        }
        let loaded = self.read(move |engine| store::load(engine, class)).await?;
        let stored = StoredRoom::decode(&loaded).or(Err(HubError::Unreadable))?;
        let class = stored.and_then(StoredRoom::into_class);
        Ok(class.map(|(room, token)| look(&room, token)))
    }

    /// The `class` as its teacher sees it.
    pub async fn class_view(self, class: HolderId) -> Result<ClassView, HubError> {
        let seen = self
            .inspect_room(class, |room, token| {
                (room.code(), token, room.has_lessons())
            })
            .await?;
        let rows = self.read(move |engine| {
            engine.in_transaction(|transaction| {
                let summary = desks::summary(transaction, class)?;
                let roster = rosters::load(transaction, class)?.roster;
                Ok((
                    summary,
                    roster,
                    overview::guests(transaction, class)?,
                    plans::zone(transaction, class)?,
                    overview::homework(transaction, class)?,
                ))
            })
        });
        let (summary, roster, guests, zone, homework) = if self.hub.is_stored() {
            rows.await?
        } else {
            Default::default()
        };
        let without_row = || Summary {
            id: class,
            code: seen.map(|(code, ..)| code),
            name: None,
            due: None,
            cards: 0,
            has_weeks: false,
        };
        Ok(ClassView {
            summary: summary.unwrap_or_else(without_row),
            token: seen.map(|(_, token, _)| token),
            has_lessons: seen.is_some_and(|(.., has_lessons)| has_lessons),
            roster,
            guests,
            zone,
            homework,
        })
    }

    /// The roster of `class`.
    pub async fn roster(self, class: HolderId) -> Result<Roster, HubError> {
        let loaded = self.read(move |engine| {
            engine.in_transaction(|transaction| rosters::load(transaction, class))
        });
        Ok(loaded.await?.roster)
    }

    /// Whether `class` has a `pupil` with this number, on its roster, among its guests or in its room.
    pub async fn has_pupil(self, class: HolderId, pupil: PupilNumber) -> Result<bool, HubError> {
        let typed = format!("#{pupil}");
        let in_room = self
            .inspect_room(class, |room, _| room.find_to_erase(OPENER, &typed).is_ok())
            .await?;
        Ok(in_room == Some(true)
            || self
                .read(move |engine| rosters::has_row(engine, class, pupil))
                .await?)
    }

    /// Makes `edit` to the pupils of `class`, and returns its roster. Its room has followed that by then, or
    /// on another node does within a second.
    pub async fn edit_roster(self, class: HolderId, edit: Edit) -> Result<Roster, HubError> {
        let mut bytes = EDIT_BYTES;
        if let Edit::Update { children, .. } = &edit {
            self.require_space_for_children()?;
            bytes += CHILD_BYTES
                * children
                    .iter()
                    .filter(|(number, _)| number.is_none())
                    .count() as u64;
        }
        let edited = self.change_class(class, move |transaction, dates| {
            rosters::edit(transaction, class, &edit, dates.now)
        });
        let mut changed = edited.await?.map_err(RuleError::Roster)?;
        self.hub.spend(self.network, class, bytes);
        for (&id, loaded) in &changed {
            // A room that has been unloaded has names in its record too. Loading it brings it up to
            // date.
            if !self.hub.follow(id, &loaded.roster)
                && let Some(code) = loaded.code
            {
                let _ = self.locate(Key::Code(code)).await;
            }
        }
        Ok(changed.remove(&class).unwrap_or_default().roster)
    }

    /// Updates the room of `class` from its roster now, if it is here. If this fails, the persister
    /// does it.
    pub(super) async fn follow_roster(self, class: HolderId) {
        if let Ok(roster) = self.roster(class).await {
            self.hub.follow(class, &roster);
        }
    }

    /// Saves the room of `class` if it is here, since the class's rows refer to it.
    pub(super) async fn store_room(self, class: HolderId) -> Result<(), HubError> {
        let is_here = self.hub.holder(class).is_some();
        if is_here {
            self.save(class).await?;
        }
        Ok(())
    }

    /// Gives `class` a `name`.
    pub async fn rename_class(self, class: HolderId, name: String) -> Result<(), HubError> {
        self.change_class(class, move |transaction, _| {
            classes::rename(transaction, class, &name)
        })
        .await
    }

    /// Ends whatever the token of the teacher of `class` may have led to, now that it is to be replaced.
    pub async fn revoke_other_access(self, class: HolderId) -> Result<(), HubError> {
        self.write(class, move |transaction| {
            classes::revoke_other_access(transaction, class)
        })
        .await
    }

    /// Erases every pupil of `class`, and all its homework. Its plan and its groups stay.
    pub async fn end_year(self, class: HolderId) -> Result<Roster, HubError> {
        let in_room = self
            .inspect_room(class, |room, _| room.pupil_numbers())
            .await?;
        self.edit_roster(class, Edit::EndYear(in_room.unwrap_or_default()))
            .await
    }

    /// Locks `class`, runs `change` on its rows, and returns the result once that is on the disk.
    pub(super) async fn change_class<T: Send + 'static>(
        self,
        class: HolderId,
        change: impl FnOnce(&mut dyn Transaction, Dates) -> Result<T> + Send + 'static,
    ) -> Result<T, HubError> {
        let dates = self.dates()?;
        self.store_room(class).await?;
        let changed = self.write(class, move |transaction| {
            match classes::open(transaction, class, dates)? {
                Ok(()) => change(transaction, dates).map(Ok),
                Err(error) => Ok(Err(error)),
            }
        });
        Ok(changed.await??)
    }

    /// The report on the lessons of `class` that are the `subject`, for a teacher who is not in its room.
    pub async fn report(self, class: HolderId, subject: Subject) -> Result<Report, HubError> {
        let draft = self
            .inspect_room(class, |room, _| room.draft_report(OPENER, subject))
            .await?;
        self.finish_report(class, draft.ok_or(HubError::UnknownRoom)??)
            .await
    }

    /// Finishes the `draft` of a report on the room `class`, with what the database has.
    pub async fn finish_report(
        self,
        class: HolderId,
        draft: ReportDraft,
    ) -> Result<Report, HubError> {
        if !draft.needs_database {
            return Ok(draft.finish(StoredLessons::default())?);
        }
        let reading = self.read(move |engine| {
            let stored = engine.in_transaction(|transaction| {
                school::load_lessons(transaction, class, draft.subject)
            })?;
            Ok(draft.finish(stored))
        });
        Ok(reading.await??)
    }
}
