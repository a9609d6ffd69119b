//! The game in a terminal.

mod ask;
mod events;
mod raw;
mod view;

use std::{
    io::{self, IsTerminal, Write},
    iter,
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

pub use ask::ask;

use crate::{
    console::say,
    game::{
        Action, DiscoverAction, Game, GameThread, Input, Leaving, Level, Snapshot, WorldAction,
    },
};
use events::next_events;
use raw::RawTerminal;
use view::View;

/// A terminal shows no more frames than this, so faster runs take several steps to a frame.
const FRAME: Duration = Duration::from_millis(33);

/// How often an idle game looks whether its terminal is still there.
const LOOK_EVERY: Duration = Duration::from_millis(500);

fn action_for(key: KeyEvent, view: &mut View, game: &Snapshot) -> Option<Action> {
    let shifted = key.modifiers.contains(KeyModifiers::SHIFT);
    match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
        (KeyCode::Char('c' | 'q' | 'd'), true) | (KeyCode::Char('q' | 'Q'), false) => {
            return Some(Action::Quit(Leaving::Forced));
        }
        (KeyCode::Char('z'), true) if !shifted => return Some(WorldAction::Undo.into()),
        (KeyCode::Char('z' | 'Z' | 'y'), true) => return Some(WorldAction::Redo.into()),
        (KeyCode::Enter, _) => {
            return Action::for_key('\n');
        }
        (KeyCode::Esc, _) => {
            return Some(
                game.world.seeking.map_or(Action::Dismiss, |_| WorldAction::StopSeeking.into()),
            );
        }
        (KeyCode::Left, _) => view.pan(-1, 0, 0),
        (KeyCode::Right, _) => view.pan(1, 0, 0),
        (KeyCode::Up, _) => view.pan(0, -1, 0),
        (KeyCode::Down, _) => view.pan(0, 1, 0),
        (KeyCode::PageUp, _) => view.pan(0, 0, -1),
        (KeyCode::PageDown, _) => view.pan(0, 0, 1),
        (KeyCode::Char('s' | 'S'), false) => return Some(Action::SaveAndQuit),
        (KeyCode::Char('l' | 'L'), false) => return Some(DiscoverAction::Rescue.into()),
        (KeyCode::Char('f' | 'F'), false) => view.frame(),
        (KeyCode::Char('c' | 'C'), false) => view.comment_page += 1,
        (KeyCode::Char('h' | 'H' | '?'), false) => view.show_keys = !view.show_keys,
        (KeyCode::Char(digit @ '1'..='9'), false) => {
            let asked = game.question.as_ref().or(game.notice.as_ref());
            let offer =
                asked.iter().flat_map(|notice| &notice.offers).nth(digit as usize - '1' as usize);
            return offer.map(|(_, action)| action.clone().into());
        }
        (KeyCode::Char(letter), false) => {
            return Action::for_key(letter);
        }
        _ => {}
    }
    None
}

pub fn play(game: Game) -> Result<()> {
    // `None` says that the game has a new snapshot.
    let (events, inbox) = mpsc::channel::<Option<Event>>();
    let news = events.clone();
    let (mut thread, mut game) = GameThread::start(game, |same| same, move || _ = news.send(None));
    thread.guard_against_signals();
    let mut terminal = RawTerminal::enter()?;
    // Reading never returns from a terminal that has closed, so it must hold up nothing else.
    thread::spawn(move || {
        let all = iter::from_fn(|| next_events().ok()).flatten();
        all.map(Some).try_for_each(|event| events.send(event))
    });
    let mut view = View::default();
    let mut last_tick = Instant::now();
    let mut said_before = game.notice.as_ref().map(|notice| notice.id);
    while !game.has_ended && io::stdout().is_terminal() {
        ensure!(!thread.is_gone(), "the game stopped after an error");
        let (columns, rows) = crossterm::terminal::size()?;
        terminal.show(view.lines(&game, columns.into(), rows.into()))?;
        let period = game.world.pace.interval.max(FRAME);
        let can_tick = game.world.pace.running && !thread.is_busy();
        if can_tick && last_tick.elapsed() >= period {
            let steps = period.as_micros().checked_div(game.world.pace.interval.as_micros());
            let steps = steps.map_or(u64::MAX, |steps| steps as u64);
            thread.send(WorldAction::Advance { steps, within: FRAME });
            last_tick = Instant::now();
        }
        let until_tick = period.saturating_sub(last_tick.elapsed());
        let patience = if can_tick { until_tick.min(LOOK_EVERY) } else { LOOK_EVERY };
        let action = match inbox.recv_timeout(patience) {
            Ok(Some(Event::Key(key))) => action_for(key, &mut view, &game),
            Ok(Some(Event::Paste(text))) => Some(Action::open(Input::Pasted(text.into()))),
            Ok(Some(Event::Resize(..))) => {
                terminal.forget();
                None
            }
            _ => None,
        };
        if let Some(action) = action {
            said_before = game.notice.as_ref().map(|notice| notice.id);
            thread.send(action);
        }
        game = thread.poll().unwrap_or(game);
    }
    drop(terminal);
    // The game's screen is gone, and with it the word of a last save.
    match game.notice.filter(|notice| game.has_ended && Some(notice.id) != said_before) {
        Some(last) if last.level == Level::Info && last.offers.is_empty() => {
            Ok(writeln!(io::stdout(), "{}", last.text)?)
        }
        Some(last) if last.level == Level::Error => {
            say(last.text);
            Ok(())
        }
        _ => Ok(()),
    }
}
