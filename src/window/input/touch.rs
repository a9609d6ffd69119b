//! Touch: a tap blasts, one finger orbits or in 2D pans, and two pan and pinch.

use std::collections::BTreeMap;

use bevy::{input::touch::TouchPhase, prelude::*, window::WindowEvent};

use super::pointer::Picker;
use crate::window::prelude::*;

pub fn read_touch(
    mut events: MessageReader<WindowEvent>,
    mut intents: MessageWriter<Intent>,
    mut fingers: Local<BTreeMap<u64, Vec2>>,
    mut tap: Local<Option<Vec2>>,
    areas: Res<WindowAreas>,
    picker: Picker,
) {
    for event in events.read() {
        let WindowEvent::TouchInput(touch) = event else { continue };
        let to = touch.position * areas.scale;
        let other = fingers.iter().find(|(id, _)| **id != touch.id).map(|(_, at)| *at);
        tap.take_if(|from| other.is_some() || !picker.is_click(*from, to));
        match (touch.phase, fingers.remove(&touch.id), other) {
            (TouchPhase::Started, ..) if areas.shows_scene_at(to) => {
                *tap = other.is_none().then_some(to)
            }
            (TouchPhase::Moved, Some(from), None) if picker.is_flat() => {
                intents.write(Intent::Pan(to - from));
            }
            (TouchPhase::Moved, Some(from), None) => {
                intents.write(Intent::Orbit(to - from));
            }
            (TouchPhase::Moved, Some(from), Some(other)) => {
                let pinch = to.distance(other).max(1.0) / from.distance(other).max(1.0);
                intents.write_batch([
                    Intent::Pan((to - from) / 2.0),
                    Intent::Zoom(pinch, Some(to.midpoint(other))),
                ]);
            }
            (TouchPhase::Ended, Some(_), None) => {
                intents.write_batch(tap.take().and_then(|at| picker.blast(at, true)));
                continue;
            }
            _ => continue,
        }
        fingers.insert(touch.id, to);
    }
}
