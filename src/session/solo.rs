//! What each command does for a solo player.

use super::common::{common_async_command, common_reply, list_named, lists, show};
use super::{
    AsyncCommand, Command, CommandError, CommandResult, Event, Exit, Handled, Line, Message, View,
};
use crate::code::RoomCode;
use crate::game::{Board, Challenge, Game, Solo, Stage};
use crate::hub::Hub;
use crate::room::Player;
use crate::rules::{RoomKind, RuleError, Setting, Settings};
use crate::school::Name;
use crate::words::Day;

/// The settings that a solo player has. `accents` and `capitals` are for their attempts at spelling.
const SOLO_SETTINGS: [Setting; 5] = [
    Setting::Misses,
    Setting::Spell,
    Setting::Speech,
    Setting::Accents,
    Setting::Capitals,
];

/// Opens `game`, or the menu.
pub fn greet(game: Option<Game>, solo: &mut Solo, hub: &Hub) -> Message<'static> {
    let event = match game {
        Some(game) => open_game(game.rules().name, solo, hub).unwrap_or_else(Event::Refused),
        None => {
            solo.show_menu();
            Event::Menu
        }
    };
    let view = View::solo(solo);
    Message { event, view }
}

/// Carries out `line`, or says what it needs.
pub fn handle<'a>(line: Line<'a>, player: &mut Player, hub: &Hub) -> Handled<'a> {
    let solo = &mut player.solo;
    let board_in_play = solo.board().filter(|_| solo.stage() == Stage::Guessing);
    let result = match line.command_at(solo.step).meaning(board_in_play) {
        Command::Text(text) if board_in_play.is_some() => guess(text, solo, hub),
        Command::Text(text) if solo.stage() == Stage::Finished && is_any_of(["n", "no"], text) => {
            return Handled::Leaves(Exit::Quit);
        }
        Command::Quit => return Handled::Leaves(Exit::Quit),
        command => match async_command(command) {
            Some(async_command) => return Handled::Async(async_command.into()),
            None => reply(command, player, hub),
        },
    };
    Handled::Replied(Message {
        event: result.unwrap_or_else(Event::Refused),
        view: View::solo(&player.solo),
    })
}

/// Plays `text` as a guess on the board.
fn guess<'a>(text: &'a str, solo: &mut Solo, hub: &Hub) -> CommandResult<'a> {
    let verdict = play(solo, hub, |board| board.guess(text)).ok_or(CommandError::NoRound)?;
    Ok(Event::Guessed {
        typed: text,
        verdict: verdict.map_err(CommandError::Guess)?,
    })
}

/// Makes a move on the board, if one is being played, and counts the round if the move ends it.
fn play<T>(solo: &mut Solo, hub: &Hub, make_move: impl FnOnce(&mut Board) -> T) -> Option<T> {
    solo.play(|board| {
        let result = make_move(board);
        if let Some(outcome) = board.outcome() {
            hub.metrics.count_round(outcome);
        }
        result
    })
}

/// The async command for `command`, if it may have to wait.
fn async_command(command: Command) -> Option<AsyncCommand> {
    Some(match command {
        Command::Resume("") => AsyncCommand::CreateToken,
        Command::Room => AsyncCommand::OpenRoom,
        Command::Class(key) => AsyncCommand::OpenClass(key.into()),
        Command::Homework(key) => AsyncCommand::SetHomework(key.into()),
        Command::Join(code) if !code.is_empty() => AsyncCommand::Join(RoomCode::parse(code)),
        command => return common_async_command(command),
    })
}

