//! Rays in the grid's own space.

use bevy::{math::Affine3A, prelude::*};
use voxlife::life::{EMPTY, Grid};

use crate::window::{draw::Lens, state::Uncut};

/// A layer of cells that is drawn on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    pub axis: usize,
    pub layer: i32,
    /// Where along the axis the pointer's ray meets it.
    pub surface: f32,
}

#[derive(Clone, Copy)]
pub struct Ray {
    pub origin: Vec3,
    pub direction: Vec3,
}

impl Ray {
    pub fn through(pixel: Vec2, lens: &Lens, world_from_cell: Affine3A) -> Self {
        let [origin, direction] = lens.ray(pixel);
        let cell_from_world = world_from_cell.inverse();
        let direction = cell_from_world.transform_vector3(direction).normalize();
        Self { origin: cell_from_world.transform_point3(origin), direction }
    }

    /// The cell of a plane that the ray meets, which may lie outside the world.
    pub fn on_plane(self, plane: Plane) -> Option<IVec3> {
        let distance = (plane.surface - self.origin[plane.axis]) / self.direction[plane.axis];
        let mut cell = (self.origin + self.direction * distance).floor();
        cell[plane.axis] = plane.layer as f32;
        (distance >= 0.0 && cell.abs().max_element() < 1e6).then(|| cell.as_ivec3())
    }

    /// The first cube among the shown cells, and the axis of the face that is hit.
    pub fn first_cube(self, grid: &Grid, shown: Uncut) -> Option<(IVec3, usize)> {
        let [first, last] = shown.ends;
        let direction = Vec3::select(
            self.direction.abs().cmplt(Vec3::splat(1e-9)),
            Vec3::splat(1e-9),
            self.direction,
        );
        let forward = direction.cmpgt(Vec3::ZERO);
        let reaches = |corner: IVec3| (corner.as_vec3() - self.origin) / direction;
        let enters = reaches(IVec3::select(forward, first, last + 1));
        let entry = enters.max_element().max(0.0);
        let is_hit = entry < reaches(IVec3::select(forward, last + 1, first)).min_element();
        if !is_hit {
            return None;
        }
        let mut cell = (self.origin + direction * entry).floor().as_ivec3().clamp(first, last);
        let mut axis = enters.max_position();
        while cell == cell.clamp(first, last) {
            if grid.get(cell.as_uvec3().into()) != EMPTY && shown.holds(cell) {
                return Some((cell, axis));
            }
            axis = reaches(IVec3::select(forward, cell + 1, cell)).min_position();
            cell[axis] += direction[axis].signum() as i32;
        }
        None
    }
}
