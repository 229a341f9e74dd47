//! What each command does for a pupil or the teacher of homework. Most become a request to the
//! database, and are answered when their line is tried again with its response.

use std::sync::Arc;

use super::alone::{list_named, lists};
use super::command::split_entry;
use super::moving::Passage;
use super::{
    Answered, Command, Event, Handled, HomeworkEvent, Line, Message, Refusal, View,
    answer_anywhere, show,
};
use crate::game::Solo;
use crate::homework::{EntryNumber, SETTINGS};
use crate::hub::Caller;
use crate::hub::homework::{Action, Done, PupilAction, Request, Response, Seat, TeacherAction};
use crate::room::{Denial, Name, Setting};

/// A player's place in homework.
pub struct InHomework {
    /// As it was after their last line.
    pub seat: Arc<Seat>,
    /// What they go back to.
    pub solo: Solo,
}

impl InHomework {
    /// Carries out `line`, or says where it takes the player.
    pub fn handle<'a>(&mut self, line: Line<'a>, caller: Caller) -> Handled<'a> {
        let view = View::in_homework(&self.seat);
        let is_late = line.step.is_some_and(|step| step != view.step);
        let command = line
            .command
            .meaning(view.board.as_ref().filter(|_| view.prompt.is_for_move()));
        let reply = match (command, action(command, line.step, caller)) {
            // Only the database knows a pupil's step for sure, since they may have a second window.
            (_, action) if is_late && !matches!(action, Ok(Some(Action::Pupil { .. }))) => {
                Err(Denial::TooLate.into())
            }
            (Command::Quit, _) => return Handled::Moves(Passage::Quit),
            (Command::Leave, _) => {
                return Handled::Moves(Passage::LeaveHomework(HomeworkEvent::Left));
            }
            (Command::Resume(token), _) if !token.is_empty() => {
                return Handled::Moves(Passage::Resume(token));
            }
            (_, Ok(Some(action))) => {
                match ask(Request::Act(Arc::clone(&self.seat), action), caller) {
                    Ok(Response { seat: None, result }) => {
                        let event = if result.is_ok() {
                            HomeworkEvent::Closed
                        } else {
                            HomeworkEvent::Gone
                        };
                        return Handled::Moves(Passage::LeaveHomework(event));
                    }
                    Ok(Response {
                        seat: Some(seat),
                        result,
                    }) => {
                        self.seat = seat.into();
                        result
                            .map_err(Refusal::from)
                            .map(|done| self.event(command, done))
                    }
                    Err(refusal) => Err(refusal),
                }
            }
            (_, Ok(None)) => self.answer_at_once(command, caller),
            (_, Err(refusal)) => Err(refusal),
        };
        Handled::Replied(Message {
            event: reply.unwrap_or_else(Event::Refused),
            view: View::in_homework(&self.seat),
        })
    }

    /// The reply to a command that needs no database.
    fn answer_at_once(&self, command: Command, caller: Caller) -> Answered<'static> {
        match command {
            Command::Stats => Ok(Event::Stats(self.solo.record)),
            Command::Show => show(&View::in_homework(&self.seat)),
            Command::List(_) => Ok(lists(Some("Homework"), caller.hub)),
            command => answer_anywhere(command, caller).unwrap_or(Err(Refusal::InRoom)),
        }
    }

    /// The event for `command`, which has been `done`.
    fn event<'a>(&self, command: Command<'a>, done: Done) -> Event<'a> {
        let seat = &*self.seat;
        let number = |typed| entry_number(typed).unwrap_or_default();
        match (done, command) {
            (Done::Dealt, _) => Event::Dealt,
            (Done::Guessed(verdict), Command::Text(typed)) => Event::Guessed { typed, verdict },
            (Done::Guessed(verdict), _) => Event::Guessed { typed: "", verdict },
            (Done::Hinted(letter), _) => Event::Hinted { letter },
            (Done::Finished(words), _) => Event::Homework(HomeworkEvent::Finished(words)),
            (
                Done::Added {
                    number,
                    is_repeat,
                    doubts,
                },
                _,
            ) => Event::Added {
                entries: seat.words,
                is_repeat,
                number: Some(number),
                doubts,
            },
            (Done::Words(entries), _) => Event::Homework(HomeworkEvent::Words(entries)),
            (Done::Report(report), command) => Event::Report {
                report,
                as_csv: command != Command::Report(""),
            },
            (Done::TookOut(name), Command::Erase(_)) => Event::Erased(name),
            (Done::TookOut(name), _) => Event::Homework(HomeworkEvent::Kicked(name)),
            (Done::Nothing, Command::Name(_)) => Event::Named {
                name: seat.pupil.as_ref().and_then(|pupil| pupil.name.clone()),
                alias: None,
            },
            (Done::Nothing, Command::Set(name, _)) => Event::Settings {
                values: seat.settings.clone(),
                changed: Setting::named(name),
            },
            (Done::Nothing, Command::Resume(_) | Command::NewToken) => Event::Token {
                token: seat.token,
                is_for_host: seat.pupil.is_none(),
            },
            (Done::Nothing, Command::Replace(typed, _)) => {
                Event::Homework(HomeworkEvent::Replaced(number(typed)))
            }
            (Done::Nothing, Command::Remove(typed)) => {
                Event::Homework(HomeworkEvent::Removed(number(typed)))
            }
            (Done::Nothing, Command::Clear) => Event::Cleared,
            (Done::Nothing, Command::List(_)) => Event::Homework(HomeworkEvent::ListChosen),
            (Done::Nothing, _) => Event::Homework(HomeworkEvent::Shown),
        }
    }
}

