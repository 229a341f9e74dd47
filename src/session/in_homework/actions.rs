//! The action that each command asks of homework.

use crate::game::Game;
use crate::homework::{Action, EntryNumber, PupilAction, SETTINGS, Seat, TeacherAction};
use crate::hub::Hub;
use crate::rules::{Denial, Setting};
use crate::school::{NO_GROUP, Name, ReportForm};
use crate::session::command::split_entry;
use crate::session::common::list_named;
use crate::session::{Command, Refusal};

const GAME_USAGE: Refusal = Refusal::Usage("/game hidden, /game hangman, or /game letterbox");

/// What `command`, meant for any `step`, asks of the database from `seat`, if anything.
pub fn action(
    command: Command,
    step: Option<u64>,
    seat: &Seat,
    hub: &Hub,
) -> Result<Option<Action>, Refusal> {
    let action = match command {
        Command::Who => return Ok(Some(Action::Show)),
        Command::Name("") => return Ok(Some(Action::ShowName)),
        Command::Set("", _) => return Ok(Some(Action::ShowSettings)),
        Command::Resume("") => return Ok(Some(Action::ShowToken)),
        Command::NewToken => return Ok(Some(Action::NewToken)),
        Command::Name(typed) => PupilAction::Name(Name::new(typed).ok_or(Refusal::BadName)?),
        Command::Start(_) => PupilAction::Start,
        Command::Text(typed) => PupilAction::Guess(typed.into()),
        Command::Learn("") => PupilAction::Learn(None),
        Command::Learn(typed) => PupilAction::Learn(Some(
            typed.parse().or(Err(Refusal::Usage("/learn [NUMBER]")))?,
        )),
        Command::Cover => PupilAction::Cover,
        Command::Game(name) if !seat.is_teacher() => {
            PupilAction::Game(Game::named(name).ok_or(GAME_USAGE)?)
        }
        Command::Hint => PupilAction::Hint,
        Command::Show if !seat.is_teacher() => PupilAction::See,
        Command::Stop => PupilAction::GiveUp,
        Command::Pass(_) if seat.is_in_test() => PupilAction::GiveUp,
        Command::Finish if seat.is_in_test() => {
            return Ok(Some(Action::Teacher(TeacherAction::EndTest)));
        }
        command => return Ok(teacher_action(command, hub)?.map(Action::Teacher)),
    };
    Ok(Some(Action::Pupil { step, action }))
}

/// What `command` asks for, if it is one of the teacher's.
fn teacher_action(command: Command, hub: &Hub) -> Result<Option<TeacherAction>, Refusal> {
    Ok(Some(match command {
        Command::Set(name, value) => {
            let setting = Setting::named(name).filter(|own| SETTINGS.contains(own));
            TeacherAction::Set(setting.ok_or(Refusal::UnknownSetting)?, value.into())
        }
        Command::Add("") => return Err(Refusal::ADD_USAGE),
        Command::Add(entry) => {
            let (clue, answer) = split_entry(entry);
            TeacherAction::Add(NO_GROUP, answer, clue)
        }
        Command::Replace(_, "") => return Err(Refusal::Usage("/replace NUMBER [CLUE|]ANSWER")),
        Command::Replace(number, entry) => {
            let (clue, answer) = split_entry(entry);
            TeacherAction::Replace(entry_number(number)?, answer, clue)
        }
        Command::Remove("") => return Err(Refusal::Usage("/remove NUMBER")),
        Command::Remove(number) => TeacherAction::Remove(entry_number(number)?),
        Command::Restore("") => return Err(Refusal::Usage("/restore NUMBER")),
        Command::Restore(number) => TeacherAction::Restore(entry_number(number)?),
        Command::Accept(_, "") => return Err(Refusal::Usage("/accept NUMBER ANSWER")),
        Command::Accept(number, typed) => {
            TeacherAction::Accept(entry_number(number)?, typed.into())
        }
        Command::Reject(_, "") => return Err(Refusal::Usage("/reject NUMBER ANSWER")),
        Command::Reject(number, typed) => {
            TeacherAction::Reject(entry_number(number)?, typed.into())
        }
        Command::Admit(name) => TeacherAction::Admit(name.into()),
        Command::Clear => TeacherAction::Clear,
        Command::List(name) if !name.is_empty() => TeacherAction::UseList(list_named(name, hub)?),
        Command::Words => TeacherAction::Words,
        Command::Report(form) => {
            TeacherAction::Report(ReportForm::named(form).ok_or(Refusal::UnknownReport)?)
        }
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
