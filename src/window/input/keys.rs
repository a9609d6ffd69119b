//! The keyboard, and the other events that are commands.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
    window::WindowEvent,
};
use voxlife::life::Symmetry;

use crate::{
    game::{
        Action, DiscoverAction, EditAction, FileAction, Input, Leaving, Selecting, SelectionEdit,
        Snapshot, WorldAction,
    },
    window::state::{
        intent::{Intent, Purpose},
        packing::PackedSnapshot,
        settings::{Settings, Tool, WindowAreas},
    },
};

const PAN_PIXELS: f32 = 40.0;
const ZOOM_STEP: f32 = 1.2;

#[derive(Resource, Default)]
pub struct Modifiers {
    command: bool,
    pub shift: bool,
}

/// The letter or digit that a key stands for. Where the layout gives no Latin letter, as in Russian,
/// or needs Shift for digits, as in French, that is what a US keyboard has in the key's place.
fn letter_of(key: &KeyboardInput) -> Option<char> {
    let name = format!("{:?}", key.key_code);
    let placed = |prefix| name.strip_prefix(prefix)?.parse::<char>().ok();
    let typed = match &key.logical_key {
        Key::Character(text) => text.chars().next(),
        _ => None,
    };
    let letter = match typed {
        Some(typed)
            if typed.is_ascii_alphanumeric()
                || "+-=_.".contains(typed)
                    && !('1'..='5').contains(&placed("Digit").unwrap_or('0')) =>
        {
            Some(typed)
        }
        Some(typed) if typed.is_ascii() => placed("Digit"),
        _ => placed("Key").or(placed("Digit")).or((key.key_code == KeyCode::Period).then_some('.')),
    };
    letter.map(|letter| letter.to_ascii_lowercase())
}

fn intent_for(
    key: &KeyboardInput,
    modifiers: &Modifiers,
    settings: &mut ResMut<Settings>,
    game: &Snapshot,
) -> Option<Intent> {
    let is_selecting = settings.tool == Tool::Select && game.edit.selection.is_some();
    let edit = |edit| Some(EditAction::EditSelection(edit).into());
    let letter = match &key.logical_key {
        Key::Character(_) => letter_of(key)?,
        Key::Space => ' ',
        Key::Enter => '\n',
        Key::ArrowLeft if modifiers.shift => return Some(Intent::Pan(Vec2::NEG_X * PAN_PIXELS)),
        Key::ArrowRight if modifiers.shift => return Some(Intent::Pan(Vec2::X * PAN_PIXELS)),
        Key::ArrowUp if modifiers.shift => return Some(Intent::Pan(Vec2::NEG_Y * PAN_PIXELS)),
        Key::ArrowDown if modifiers.shift => return Some(Intent::Pan(Vec2::Y * PAN_PIXELS)),
        Key::ArrowLeft if is_selecting => return edit(SelectionEdit::Move([-1, 0, 0])),
        Key::ArrowRight if is_selecting => return edit(SelectionEdit::Move([1, 0, 0])),
        Key::ArrowUp if is_selecting => return edit(SelectionEdit::Move([0, -1, 0])),
        Key::ArrowDown if is_selecting => return edit(SelectionEdit::Move([0, 1, 0])),
        Key::Delete | Key::Backspace => return edit(SelectionEdit::Delete),
        Key::PageUp => return Some(Intent::Zoom(ZOOM_STEP, None)),
        Key::PageDown => return Some(Intent::Zoom(1.0 / ZOOM_STEP, None)),
        Key::Home => return Some(Intent::Home),
        Key::F9 if !key.repeat => return Some(Intent::Record),
        Key::ArrowLeft => return Some(Intent::Turn(Vec3::NEG_Y)),
        Key::ArrowRight => return Some(Intent::Turn(Vec3::Y)),
        Key::ArrowUp => return Some(Intent::Turn(Vec3::NEG_X)),
        Key::ArrowDown => return Some(Intent::Turn(Vec3::X)),
        Key::F12 if !key.repeat => return Some(Intent::Still),
        Key::Escape if game.edit.selection.is_some() => {
            return Some(EditAction::Select(Selecting::Nothing).into());
        }
        Key::Escape => {
            settings.tool = Tool::View;
            return Some(Action::Dismiss.into());
        }
        _ => return None,
    };
    if key.repeat && !"nb+-=z".contains(letter) {
        return None;
    }
    match (letter, modifiers.command) {
        ('z', true) => {
            return Some(
                if modifiers.shift { WorldAction::Redo } else { WorldAction::Undo }.into(),
            );
        }
        ('y', true) => return Some(WorldAction::Redo.into()),
        ('s', true) => return Some(FileAction::Save.into()),
        ('o', true) => return Some(Intent::ChooseFile(Purpose::Open)),
        ('v', true) => return Some(Intent::Paste),
        ('q', true) => return Some(Action::Quit(Leaving::Asking).into()),
        ('a', true) => {
            settings.tool = Tool::Select;
            return Some(EditAction::Select(Selecting::All).into());
        }
        ('c', true) => return edit(SelectionEdit::Copy),
        ('x', true) => return edit(SelectionEdit::Cut),
        (_, true) => {}
        ('d', _) => return Some(DiscoverAction::Surprise { related: modifiers.shift }.into()),
        ('p', _) => return Some(Intent::SwitchProjection),
        ('.', _) => return Some(Intent::FaceCamera),
        ('f', _) => return Some(Intent::Frame),
        ('e', _) => return Some(Intent::Explode),
        ('t', _) => return Some(WorldAction::ToggleStack.into()),
        ('x', _) => settings.hud ^= true,
        ('h', _) => {
            settings.key_list = !(settings.key_list && settings.hud);
            settings.hud = true;
        }
        ('o', _) => settings.panel ^= true,
        ('q', _) if is_selecting => return edit(SelectionEdit::Turn(Symmetry::quarter_turn(2))),
        ('q', _) => settings.stamp.as_mut()?.turn(Symmetry::quarter_turn(2)),
        ('1'..='5', _) => settings.tool = Tool::ALL[letter as usize - '1' as usize].0,
        _ => return Action::for_key(letter).map(Intent::from),
    }
    None
}

