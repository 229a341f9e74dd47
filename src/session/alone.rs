//! What each command does for a solo player.

use std::sync::Arc;

use super::{
    Answered, Command, Errand, Event, Exit, Handled, Line, Message, Refusal, View, answer_anywhere,
    errand_anywhere, show,
};
use crate::game::{Board, Challenge, Game, Solo, Stage};
use crate::hub::Hub;
use crate::room::{Denial, Player, RoomCode, RoomKind, Setting, Settings};
use crate::school::Name;
use crate::words::{Day, WordList};

/// The settings that a solo player has. `accents` and `capitals` are for their attempts at spelling.
const SETTINGS: [Setting; 5] = [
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
    let view = View::alone(solo);
    Message { event, view }
}

/// Carries out `line`, or says what it needs.
pub fn handle<'a>(line: Line<'a>, player: &mut Player, hub: &Hub) -> Handled<'a> {
    let solo = &player.solo;
    let was_guessing = solo.stage() == Stage::Guessing;
    let command = line.command_at(solo.step);
    let command = command.meaning(solo.board().filter(|_| was_guessing));
    if let Some(errand) = errand(command) {
        return Handled::Waits(errand);
    }
    let is_declining = matches!(command, Command::Text(text) if solo.stage() == Stage::Finished && is_any_of(["n", "no"], text));
    if is_declining || command == Command::Quit {
        return Handled::Leaves(Exit::Quit);
    }
    let event = reply(command, player, hub).unwrap_or_else(Event::Refused);
    let view = View::alone(&player.solo);
    // A daily puzzle may be dealt as it was finished.
    let was_move = was_guessing && !matches!(event, Event::Dealt);
    if was_move && let Some(outcome) = view.board.as_deref().and_then(Board::outcome) {
        hub.metrics.count_round(outcome);
    }
    Handled::Replied(Message { event, view })
}

/// The errand for `command`, if it may have to wait.
fn errand(command: Command) -> Option<Errand> {
    Some(match command {
        Command::Resume("") => Errand::Keep,
        Command::Room => Errand::OpenRoom,
        Command::Class(key) => Errand::OpenClass(key.into()),
        Command::Homework(key) => Errand::SetHomework(key.into()),
        Command::Join(code) if !code.is_empty() => Errand::Join(RoomCode::read(code)),
        command => return errand_anywhere(command),
    })
}

/// The reply to a command that leaves the player where they are.
fn reply<'a>(command: Command<'a>, Player { name, solo }: &mut Player, hub: &Hub) -> Answered<'a> {
    match command {
        Command::Text(text) => answer_prompt(text, solo, hub),
        Command::Stats => Ok(Event::Stats(solo.record)),
        Command::Name(typed) => {
            if !typed.is_empty() {
                *name = Some(Name::new(typed).ok_or(Refusal::BadName)?);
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
            let letter = solo
                .play(Board::hint)
                .ok_or(Refusal::NoRound)?
                .map_err(Denial::NoHint)?;
            Ok(Event::Hinted { letter })
        }
        Command::Show => show(&View::alone(solo)),
        Command::Stop => Ok(Event::Guessed {
            typed: "",
            verdict: solo.play(Board::give_up).ok_or(Denial::NothingToStop)?,
        }),
        Command::Set(name, value) => set(name, value, solo, hub),
        Command::Daily(date, progress) => {
            let day = if date.is_empty() {
                Some(Day::today())
            } else {
                Day::today_somewhere(date)
            };
            solo.deal_daily(day.ok_or(Refusal::BadDate)?, progress, &hub.library());
            Ok(Event::Dealt)
        }
        Command::Challenge => solo
            .challenge()
            .map(Event::Challenge)
            .ok_or(Refusal::NoPuzzleYet),
        Command::Play("") => Err(Refusal::Usage("/play CODE")),
        Command::Play(code) => {
            let accepted =
                Challenge::read(code).and_then(|challenge| solo.accept(challenge, &hub.library()));
            accepted
                .map(|()| Event::Dealt)
                .ok_or(Refusal::UnknownChallenge)
        }
        Command::Join(_) => Err(Refusal::Usage("/join CODE")),
        command => answer_anywhere(command, hub).unwrap_or(Err(Denial::NotInRoom.into())),
    }
}

