//! Keys, the pointer, touch and dropped files become intents.
//!
//! All read the window's events in order, so that nothing is lost when a frame is slow.

mod keys;
mod picking;
mod pointer;
mod touch;

use bevy::prelude::*;

use super::state::Phase;

pub fn plugin(app: &mut App) {
    app.init_resource::<keys::Modifiers>().init_resource::<pointer::Pointer>();
    app.add_systems(
        Update,
        (keys::read_keys, pointer::read_pointer, touch::read_touch).chain().in_set(Phase::Input),
    );
    app.add_systems(Last, pointer::end_gesture);
}
