//! Feeds typing to the file dialog at a pace that it can follow.
//!
//! It takes letters twice if they share a frame with Enter. And it answers a first `/` with the
//! present folder, to which the rest of a typed path would be added.

use bevy_egui::egui::{Context, Event, Key, Modifiers};

#[derive(Default)]
pub struct DialogKeys {
    waiting: Vec<Event>,
    /// The frames that the path's field needs to take the focus.
    pause: u8,
}

impl DialogKeys {
    pub fn pace(&mut self, context: &Context) {
        let has_focus = context.memory(|memory| memory.focused().is_some());
        context.input_mut(|input| {
            let is_typed = |event: &mut Event| matches!(event, Event::Key { .. } | Event::Text(_));
            self.waiting.extend(input.events.extract_if(.., is_typed));
            input.events.extend(self.next_frame(has_focus));
        });
        if !self.waiting.is_empty() {
            context.request_repaint();
        }
    }

    fn next_frame(&mut self, has_focus: bool) -> Vec<Event> {
        if self.pause > 0 {
            self.pause -= 1;
            return Vec::new();
        }
        let slash = Event::Text("/".into());
        let first_text = self.waiting.iter().position(|event| matches!(event, Event::Text(_)));
        let Some(first_text) = first_text else { return std::mem::take(&mut self.waiting) };
        if !has_focus && self.waiting[first_text] == slash {
            self.pause = 2;
            let select_all = pressed(Key::A, Modifiers::COMMAND);
            self.waiting.splice(..=first_text, [select_all, slash]);
            return vec![pressed(Key::Slash, Modifiers::NONE)];
        }
        let is_enter = |event: &Event| matches!(event, Event::Key { key: Key::Enter, .. });
        let enter = self.waiting[first_text..].iter().position(is_enter);
        self.pause = enter.is_some().into();
        self.waiting.drain(..enter.map_or(self.waiting.len(), |at| first_text + at)).collect()
    }
}

fn pressed(key: Key, modifiers: Modifiers) -> Event {
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
}

#[test]
fn enter_waits_for_the_letters_and_a_typed_path_replaces_the_folder() {
    let (text, enter) =
        (|text: &str| Event::Text(text.into()), pressed(Key::Enter, Modifiers::NONE));
    let mut keys = DialogKeys { waiting: vec![text("/"), text("a"), enter.clone()], pause: 0 };
    let frames = (0..8).map(|frame| keys.next_frame(frame > 1)).filter(|events| !events.is_empty());
    let path = vec![pressed(Key::A, Modifiers::COMMAND), text("/"), text("a")];
    assert_eq!(
        Vec::from_iter(frames),
        [vec![pressed(Key::Slash, Modifiers::NONE)], path, vec![enter]]
    );
}