/// The database's response to `request`. Until that has come, the line is refused, and waits.
pub fn ask(request: Request, caller: Caller) -> Result<Response, Refusal> {
    let response = caller.answers.take_homework();
    response
        .map(|response| *response)
        .ok_or_else(|| Refusal::Unanswered(request.into()))
}

/// What `command`, meant for any `step`, asks of the database, if anything.
fn action(command: Command, step: Option<u64>, caller: Caller) -> Result<Option<Action>, Refusal> {
    let action = match command {
        Command::Who | Command::Name("") | Command::Set("", _) | Command::Resume("") => {
            return Ok(Some(Action::Look));
        }
        Command::NewToken => return Ok(Some(Action::NewToken)),
        Command::Name(typed) => PupilAction::Name(Name::new(typed).ok_or(Refusal::BadName)?),
        Command::Start(_) => PupilAction::Start,
        Command::Text(typed) => PupilAction::Guess(typed.into()),
        Command::Hint => PupilAction::Hint,
        Command::Stop => PupilAction::GiveUp,
        command => return Ok(teacher_action(command, caller)?.map(Action::Teacher)),
    };
    Ok(Some(Action::Pupil { step, action }))
}

/// What `command` asks for, if it is one of the teacher's.
fn teacher_action(command: Command, caller: Caller) -> Result<Option<TeacherAction>, Refusal> {
    Ok(Some(match command {
        Command::Set(name, value) => {
            let setting = Setting::named(name).filter(|own| SETTINGS.contains(own));
            TeacherAction::Set(setting.ok_or(Refusal::UnknownSetting)?, value.into())
        }
        Command::Add("") => return Err(Refusal::ADD_USAGE),
        Command::Add(entry) => {
            let (clue, answer) = split_entry(entry);
            TeacherAction::Add(answer, clue)
        }
        Command::Replace(_, "") => return Err(Refusal::Usage("/replace NUMBER [CLUE|]ANSWER")),
        Command::Replace(number, entry) => {
            let (clue, answer) = split_entry(entry);
            TeacherAction::Replace(entry_number(number)?, answer, clue)
        }
        Command::Remove("") => return Err(Refusal::Usage("/remove NUMBER")),
        Command::Remove(number) => TeacherAction::Remove(entry_number(number)?),
        Command::Clear => TeacherAction::Clear,
        Command::List(name) if !name.is_empty() => {
            TeacherAction::UseList(list_named(name, caller.hub)?)
        }
        Command::Words => TeacherAction::Words,
        Command::Report(form) if form.is_empty() || form.eq_ignore_ascii_case("csv") => {
            TeacherAction::Report
        }
        Command::Report(_) => return Err(Refusal::UnknownReport),
        Command::Kick("") => return Err(Refusal::KICK_USAGE),
        Command::Kick(name) => TeacherAction::Kick(name.into()),
        Command::Erase("") => return Err(Refusal::ERASE_USAGE),
        Command::Erase(name) => TeacherAction::Erase(name.into()),
        Command::Close => TeacherAction::Close,
        _ => return Ok(None),
    }))
}

/// The entry's number that is `typed`, with or without a `#`.
fn entry_number(typed: &str) -> Result<EntryNumber, Denial> {
    typed
        .trim_start_matches('#')
        .parse()
        .or(Err(Denial::UnknownEntry))
}
