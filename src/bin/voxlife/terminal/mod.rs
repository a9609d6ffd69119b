//! The game in a terminal.

mod ask;
mod raw;
mod view;

use std::{
    io::{self, Write},
    sync::atomic::Ordering,
    time::{Duration, Instant},
};

use anyhow::Result;
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use voxlife::formats::ReadOptions;

pub use ask::ask;

use crate::{
    cli::progress::interrupt_flag,
    game::{Action, Game, GameThread, Input, Level, Snapshot},
};
use raw::RawTerminal;
use view::View;

/// A terminal shows no more frames than this, so faster runs take several steps to a frame.
const FRAME: Duration = Duration::from_millis(33);

enum Request {
    Nothing,
    Game(Action),
    Quit,
}

fn request(key: KeyEvent, view: &mut View, game: &Snapshot) -> Request {
    let shifted = key.modifiers.contains(KeyModifiers::SHIFT);
    match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
        (KeyCode::Char('c' | 'q' | 'd'), true) | (KeyCode::Char('q' | 'Q'), false) => {
            return Request::Quit;
        }
        (KeyCode::Char('z'), true) if !shifted => return Request::Game(Action::Undo),
        (KeyCode::Char('z' | 'Z' | 'y'), true) => return Request::Game(Action::Redo),
        (KeyCode::Enter, _) => {
            return Action::for_key('\n').map_or(Request::Nothing, Request::Game);
        }
        (KeyCode::Esc, _) => return Request::Game(Action::Say(None)),
        (KeyCode::Left, _) => view.pan(-1, 0, 0),
        (KeyCode::Right, _) => view.pan(1, 0, 0),
        (KeyCode::Up, _) => view.pan(0, -1, 0),
        (KeyCode::Down, _) => view.pan(0, 1, 0),
        (KeyCode::PageUp, _) => view.pan(0, 0, -1),
        (KeyCode::PageDown, _) => view.pan(0, 0, 1),
        (KeyCode::Char('f' | 'F'), false) => view.frame(),
        (KeyCode::Char('c' | 'C'), false) => view.comment_page += 1,
        (KeyCode::Char('h' | 'H' | '?'), false) => view.show_keys = !view.show_keys,
        (KeyCode::Char(digit @ '1'..='9'), false) => {
            let offer = game
                .notice
                .iter()
                .flat_map(|notice| &notice.offers)
                .nth(digit as usize - '1' as usize);
            return offer.map_or(Request::Nothing, |(_, action)| Request::Game(action.clone()));
        }
        (KeyCode::Char(letter), false) => {
            return Action::for_key(letter).map_or(Request::Nothing, Request::Game);
        }
        _ => {}
    }
    Request::Nothing
}

pub fn play(game: Game) -> Result<()> {
    let interrupted = interrupt_flag();
    let (mut driver, mut game) = GameThread::start(game, |snapshot| snapshot, || ());
    let (mut screen, mut view) = (RawTerminal::enter()?, View::default());
    let (mut last_tick, mut stale) = (Instant::now(), true);
    while !interrupted.load(Ordering::Relaxed) {
        if let Some(newer) = driver.poll() {
            (game, stale) = (newer, true);
        }
        if std::mem::take(&mut stale) {
            let (columns, rows) = crossterm::terminal::size()?;
            screen.show(view.lines(&game, columns.into(), rows.into()))?;
        }
        let (period, waited) = (game.interval.max(FRAME), last_tick.elapsed());
        if game.running && waited >= period && !driver.is_busy() {
            let steps = period
                .as_micros()
                .checked_div(game.interval.as_micros())
                .map_or(u64::MAX, |steps| steps as u64);
            driver.send(Action::Advance { steps, within: FRAME });
            last_tick = Instant::now();
        }
        let until_tick =
            if game.running { period.saturating_sub(last_tick.elapsed()) } else { Duration::MAX };
        let patience =
            if driver.is_busy() { Duration::from_millis(3) } else { until_tick.min(FRAME * 6) };
        if !event::poll(patience)? {
            continue;
        }
        stale = true;
        match event::read()? {
            Event::Key(key) if !key.is_release() => match request(key, &mut view, &game) {
                Request::Nothing => {}
                Request::Quit => break,
                Request::Game(Action::Save) => {
                    driver.send(Action::Save);
                    game = driver.settle().unwrap_or(game);
                    if let Some(saved) =
                        game.notice.as_ref().filter(|notice| notice.level == Level::Info)
                    {
                        drop(screen);
                        return Ok(writeln!(io::stdout(), "{}", saved.text)?);
                    }
                }
                Request::Game(action) => driver.send(action),
            },
            Event::Paste(text) => {
                driver.send(Action::Open(Input::Pasted(text.into()), ReadOptions::default()))
            }
            Event::Resize(..) => screen.forget(),
            _ => {}
        }
    }
    Ok(())
}