/// The reply to a command that leaves the player where they are.
fn reply<'a>(
    command: Command<'a>,
    Player { name, solo }: &mut Player,
    hub: &Hub,
) -> CommandResult<'a> {
    match command {
        Command::Text(text) => answer_prompt(text, solo, hub),
        Command::Stats => Ok(Event::Stats(solo.record)),
        Command::Name(typed) => {
            if !typed.is_empty() {
                *name = Some(Name::new(typed).ok_or(CommandError::BadName)?);
            }
            Ok(Event::Named {
                name: name.clone(),
                alias: None,
            })
        }
        Command::Game("") => {
            solo.show_menu();
            Ok(Event::Menu)
        }
        Command::Game(name) => open_game(name, solo, hub),
        Command::List("") => Ok(lists(Some(solo.list(&hub.library()).name()), hub)),
        Command::List(name) => choose_list(name, solo, hub),
        Command::Hint => {
            let letter = play(solo, hub, Board::hint)
                .ok_or(CommandError::NoRound)?
                .map_err(RuleError::Hint)?;
            Ok(Event::Hinted { letter })
        }
        Command::Show => show(&View::solo(solo)),
        Command::Stop => Ok(Event::Guessed {
            typed: "",
            verdict: play(solo, hub, Board::give_up).ok_or(RuleError::NothingToStop)?,
        }),
        Command::Set(name, value) => set(name, value, solo, hub),
        Command::Daily(date, progress) => {
            let day = if date.is_empty() {
                Some(Day::today())
            } else {
                Day::today_somewhere(date)
            };
            solo.deal_daily(day.ok_or(CommandError::BadDate)?, progress, &hub.library());
            Ok(Event::Dealt)
        }
        Command::Challenge => solo
            .challenge()
            .map(Event::Challenge)
            .ok_or(CommandError::NoPuzzleYet),
        Command::Play("") => Err(CommandError::Usage("/play CODE")),
        Command::Play(code) => {
            let accepted =
                Challenge::parse(code).and_then(|challenge| solo.accept(challenge, &hub.library()));
            accepted
                .map(|()| Event::Dealt)
                .ok_or(CommandError::UnknownChallenge)
        }
        Command::Join(_) => Err(CommandError::Usage("/join CODE")),
        command => common_reply(command, hub).unwrap_or(Err(RuleError::NotInRoom.into())),
    }
}

/// Takes `text` as the answer to a prompt between rounds.
fn answer_prompt(text: &str, solo: &mut Solo, hub: &Hub) -> CommandResult<'static> {
    match solo.stage() {
        Stage::ChoosingGame => return open_game(text, solo, hub),
        Stage::ChoosingList if text.is_empty() => {}
        Stage::ChoosingList => solo.choose_list(&*list_named(text, hub)?, false),
        _ if is_any_of(["y", "yes"], text) => {}
        _ => return Err(CommandError::NotYesOrNo),
    }
    solo.deal(&hub.library(), &mut rand::rng());
    Ok(Event::Dealt)
}

/// Whether `text` is one of `words`, in any letter case.
fn is_any_of(words: [&str; 2], text: &str) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// Opens the game called `name`.
fn open_game(name: &str, solo: &mut Solo, hub: &Hub) -> CommandResult<'static> {
    solo.open_game(
        Game::from_name(name).ok_or(CommandError::UnknownGame)?,
        &hub.library(),
        &mut rand::rng(),
    );
    Ok(if solo.stage() == Stage::ChoosingList {
        lists(None, hub)
    } else {
        Event::Dealt
    })
}

/// Switches to the list called `name`, in this game and those that follow.
fn choose_list(name: &str, solo: &mut Solo, hub: &Hub) -> CommandResult<'static> {
    let list = list_named(name, hub)?;
    solo.choose_list(&list, true);
    if solo.stage() == Stage::ChoosingGame {
        return Ok(Event::ListChosen(list.name().into()));
    }
    solo.deal(&hub.library(), &mut rand::rng());
    Ok(Event::Dealt)
}

/// Shows or changes the settings that a solo player has.
fn set(name: &str, value: &str, solo: &mut Solo, hub: &Hub) -> CommandResult<'static> {
    let named = || Setting::from_name(name).filter(|setting| !setting.is_for_homework());
    let changed = (!name.is_empty())
        .then(|| named().ok_or(CommandError::UnknownSetting))
        .transpose()?;
    let mut choices = solo.spelling();
    let mut settings = Settings {
        misses: solo.misses(),
        spells: choices.is_on,
        speech: choices.speech,
        capitals: choices.capitals,
        ..Settings::new(
            RoomKind::Room,
            choices
                .accents
                .as_ref()
                .unwrap_or(hub.library().accents())
                .clone(),
        )
    };
    if let Some(setting) = changed {
        if !SOLO_SETTINGS.contains(&setting) {
            return Err(RuleError::NotInRoom.into());
        }
        settings
            .set(setting, value)
            .ok_or(RuleError::BadValue(setting))?;
        choices.accents = (setting == Setting::Accents)
            .then(|| settings.accents.clone())
            .or(choices.accents);
        choices.is_on = settings.spells;
        choices.speech = settings.speech.clone();
        choices.capitals = settings.capitals;
        match setting {
            Setting::Misses => solo.limit_misses(settings.misses),
            _ => solo.choose_spelling(choices, &hub.library()),
        }
    }
    Ok(Event::Settings {
        values: SOLO_SETTINGS
            .map(|setting| (setting, settings.value(setting)))
            .into(),
        changed,
    })
}
