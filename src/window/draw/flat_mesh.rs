//! Merged meshes of flat-coloured faces, drawn by `flat_mesh.wgsl`.

use bevy::math::{Vec2, Vec3, Vec4};
use bytemuck::{Pod, Zeroable};

use super::cubes::cube_corners;

#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Vertex {
    position: Vec3,
    /// Its place on the face, in cubes.
    cubes: Vec2,
    colour: [f32; 4],
    /// A face's normal, or the way along a line.
    direction: Vec3,
}

/// The middle of a cube, where no line is ruled.
const UNRULED: Vec2 = Vec2::splat(0.5);

/// A mesh being built. Faces are ruled at every whole unit from their corner.
#[derive(Clone, Default, PartialEq)]
pub struct FlatMesh {
    pub(super) corners: Vec<Vertex>,
    pub(super) indices: Vec<u32>,
    pub(super) is_lines: bool,
}

impl FlatMesh {
    pub(super) fn positions(&self) -> impl Iterator<Item = Vec3> {
        self.corners.iter().map(|corner| corner.position)
    }

    pub fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }

    pub fn quad(&mut self, corner: Vec3, along: Vec3, across: Vec3, colour: Vec4) {
        let first = self.corners.len() as u32;
        self.indices.extend([0, 1, 2, 0, 2, 3].map(|index| first + index));
        self.corners.extend([Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|part| Vertex {
            position: corner + along * part.x + across * part.y,
            cubes: part * Vec2::new(along.length(), across.length()),
            colour: colour.into(),
            direction: along.cross(across),
        }));
    }

    /// A face that is not ruled.
    pub fn plate(&mut self, corner: Vec3, along: Vec3, across: Vec3, colour: Vec4) {
        self.quad(corner, along, across, colour);
        self.corners.iter_mut().rev().take(4).for_each(|corner| corner.cubes = UNRULED);
    }

    /// The lower or the higher face of a box along an axis.
    pub fn face(&mut self, low: Vec3, sides: Vec3, axis: usize, higher: bool, colour: Vec4) {
        let side = |offset: usize| Vec3::AXES[(axis + offset) % 3] * sides;
        let [along, across] = if higher { [side(1), side(2)] } else { [side(2), side(1)] };
        self.quad(low + side(0) * f32::from(higher), along, across, colour);
    }

    pub fn cuboid(&mut self, low: Vec3, sides: Vec3, colour: Vec4) {
        (0..6).for_each(|face| self.face(low, sides, face / 2, face % 2 == 1, colour));
    }

    /// Adds another mesh's faces, moved.
    pub fn append(&mut self, other: Self, moved: impl Fn(Vec3) -> Vec3) {
        let first = self.corners.len() as u32;
        self.indices.extend(other.indices.iter().map(|index| first + index));
        let corners = other.corners.into_iter();
        self.corners
            .extend(corners.map(|corner| Vertex { position: moved(corner.position), ..corner }));
    }

    /// The twelve edges of a box.
    pub fn outline(sides: Vec3, colour: Vec4) -> Self {
        let mut lines = Self { is_lines: true, ..Self::default() };
        for (corner, axis) in
            cube_corners().into_iter().flat_map(|at| Vec3::AXES.map(|axis| (at, axis)))
        {
            if corner.dot(axis) == 0.0 {
                // The shader spreads each end to both sides.
                lines.quad(corner * sides, Vec3::ZERO, axis * sides, colour);
                for (corner, side) in lines.corners.iter_mut().rev().zip([-1.0, 1.0, 1.0, -1.0]) {
                    corner.cubes = Vec2::splat(side);
                    corner.direction = axis;
                }
            }
        }
        lines
    }
}
