//! Where the camera stands, and how it fits the grid or its cells into the free part of the window.

use bevy::{math::Affine3A, prelude::*};
use voxlife::life::Bounds;

use super::{hud, stage::Stage};
use crate::window::{draw::cube_corners, prelude::*};

pub const FIELD_OF_VIEW: f32 = 0.56;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub yaw: f32,
    pub pitch: f32,
    /// 1 frames the grid.
    pub zoom: f32,
    /// From the point that frames the grid to the one looked at.
    pub shift: Vec3,
}

impl Pose {
    pub fn home(mode: Mode) -> Self {
        let [yaw, pitch] = if mode == Mode::Flat { [0.0; 2] } else { [0.6, 0.36] };
        Self { yaw, pitch, zoom: 1.0, shift: Vec3::ZERO }
    }

    pub fn rotation(self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.yaw, -self.pitch, 0.0)
    }

    pub fn toward(self, other: Self, share: f32) -> Self {
        Self {
            yaw: self.yaw.lerp(other.yaw, share),
            pitch: self.pitch.lerp(other.pitch, share),
            zoom: self.zoom * (other.zoom / self.zoom).powf(share),
            shift: self.shift.lerp(other.shift, share),
        }
    }
}

/// How the grid is framed at a zoom of 1.
pub struct Framing {
    /// The pixel and the point in the middle.
    pub centre: Vec2,
    pub focus: Vec3,
    pub pixels_a_unit: f32,
    room: Vec2,
    /// One over the eye's distance, which is 0 for an orthographic camera.
    perspective: f32,
}

impl Framing {
    pub fn new(stage: &Stage, areas: &WindowAreas, settings: &Settings) -> Self {
        let mut room = areas.free;
        if stage.is_canvas {
            return Self {
                centre: room.center(),
                focus: Vec3::ZERO,
                pixels_a_unit: (room.height() / 2.0).max(1.0),
                room: room.half_size(),
                perspective: 0.0,
            };
        }
        let margins = hud::margins(areas, settings);
        room.min.x += margins.left;
        let (reach, below) = if stage.mode == Mode::Flat {
            // A flat world fills its corners, so it keeps clear of the HUD.
            room.min.y += margins.top;
            room.max.y -= margins.bottom;
            (stage.half_sides().xy() + 0.02, 0.062_f32)
        } else {
            // The ends of a long world come nearer the camera than a cube's corners do.
            (
                Vec2::splat(0.69 + 0.38 * stage.half_sides().max_element()),
                (stage.half_sides().y * 0.28).max(0.16),
            )
        };
        let below = if stage.has_terrain {
            below
        } else {
            below.min(0.13) / if stage.mode == Mode::Flat { 4.0 } else { 1.8 }
        };
        let pixels_a_unit = (room.half_size() / (reach + Vec2::Y * below)).min_element().max(1.0);
        let nearness = if stage.mode == Mode::Flat { 0.0 } else { 0.07 };
        let focus = Vec3::NEG_Y * (below + nearness);
        let distance = areas.size.y / pixels_a_unit / 2.0 / (FIELD_OF_VIEW / 2.0).tan();
        let perspective = f32::from(!settings.orthographic[stage.mode as usize]) / distance;
        Self { perspective, centre: room.center(), focus, pixels_a_unit, room: room.half_size() }
    }

    /// The pose that fills the view with the live cells, if there are any.
    pub fn on_cells(&self, pose: Pose, stage: &Stage, packed: &PackedSnapshot) -> Option<Pose> {
        let cells = packed.game.world.view.grid().extent().filter(|_| stage.mode != Mode::Stack)?;
        let sides = UVec3::from(cells.sides()).as_vec3();
        let middle = UVec3::from(cells.min).as_vec3() + sides / 2.0;
        let sampled = packed.volume.sampled_cells.iter();
        let radius =
            sampled.map(|cell| (cell.as_vec3() + 0.5).distance(middle) + 1.0).fold(0.0, f32::max);
        let close = self.on_box(pose, stage, cells, radius);
        let closest: f32 = self.closest_zoom(close, stage, packed);
        Some(Pose { zoom: close.zoom.min((closest * 0.96).max(closest.min(1.0))), ..close })
    }

    /// The largest zoom from this pose at which no cell is out of view.
    pub fn closest_zoom(&self, pose: Pose, stage: &Stage, packed: &PackedSnapshot) -> f32 {
        let extent = packed.game.world.view.grid().extent().filter(|_| stage.mode != Mode::Stack);
        let [low, high] = extent.map_or([UVec3::ZERO, stage.sides], |cells| {
            [cells.min.into(), UVec3::from(cells.max) + 1]
        });
        let view_from_cell = Affine3A::from_quat(pose.rotation().inverse())
            * Affine3A::from_translation(-self.focus - pose.shift)
            * stage.world_from_cell;
        let corners = packed.volume.hull.iter().flat_map(|ends| {
            let [from, to] = ends.map(|end| end.clamp(low, high).as_vec3());
            cube_corners()
                .map(|corner| view_from_cell.transform_point3(from + (to - from) * corner))
        });
        let needs = |at: Vec3| {
            (at.xy().abs() * self.pixels_a_unit / self.room).max_element() + at.z * self.perspective
        };
        corners.map(needs).fold(0.0_f32, f32::max).recip()
    }

    /// The pose that fills the view with a box, whose cells lie within `radius` of its middle.
    pub fn on_box(&self, pose: Pose, stage: &Stage, cells: Bounds, radius: f32) -> Pose {
        // Very close, a few cubes are no longer a pattern.
        const LEAST_CELLS_IN_VIEW: f32 = 7.0;
        let sides = UVec3::from(cells.sides()).as_vec3();
        let middle = UVec3::from(cells.min).as_vec3() + sides / 2.0;
        let reach = match stage.mode {
            Mode::Flat => sides.xy() / 2.0 * 1.2,
            _ => Vec2::splat(radius.max(sides.max_element() * 0.55) * 1.08),
        };
        let cell = stage.world_from_cell.to_scale_rotation_translation().0.abs().max_element();
        let zoom = (self.room / (reach.max(Vec2::splat(LEAST_CELLS_IN_VIEW)) * cell)).min_element()
            / self.pixels_a_unit;
        let shift = stage.world_from_cell.transform_point3(middle) - self.focus;
        // Cells that fill their grid are framed as it is, with the terrain in view.
        let share = ((zoom - 1.0) * 4.0).clamp(0.0, 1.0);
        Pose { zoom: zoom.max(1.0), shift: shift * share, ..pose }
    }
}
