//! The keyboard, and the other events that are commands.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
    window::WindowEvent,
};
use voxlife::life::Symmetry;

use crate::{
    keys::{Command, FrontEnd},
    window::prelude::*,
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
    let name = match &key.logical_key {
        Key::Character(_) => letter_of(key)?.into(),
        Key::Space => " ".into(),
        named => format!("{named:?}").to_lowercase().replace("arrow", ""),
    };
    let repeats =
        "n b + - = z left right up down pageup pagedown".split(' ').any(|held| held == name);
    let is_selecting = settings.tool == Tool::Select && game.edit.selection.is_some();
    let edit = |edit| Some(EditAction::EditSelection(edit).into());
    let command = FrontEnd::Window.command(&name, modifiers.command, modifiers.shift);
    match command.filter(|_| repeats || !key.repeat)? {
        Command::Game(action) => return Some(action.into()),
        Command::Arrow([x, y]) if is_selecting => {
            return edit(SelectionEdit::Move(
                [x, y, 0].map(|step| i128::from(step) << game.world.view.area.scale),
            ));
        }
        Command::Arrow([x, y]) => return Some(Intent::Turn(Vec3::new(y as f32, x as f32, 0.0))),
        Command::Pan([x, y]) => {
            return Some(Intent::Pan(Vec2::new(x as f32, y as f32) * PAN_PIXELS));
        }
        Command::Page(way) => return Some(Intent::Zoom(ZOOM_STEP.powi(-way as i32), None)),
        Command::Delete => return edit(SelectionEdit::Delete),
        Command::Copy => return edit(SelectionEdit::Copy),
        Command::Cut => return edit(SelectionEdit::Cut),
        Command::TurnCells if is_selecting => {
            return edit(SelectionEdit::Turn(Symmetry::quarter_turn(2)));
        }
        Command::Escape if game.edit.selection.is_some() => {
            return Some(EditAction::Select(Selecting::Nothing).into());
        }
        Command::Escape => {
            settings.tool = Tool::View;
            return Some(Action::Dismiss.into());
        }
        Command::SelectAll => {
            settings.tool = Tool::Select;
            return Some(EditAction::Select(Selecting::All).into());
        }
        Command::Home => return Some(Intent::Home),
        Command::Frame => return Some(Intent::Frame),
        Command::Projection => return Some(Intent::SwitchProjection),
        Command::FaceCamera => return Some(Intent::FaceCamera),
        Command::Explode => return Some(Intent::Explode),
        Command::Still => return Some(Intent::Still),
        Command::Record => return Some(Intent::Record),
        Command::Open => return Some(Intent::ChooseFile(Purpose::Open)),
        Command::SaveNamed => return Some(Intent::save(game)),
        Command::SaveAs => return Some(Intent::ChooseFile(Purpose::SaveAs)),
        Command::Paste => return Some(Intent::Paste),
        Command::TurnCells => settings.stamp.as_mut()?.turn(Symmetry::quarter_turn(2)),
        Command::Digit(index) => settings.tool = Tool::ALL[index].0,
        Command::Panel => settings.panel ^= true,
        Command::Hud => settings.look.hud ^= true,
        Command::KeyList => {
            settings.look.key_list = !(settings.look.key_list && settings.look.hud);
            settings.look.hud = true;
        }
        Command::Comments => {}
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
                intents.write(Action::Quit(Leaving::Asking).into());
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