/// Takes `text` as the answer to the current prompt.
fn answer_prompt<'a>(text: &'a str, solo: &mut Solo, hub: &Hub) -> Answered<'a> {
    if let Some(verdict) = solo.play(|board| board.guess(text)) {
        return Ok(Event::Guessed {
            typed: text,
            verdict: verdict.map_err(Refusal::Slip)?,
        });
    }
    match solo.stage() {
        Stage::ChoosingGame => return open_game(text, solo, hub),
        Stage::ChoosingList if text.is_empty() => {}
        Stage::ChoosingList => solo.choose_list(&*list_named(text, hub)?, false),
        _ if is_any_of(["y", "yes"], text) => {}
        _ => return Err(Refusal::NotYesOrNo),
    }
    solo.deal(&hub.library(), &mut rand::rng());
    Ok(Event::Dealt)
}

/// Whether `text` is one of `words`, in any letter case.
fn is_any_of(words: [&str; 2], text: &str) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// Opens the game called `name`.
fn open_game(name: &str, solo: &mut Solo, hub: &Hub) -> Answered<'static> {
    solo.open_game(
        Game::named(name).ok_or(Refusal::UnknownGame)?,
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
fn choose_list(name: &str, solo: &mut Solo, hub: &Hub) -> Answered<'static> {
    let list = list_named(name, hub)?;
    solo.choose_list(&list, true);
    if solo.stage() == Stage::ChoosingGame {
        return Ok(Event::ListChosen(list.name().into()));
    }
    solo.deal(&hub.library(), &mut rand::rng());
    Ok(Event::Dealt)
}

/// Shows or changes the settings that a solo player has.
fn set(name: &str, value: &str, solo: &mut Solo, hub: &Hub) -> Answered<'static> {
    let named = || Setting::named(name).filter(|own| !own.is_for_homework());
    let changed = (!name.is_empty())
        .then(|| named().ok_or(Refusal::UnknownSetting))
        .transpose()?;
    let mut own = solo.spelling();
    let mut settings = Settings {
        misses: solo.misses(),
        spells: own.is_on,
        speech: own.speech,
        capitals: own.capitals,
        ..Settings::new(
            RoomKind::Room,
            own.accents
                .as_ref()
                .unwrap_or(hub.library().accents())
                .clone(),
        )
    };
    if let Some(setting) = changed {
        if !SETTINGS.contains(&setting) {
            return Err(Denial::NotInRoom.into());
        }
        settings
            .set(setting, value)
            .ok_or(Denial::BadValue(setting))?;
        own.accents = (setting == Setting::Accents)
            .then(|| settings.accents.clone())
            .or(own.accents);
        (own.is_on, own.speech) = (settings.spells, settings.speech.clone());
        own.capitals = settings.capitals;
        match setting {
            Setting::Misses => solo.limit_misses(settings.misses),
            _ => solo.choose_spelling(own, &hub.library()),
        }
    }
    Ok(Event::Settings {
        values: SETTINGS
            .map(|setting| (setting, settings.value(setting)))
            .into(),
        changed,
    })
}

/// Names the lists, and the `current` one.
pub fn lists(current: Option<&str>, hub: &Hub) -> Event<'static> {
    Event::Lists {
        library: Arc::clone(&hub.library()),
        current: current.map(String::from),
    }
}

/// The list that a player means by `name`.
pub fn list_named(name: &str, hub: &Hub) -> Result<Arc<WordList>, Refusal> {
    let library = hub.library();
    library
        .named(name)
        .cloned()
        .ok_or_else(|| Refusal::UnknownList(Arc::clone(&library)))
}
