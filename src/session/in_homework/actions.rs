//! The action that each command asks of homework.

use crate::game::Game;
use crate::homework::{
    Action, EntryNumber, HomeworkSnapshot, PupilAction, SETTINGS, TeacherAction,
};
use crate::hub::Hub;
use crate::rules::{RuleError, Setting};
use crate::school::{NO_GROUP, Name, ReportForm};
use crate::session::command::split_entry;
use crate::session::common::list_named;
use crate::session::{Command, CommandError};

const GAME_USAGE: CommandError =
    CommandError::Usage("/game hidden, /game hangman, or /game letterbox");

/// What `command`, meant for any `step`, asks of the database from `snapshot`, if anything.
pub fn action(
    command: Command,
    step: Option<u64>,
    snapshot: &HomeworkSnapshot,
    hub: &Hub,
) -> Result<Option<Action>, CommandError> {
    let action = match command {
        Command::Who => return Ok(Some(Action::Show)),
        Command::Name("") => return Ok(Some(Action::ShowName)),
        Command::Set("", _) => return Ok(Some(Action::ShowSettings)),
        Command::Resume("") => return Ok(Some(Action::ShowToken)),
        Command::NewToken => return Ok(Some(Action::NewToken)),
        Command::Name(typed) => PupilAction::Name(Name::new(typed).ok_or(CommandError::BadName)?),
        Command::Start(_) => PupilAction::Start,
        Command::Text(typed) => PupilAction::Guess(typed.into()),
        Command::Learn("") => PupilAction::Learn(None),
        Command::Learn(typed) => PupilAction::Learn(Some(
            typed
                .parse()
                .or(Err(CommandError::Usage("/learn [NUMBER]")))?,
        )),
        Command::Cover => PupilAction::Cover,
        Command::Game(name) if !snapshot.is_teacher() => {
            PupilAction::Game(Game::from_name(name).ok_or(GAME_USAGE)?)
        }
        Command::Hint => PupilAction::Hint,
        Command::Show if !snapshot.is_teacher() => PupilAction::See,
        Command::Stop => PupilAction::GiveUp,
        Command::Pass(_) if snapshot.is_in_test() => PupilAction::GiveUp,
        Command::Finish if snapshot.is_in_test() => {
            return Ok(Some(Action::Teacher(TeacherAction::EndTest)));
        }
        command => return Ok(teacher_action(command, hub)?.map(Action::Teacher)),
    };
    Ok(Some(Action::Pupil { step, action }))
}

/// What `command` asks for, if it is one of the teacher's.
fn teacher_action(command: Command, hub: &Hub) -> Result<Option<TeacherAction>, CommandError> {
    Ok(Some(match command {
        Command::Set(name, value) => {
            let setting = Setting::from_name(name).filter(|setting| SETTINGS.contains(setting));
            TeacherAction::Set(setting.ok_or(CommandError::UnknownSetting)?, value.into())
        }
        Command::Add("") => return Err(CommandError::ADD_USAGE),
        Command::Add(entry) => {
            let (clue, answer) = split_entry(entry);
            TeacherAction::Add(NO_GROUP, answer, clue)
        }
        Command::Replace(_, "") => {
            return Err(CommandError::Usage("/replace NUMBER [CLUE|]ANSWER"));
        }
        Command::Replace(number, entry) => {
            let (clue, answer) = split_entry(entry);
            TeacherAction::Replace(entry_number(number)?, answer, clue)
        }
        Command::Remove("") => return Err(CommandError::Usage("/remove NUMBER")),
        Command::Remove(number) => TeacherAction::Remove(entry_number(number)?),
        Command::Restore("") => return Err(CommandError::Usage("/restore NUMBER")),
        Command::Restore(number) => TeacherAction::Restore(entry_number(number)?),
        Command::Accept(_, "") => return Err(CommandError::Usage("/accept NUMBER ANSWER")),
        Command::Accept(number, typed) => {
            TeacherAction::Accept(entry_number(number)?, typed.into())
        }
        Command::Reject(_, "") => return Err(CommandError::Usage("/reject NUMBER ANSWER")),
        Command::Reject(number, typed) => {
            TeacherAction::Reject(entry_number(number)?, typed.into())
        }
        Command::Admit(name) => TeacherAction::Admit(name.into()),
        Command::Clear => TeacherAction::Clear,
        Command::List(name) if !name.is_empty() => TeacherAction::UseList(list_named(name, hub)?),
        Command::Words => TeacherAction::Words,
        Command::Report(form) => {
            TeacherAction::Report(ReportForm::from_name(form).ok_or(CommandError::UnknownReport)?)
        }
        Command::Kick("") => return Err(CommandError::KICK_USAGE),
        Command::Kick(name) => TeacherAction::Kick(name.into()),
        Command::Erase("") => return Err(CommandError::ERASE_USAGE),
        Command::Erase(name) => TeacherAction::Erase(name.into()),
        Command::Close => TeacherAction::Close,
        _ => return Ok(None),
    }))
}

/// The entry's number that is `typed`, with or without a `#`.
fn entry_number(typed: &str) -> Result<EntryNumber, RuleError> {
    typed
        .trim_start_matches('#')
        .parse()
        .or(Err(RuleError::UnknownEntry))
}
