//! Gives egui each key with the modifiers that were held at its moment. bevy_egui takes them as they
//! are at the frame's end, so a quick Ctrl+A in a slow frame would type an "a".

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
    window::WindowEvent,
};
use bevy_egui::{
    EguiClipboard, EguiGlobalSettings, EguiInputSet, PrimaryEguiContext,
    egui::{self, Event},
    helpers::{bevy_to_egui_key, bevy_to_egui_physical_key},
    input::{EguiInputEvent, ModifierKeysState},
};

pub fn plugin(app: &mut App) {
    let mut settings = app.world_mut().resource_mut::<EguiGlobalSettings>();
    settings.input_system_settings.run_write_keyboard_input_messages_system = false;
    app.add_systems(PreUpdate, pass_keys.in_set(EguiInputSet::ReadBevyMessages));
}

fn events_of(
    input: &KeyboardInput,
    held: &mut ModifierKeysState,
    paste: impl FnOnce() -> Option<String>,
) -> Vec<Event> {
    let pressed = input.state.is_pressed();
    let mut text = None;
    match &input.logical_key {
        Key::Shift => held.shift = pressed,
        Key::Control => held.ctrl = pressed,
        Key::Alt => held.alt = pressed,
        Key::Super | Key::Meta => held.win = pressed,
        Key::Space => text = Some(" "),
        Key::Character(letters) if !letters.contains(char::is_control) => text = Some(letters),
        _ => {}
    }
    let modifiers = held.to_egui_modifiers();
    let physical_key = bevy_to_egui_physical_key(&input.key_code);
    let key = bevy_to_egui_key(&input.logical_key).or(physical_key);
    let edit = match key.filter(|_| pressed && modifiers.command) {
        Some(egui::Key::C) => Some(Event::Copy),
        Some(egui::Key::X) => Some(Event::Cut),
        Some(egui::Key::V) => paste().map(Event::Paste),
        _ => None,
    };
    let text = text
        .filter(|_| pressed && held.text_input_is_allowed())
        .map(|text| Event::Text(text.into()));
    let key = key.map(|key| Event::Key { key, physical_key, pressed, repeat: false, modifiers });
    [text, key, edit].into_iter().flatten().collect()
}

fn pass_keys(
    mut events: MessageReader<WindowEvent>,
    mut to_egui: MessageWriter<EguiInputEvent>,
    mut clipboard: ResMut<EguiClipboard>,
    mut held: Local<ModifierKeysState>,
    context: Single<Entity, With<PrimaryEguiContext>>,
) {
    for event in events.read() {
        match event {
            WindowEvent::WindowFocused(_) => *held = default(),
            WindowEvent::KeyboardInput(input) => {
                let events = events_of(input, &mut held, || clipboard.get_text());
                to_egui.write_batch(
                    events.into_iter().map(|event| EguiInputEvent { context: *context, event }),
                );
            }
            _ => {}
        }
    }
}

#[test]
fn a_letter_types_only_while_no_command_key_is_held() {
    use bevy::input::ButtonState::{Pressed, Released};
    let command = if cfg!(target_os = "macos") { Key::Super } else { Key::Control };
    let letter = |text: &str| (Key::Character(text.into()), Pressed);
    let keys =
        [letter("a"), (command.clone(), Pressed), letter("o"), (command, Released), letter("b")];
    let mut held = ModifierKeysState::default();
    let events = keys.into_iter().flat_map(|(logical_key, state)| {
        let (key_code, window) = (KeyCode::Fn, Entity::PLACEHOLDER);
        events_of(
            &KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window },
            &mut held,
            || None,
        )
    });
    let typed: Vec<_> = events.filter(|event| matches!(event, Event::Text(_))).collect();
    assert_eq!(typed, ["a", "b"].map(|text| Event::Text(text.into())));
}
