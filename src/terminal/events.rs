//! The terminal's events. Where it does not mark a paste, as on Windows, a burst of keys is one.

use std::{io, time::Duration};

use crossterm::event::{self, Event, KeyCode, KeyModifiers};

/// Fingers and held keys are slower than this.
const BETWEEN_PASTED_KEYS: Duration = Duration::from_millis(10);
/// A long paste comes in parts.
const BETWEEN_PARTS: Duration = Duration::from_millis(150);
/// A burst of only these is keys that a script or a slow line has bunched. No pattern is so.
const COMMAND_KEYS: &str = " \r+=-_?123456789abcdfhlmnqrs";

fn typed(event: &Event) -> Option<char> {
    let key = event.as_key_event()?;
    // AltGr arrives as Ctrl and Alt together.
    match (key.code, key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL) {
        (KeyCode::Char('j'), true) => Some('\n'),
        (KeyCode::Char(letter), false) => Some(letter),
        (KeyCode::Enter, _) => Some('\r'),
        (KeyCode::Tab, _) => Some('\t'),
        _ => None,
    }
}

/// Waits for an event, and returns it with those that come at once.
pub fn next_events() -> io::Result<Vec<Event>> {
    burst(event::read()?, |patience| event::poll(patience)?.then(event::read).transpose())
}

fn burst(
    first: Event,
    mut within: impl FnMut(Duration) -> io::Result<Option<Event>>,
) -> io::Result<Vec<Event>> {
    let mut events = Vec::new();
    let mut text = String::new();
    let mut has_other_keys = false;
    let mut is_paste = false;
    let mut next = Some(first);
    while let Some(event) = next {
        if !event.is_key_release() {
            let Some(letter) = typed(&event) else {
                next = Some(event);
                break;
            };
            text.push(letter);
            has_other_keys |= !COMMAND_KEYS.contains(letter.to_ascii_lowercase());
            is_paste = has_other_keys && text.len() > 2;
            if !is_paste {
                events.push(event);
            }
        }
        next = within(if is_paste { BETWEEN_PARTS } else { BETWEEN_PASTED_KEYS })?;
    }
    if is_paste {
        events = vec![Event::Paste(text)];
    }
    events.extend(next);
    Ok(events)
}

#[test]
fn a_burst_is_a_paste_unless_it_is_all_commands() {
    let key = |letter| {
        Event::Key(if letter == '\r' { KeyCode::Enter } else { KeyCode::Char(letter) }.into())
    };
    let of = |text: &str| {
        let mut keys = text.chars().map(key);
        burst(keys.next().unwrap(), |_| Ok(keys.next())).unwrap()
    };
    for text in ["x = 3, y = 1, rule = B3/S23\r3o!", "s\r.O.", "1,2\r3,4"] {
        assert_eq!(of(text), [Event::Paste(text.into())]);
    }
    for text in ["nnnnS", "x", "\r\r\r"] {
        assert_eq!(of(text), text.chars().map(key).collect::<Vec<_>>());
    }
}
