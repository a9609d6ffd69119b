//! Painting the panel takes a software renderer a fifth of each frame, and it seldom changes. So
//! egui's work is dropped while it is the same, and the last picture of it is shown again.

use bevy::{
    prelude::*,
    render::extract_resource::{ExtractResource, ExtractResourcePlugin},
};
use bevy_egui::{
    EguiPostUpdateSet, EguiRenderOutput,
    egui::{ClippedPrimitive, epaint::Primitive},
};

use super::refining::Refinement;
use crate::window::draw::device::Device;

pub fn plugin(app: &mut App) {
    app.init_resource::<Repaint>().add_plugins(ExtractResourcePlugin::<Repaint>::default());
    let between = drop_repeats
        .after(EguiPostUpdateSet::ProcessOutput)
        .before(EguiPostUpdateSet::PostProcessOutput);
    app.add_systems(PostUpdate, between.run_if(|device: Res<Device>| device.is_software));
}

/// What is to be done with egui's picture of this frame.
#[derive(Resource, ExtractResource, Clone, Copy, Default, PartialEq)]
pub enum Repaint {
    #[default]
    Show,
    Keep,
    /// It is empty, and the one that was kept stands for it.
    Reuse,
}

/// A new texture may reach the device a frame or two late.
const FRAMES_TO_SETTLE: u32 = 3;

fn is_same(a: &ClippedPrimitive, b: &ClippedPrimitive) -> bool {
    a.clip_rect == b.clip_rect
        && matches!((&a.primitive, &b.primitive), (Primitive::Mesh(a), Primitive::Mesh(b)) if a == b)
}

fn drop_repeats(
    mut output: Single<&mut EguiRenderOutput>,
    mut repaint: ResMut<Repaint>,
    mut last: Local<Vec<ClippedPrimitive>>,
    mut repeats: Local<u32>,
    refinement: Res<Refinement>,
) {
    let is_repeat = refinement.was_drawn
        && output.textures_delta.is_empty()
        && output.paint_jobs.len() == last.len()
        && output.paint_jobs.iter().zip(&*last).all(|(a, b)| is_same(a, b));
    *repeats = if is_repeat { repeats.saturating_add(1) } else { 0 };
    *repaint = match *repeats {
        0 => {
            last.clone_from(&output.paint_jobs);
            Repaint::Show
        }
        1..FRAMES_TO_SETTLE => Repaint::Show,
        FRAMES_TO_SETTLE => Repaint::Keep,
        _ => {
            output.paint_jobs.clear();
            Repaint::Reuse
        }
    };
}
