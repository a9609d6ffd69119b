//! The game in a terminal.

mod ask;
mod events;
mod raw;
mod view;

use std::{
    io::{self, IsTerminal, Write},
    iter, mem,
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

use crate::{
    console::say,
    game::{Action, Game, GameThread, Input, Level, Snapshot, Ticker, ViewportMove, WorldAction},
    keys::{Command, FrontEnd},
};
use events::next_events;
use raw::RawTerminal;
use view::TextView;

pub use ask::ask;

/// A terminal shows no more frames than this, so faster runs take several steps to a frame.
const FRAME: Duration = Duration::from_millis(33);

/// How often an idle game looks whether its terminal is still there.
const LOOK_EVERY: Duration = Duration::from_millis(500);

fn action_for(key: KeyEvent, view: &mut TextView, game: &Snapshot) -> Option<Action> {
    let (name, is_capital) = match key.code {
        KeyCode::Char(letter) => (letter.to_lowercase().to_string(), letter.is_uppercase()),
        KeyCode::Esc => ("escape".into(), false),
        named => (format!("{named:?}").to_lowercase(), false),
    };
    let [ctrl, shift] =
        [KeyModifiers::CONTROL, KeyModifiers::SHIFT].map(|held| key.modifiers.contains(held));
    let is_endless = game.world.now.is_endless();
    let look = |viewport_move| Some(WorldAction::MoveViewport(viewport_move).into());
    match FrontEnd::Terminal.command(&name, ctrl, shift || is_capital)? {
        Command::Game(action) => return Some(action),
        Command::Escape if game.world.seeking.is_some() => {
            return Some(WorldAction::StopSeeking.into());
        }
        Command::Escape => return Some(Action::Dismiss),
        Command::Digit(index) => {
            let asked = game.question.as_ref().or(game.notice.as_ref())?;
            return Some(asked.offers.get(index)?.1.clone());
        }
        Command::Arrow([x, y]) if is_endless => {
            return look(ViewportMove::Pan([x as f64 / 4.0, y as f64 / 4.0, 0.0]));
        }
        Command::Page(way) if is_endless && game.world.now.is_flat() => {
            return look(ViewportMove::Zoom((-way as f64).exp2(), [0.0; 3]));
        }
        Command::Frame if is_endless => {
            view.frame();
            return look(ViewportMove::Follow(true));
        }
        Command::Arrow([x, y]) => view.pan(x, y, 0),
        Command::Page(z) => view.pan(0, 0, z),
        Command::Frame => view.frame(),
        Command::Comments => view.comment_page += 1,
        Command::KeyList => view.show_keys ^= true,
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
    let (mut view, mut screen) = (TextView::new(), [0; 2]);
    let (mut ticker, mut last_tick) = (Ticker::default(), Instant::now());
    let mut said_before = game.notice.as_ref().map(|notice| notice.id);
    while !game.has_ended && io::stdout().is_terminal() {
        ensure!(!thread.is_gone(), "the game stopped after an error");
        let (columns, rows) = crossterm::terminal::size()?;
        terminal.show(view.lines(&game, columns.into(), rows.into()))?;
        if mem::replace(&mut screen, view.screen) != view.screen {
            thread.send(WorldAction::MoveViewport(ViewportMove::Screen(screen)));
        }
        let pace = game.world.pace;
        let can_tick = pace.running && !thread.is_busy();
        if !pace.running || can_tick && last_tick.elapsed() >= FRAME {
            let now = Instant::now();
            ticker.pass(now - mem::replace(&mut last_tick, now), pace);
            if let Some(tick) = ticker.take(pace, u64::MAX, FRAME) {
                thread.send(tick);
            }
        }
        let until_tick = ticker.wait(pace).max(FRAME).saturating_sub(last_tick.elapsed());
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
        if !pace.running {
            last_tick = Instant::now();
        }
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
