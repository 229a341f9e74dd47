//! What a teacher asks of their desk.

use crate::hub::{Caller, HubError, Key, RoomHandle, clock};
use crate::room::Player;
use crate::rules::RoomKind;
use crate::store::school::desks::{self, Summary};
use crate::store::school::lists::{self, List, Saved};
use crate::store::school::{classes, recordings};
use crate::store::{self, Found, HolderId};
use crate::token::{DeskSecret, Token};

/// A teacher, by the link that they have shown.
#[derive(Clone, Copy, PartialEq)]
pub enum Teacher {
    /// They have the link of this desk.
    OfDesk(HolderId),
    /// They have only the link of this class.
    OfClass(HolderId),
}

impl Teacher {
    /// Their desk, if they have shown its link.
    pub fn desk(self) -> Option<HolderId> {
        match self {
            Self::OfDesk(desk) => Some(desk),
            Self::OfClass(_) => None,
        }
    }
}

impl Caller<'_> {
    /// The teacher whose secret is `typed`. No pupil's token or card is one.
    pub async fn teacher(self, typed: &str) -> Result<Teacher, HubError> {
        let Some(secret) = DeskSecret::parse(typed) else {
            return self.class_of(typed).await.map(Teacher::OfClass);
        };
        let cutoffs = self.persistence()?.limits.cutoffs(clock::date());
        match self
            .read(move |engine| desks::find(engine, secret, cutoffs))
            .await?
        {
            Some((_, true)) => Err(HubError::Expired),
            Some((desk, false)) => Ok(Teacher::OfDesk(desk)),
            None => Err(HubError::UnknownToken),
        }
    }

    /// The class whose teacher's token is `typed`. This needs no database for one that is in memory.
    async fn class_of(self, typed: &str) -> Result<HolderId, HubError> {
        let token = Token::parse(typed)
            .filter(|token| !token.is_card())
            .ok_or(HubError::UnknownToken)?;
        let in_memory = self.hub.directory.lock().id_of(token);
        let found = match in_memory {
            Some(class) => Some(Found::Live(class)),
            None if !self.hub.is_stored() => return Err(self.hub.unknown(Key::Token(token))),
            None => {
                let cutoffs = self.persistence()?.limits.cutoffs(clock::date());
                self.read(move |engine| store::find(engine, &token.to_string(), cutoffs))
                    .await?
            }
        };
        let (class, is_teachers) = match found {
            Some(Found::Live(class)) => (
                class,
                self.inspect_room(class, |_, other| other == token).await? == Some(true),
            ),
            Some(Found::Homework(id)) => (
                id.class,
                self.read(move |engine| classes::is_token_of_own_class(engine, token))
                    .await?,
            ),
            Some(Found::Expired) => return Err(HubError::Expired),
            Some(Found::Removed(_)) | None => return Err(HubError::UnknownToken),
        };
        is_teachers.then_some(class).ok_or(HubError::UnknownToken)
    }

    /// Whether `class` is one of those of `teacher`.
    pub async fn teaches(self, teacher: Teacher, class: HolderId) -> Result<bool, HubError> {
        match teacher {
            Teacher::OfClass(linked) => Ok(linked == class),
            Teacher::OfDesk(desk) => {
                self.read(move |engine| desks::has_class(engine, desk, class))
                    .await
            }
        }
    }

    /// Makes a desk, if `key` is right or none is needed.
    pub async fn make_desk(self, key: &str) -> Result<DeskSecret, HubError> {
        self.persistence()?;
        self.hub.require_teacher_key(key)?;
        self.require_quota()?;
        Ok(self.add_desk().await?.1)
    }

    /// Adds a desk, and returns its id and its secret.
    async fn add_desk(self) -> Result<(HolderId, DeskSecret), HubError> {
        let desk = self.hub.directory.lock().new_id();
        let secret = DeskSecret::random(&mut rand::rng());
        let now = clock::date();
        self.write(desk, move |transaction| {
            desks::add(transaction, desk, secret, now)
        })
        .await?;
        self.hub.spend_on_class(self.network, desk);
        Ok((desk, secret))
    }

    /// Makes a new secret for the personal desk of whoever runs the server. If their browser has a
    /// `known` desk, it returns none, and that becomes the personal desk unless there is one
    /// already.
    pub async fn open_own_desk(
        self,
        known: Option<HolderId>,
    ) -> Result<Option<DeskSecret>, HubError> {
        let personal = self
            .write(0, move |transaction| desks::personal(transaction, known))
            .await?;
        match personal {
            Some(_) if known.is_some() => Ok(None),
            Some(desk) => self.add_secret(desk).await.map(Some),
            None => {
                let (desk, secret) = self.add_desk().await?;
                self.write(desk, move |transaction| {
                    desks::personal(transaction, Some(desk))
                })
                .await?;
                Ok(Some(secret))
            }
        }
    }

    /// Whether `desk` is that of whoever runs the server.
    pub async fn is_own_desk(self, desk: HolderId) -> Result<bool, HubError> {
        let personal = self.read(move |engine| {
            engine.in_transaction(|transaction| desks::personal(transaction, None))
        });
        Ok(personal.await? == Some(desk))
    }

    /// Gives the `desk` one more secret. The others work until [`Self::keep_only_secret`], so that an answer
    /// which is lost locks nobody out.
    pub async fn offer_secret(self, desk: HolderId) -> Result<DeskSecret, HubError> {
        self.require_quota_to_begin()?;
        let secret = self.add_secret(desk).await?;
        self.hub.spend_on_class(self.network, desk);
        Ok(secret)
    }

    /// Stores a new secret for the `desk`, and returns it.
    async fn add_secret(self, desk: HolderId) -> Result<DeskSecret, HubError> {
        let secret = DeskSecret::random(&mut rand::rng());
        self.write(desk, move |transaction| {
            desks::add_secret(transaction, desk, secret)
        })
        .await?;
        Ok(secret)
    }

    /// Ends every secret of the `desk` but this one.
    pub async fn keep_only_secret(
        self,
        desk: HolderId,
        secret: DeskSecret,
    ) -> Result<(), HubError> {
        self.write(desk, move |transaction| {
            desks::keep_only_secret(transaction, desk, secret)
        })
        .await
    }

    /// The classes of `teacher`. A desk counts as used.
    pub async fn classes_of(self, teacher: Teacher) -> Result<Vec<Summary>, HubError> {
        match teacher {
            Teacher::OfClass(class) => Ok(vec![self.class_view(class).await?.summary]),
            Teacher::OfDesk(desk) => {
                let now = clock::date();
                // A full disk must not keep a teacher from their marks.
                let _ = self
                    .write(desk, move |transaction| {
                        desks::note_visit(transaction, desk, now)
                    })
                    .await;
                self.read(move |engine| desks::classes(engine, desk)).await
            }
        }
    }

    /// Makes a class with this `name` on the `desk`, if `key` is right or none is needed.
    pub async fn make_class(
        self,
        desk: HolderId,
        name: String,
        key: &str,
    ) -> Result<HolderId, HubError> {
        self.hub.require_teacher_key(key)?;
        if !self
            .write(desk, move |transaction| {
                desks::has_space(transaction, desk, true)
            })
            .await?
        {
            return Err(HubError::DeskFull);
        }
        RoomHandle::prepare_to_open(self, RoomKind::Class, false).await?;
        let mut teacher = Player::default();
        let arrival = RoomHandle::open(self, RoomKind::Class, &mut teacher, None)?;
        let class = arrival.handle.holder();
        self.put_on_desk(desk, class, Some(name), false).await?;
        Ok(class)
    }

    /// Puts on the `desk` the class whose teacher's token is `typed`, with any `name`, unless it is on another.
    pub async fn adopt(
        self,
        desk: HolderId,
        typed: &str,
        name: Option<String>,
    ) -> Result<HolderId, HubError> {
        let class = self.class_of(typed).await?;
        let has_room = self.inspect_room(class, |_, _| ()).await?.is_some();
        let has_space = self
            .write(desk, move |transaction| {
                desks::has_space(transaction, desk, has_room)
            })
            .await?;
        if !has_space && !self.teaches(Teacher::OfDesk(desk), class).await? {
            return Err(HubError::DeskFull);
        }
        self.put_on_desk(desk, class, name, true).await?;
        if let Some(code) = self.inspect_room(class, |room, _| room.code()).await? {
            // Loading its room tells that it is now a teacher's work.
            let _ = self.locate(Key::Code(code)).await;
        }
        Ok(class)
    }

    /// Puts `class` on the `desk`, with any `name`. It `is_adopted`, or was made there.
    async fn put_on_desk(
        self,
        desk: HolderId,
        class: HolderId,
        name: Option<String>,
        is_adopted: bool,
    ) -> Result<(), HubError> {
        let put = self.change_class(class, move |transaction, _| {
            desks::put_on(transaction, desk, class, name.as_deref(), is_adopted)
        });
        if !put.await? {
            return Err(HubError::OnOtherDesk);
        }
        self.follow_roster(class).await;
        Ok(())
    }

    /// The lists on the `desk`.
    pub async fn lists(self, desk: HolderId) -> Result<Vec<List>, HubError> {
        self.read(move |engine| lists::all(engine, desk)).await
    }

    /// Saves `list` on the `desk` within the quotas, and returns its new version.
    pub async fn save_list(self, desk: HolderId, list: List) -> Result<u64, HubError> {
        self.require_quota()?;
        match self
            .write(desk, move |transaction| {
                lists::save(transaction, desk, list)
            })
            .await?
        {
            Saved::As { version, added } => {
                self.hub.spend(self.network, desk, added);
                Ok(version)
            }
            Saved::Stale => Err(HubError::Stale),
            Saved::DeskFull => Err(HubError::DeskFull),
        }
    }

    /// Deletes the list with this `id` from the `desk`, unless it has changed since this `version`.
    pub async fn delete_list(
        self,
        desk: HolderId,
        id: String,
        version: u64,
    ) -> Result<(), HubError> {
        let now = clock::date();
        let is_gone = self.write(desk, move |transaction| {
            let is_gone = lists::delete(transaction, desk, &id, version)?;
            recordings::forget_unused(transaction, desk, now)?;
            Ok(is_gone)
        });
        is_gone.await?.then_some(()).ok_or(HubError::Stale)
    }
}
