//! Which of the window's events egui is given in each frame.

use std::mem;

use bevy::prelude::*;
use bevy_egui::{
    EguiInput, EguiPreUpdateSet,
    egui::{Event, Modifiers},
};

pub fn plugin(app: &mut App) {
    let pace = |inputs: Query<&mut EguiInput>, mut pacer: Local<Pacer>| {
        for mut input in inputs {
            pacer.pace(&mut input.events);
        }
    };
    app.add_systems(
        PreUpdate,
        pace.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    );
}

#[derive(Default)]
pub struct Pacer {
    modifiers: Modifiers,
    waiting: Vec<Event>,
}

impl Pacer {
    /// Takes the events that have arrived, and leaves those that are due.
    pub fn pace(&mut self, events: &mut Vec<Event>) {
        // bevy_egui reports the modifier keys in every frame, and any event asks for another frame.
        events.retain(|event| match event {
            Event::ModifiersChanged(now) => mem::replace(&mut self.modifiers, *now) != *now,
            _ => true,
        });
        events.splice(..0, self.waiting.drain(..));
        // egui acts on the pointer as it is at the end of a frame, so a drag's press, its moves,
        // its release and what follows each need a frame of their own.
        let mut after_button = false;
        let mut after_move = false;
        let first_late = events.iter().position(|event| match event {
            Event::PointerButton { pressed, .. } => {
                after_button = true;
                mem::take(&mut after_move) && !pressed
            }
            Event::PointerMoved(_) | Event::PointerGone => {
                after_move = true;
                after_button
            }
            _ => false,
        });
        self.waiting = events.split_off(first_late.unwrap_or(events.len()));
    }
}