pub fn read_keys(
    mut events: MessageReader<WindowEvent>,
    mut intents: MessageWriter<Intent>,
    mut modifiers: ResMut<Modifiers>,
    mut settings: ResMut<Settings>,
    areas: Res<WindowAreas>,
    packed: Res<PackedSnapshot>,
) {
    for event in events.read() {
        match event {
            WindowEvent::KeyboardInput(key) => match key.logical_key {
                Key::Control | Key::Super | Key::Meta => modifiers.command = key.state.is_pressed(),
                Key::Shift => modifiers.shift = key.state.is_pressed(),
                _ if key.state.is_pressed() => {
                    let is_quit = modifiers.command && letter_of(key) == Some('q');
                    if !areas.typing || is_quit || matches!(key.logical_key, Key::F9 | Key::F12) {
                        intents.write_batch(intent_for(
                            key,
                            &modifiers,
                            &mut settings,
                            &packed.game,
                        ));
                    }
                }
                _ => {}
            },
            WindowEvent::WindowFocused(_) => *modifiers = Modifiers::default(),
            WindowEvent::WindowCloseRequested(_) => {
                _ = intents.write(Action::Quit(Leaving::Asking).into())
            }
            WindowEvent::FileDragAndDrop(FileDragAndDrop::DroppedFile { path_buf, .. }) => {
                intents.write(Action::open(Input::File(path_buf.clone())).into());
            }
            _ => {}
        }
    }
}

#[test]
fn a_key_counts_by_its_latin_letter_and_else_by_its_place() {
    for (key_code, typed, letter) in [
        (KeyCode::KeyQ, "й", Some('q')),
        (KeyCode::KeyD, "В", Some('d')),
        (KeyCode::Period, "ю", Some('.')),
        (KeyCode::KeyQ, "a", Some('a')),
        (KeyCode::KeyQ, "'", None),
        (KeyCode::Digit1, "&", Some('1')),
        (KeyCode::Digit2, "é", Some('2')),
        (KeyCode::Digit1, "+", Some('1')),
        (KeyCode::Digit6, "-", Some('-')),
        (KeyCode::NumpadAdd, "+", Some('+')),
    ] {
        let key = KeyboardInput {
            key_code,
            logical_key: Key::Character(typed.into()),
            state: bevy::input::ButtonState::Pressed,
            text: None,
            repeat: false,
            window: Entity::PLACEHOLDER,
        };
        assert_eq!(letter_of(&key), letter, "{typed}");
    }
}
