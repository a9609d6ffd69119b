//! The connected pieces of a mesh, and what kind of surface each is.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use glam::DVec3;

use super::lines::{corners_of, normal};
use crate::{formats::shapes::Mesh, sets::Sets};

/// The mean of a sheet's normals is longer than this. That of a closed surface is 0, of a dome
/// 0.5, and of a plane 1.
const OPENNESS_OF_A_SHEET: f64 = 0.6;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum PieceKind {
    /// The outside of a solid, perhaps with holes.
    Skin,
    /// Every face is there twice, once each way.
    TwoSided,
    /// It encloses nothing, as a terrain does not.
    Sheet,
}

#[derive(Clone)]
pub(super) struct Piece {
    pub surface: PieceKind,
    pub bounds: [DVec3; 2],
    area: f64,
    facing: DVec3,
    /// The hashes of its edges, which cancel where there is no rim.
    rim: u64,
}

pub(super) struct Pieces {
    pub all: Vec<Piece>,
    of_corner: Vec<u32>,
}

impl Pieces {
    pub fn of(mesh: &Mesh) -> Self {
        let mut sets = Sets::new(mesh.corners.len());
        for &[a, b, c] in &mesh.triangles {
            sets.join(a as usize, b as usize);
            sets.join(a as usize, c as usize);
        }
        let mut pieces = Self { all: Vec::new(), of_corner: Vec::new() };
        for (corner, at) in mesh.corners.iter().map(|&at| DVec3::from(at)).enumerate() {
            let first = sets.find(corner);
            let number = pieces.of_corner.get(first).copied().unwrap_or(pieces.all.len() as u32);
            if first == corner {
                let (surface, facing) = (PieceKind::TwoSided, DVec3::ZERO);
                pieces.all.push(Piece { surface, bounds: [at; 2], area: 0.0, facing, rim: 0 });
            }
            pieces.of_corner.push(number);
            let [low, high] = &mut pieces.all[number as usize].bounds;
            (*low, *high) = (low.min(at), high.max(at));
        }
        pieces.classify(mesh);
        pieces
    }

    fn classify(&mut self, mesh: &Mesh) {
        // The normals round each corner, weighed by their angles, and the sum of those angles.
        let mut fans = vec![glam::Vec4::ZERO; mesh.corners.len()];
        let hasher = BuildHasherDefault::<DefaultHasher>::new();
        for triangle in &mesh.triangles {
            let corners = corners_of(mesh, triangle);
            let normal = normal(corners);
            let piece = &mut self.all[self.of_corner[triangle[0] as usize] as usize];
            piece.area += normal.length();
            piece.facing += normal;
            let Some(facing) = normal.try_normalize() else { continue };
            for (own, next, last) in [(0, 1, 2), (1, 2, 0), (2, 0, 1)] {
                let angle =
                    (corners[next] - corners[own]).angle_between(corners[last] - corners[own]);
                fans[triangle[own] as usize] += (facing.extend(1.0) * angle).as_vec4();
                let [from, to] = [triangle[own], triangle[next]];
                piece.rim ^= hasher.hash_one((from.min(to), from.max(to)));
            }
        }
        for (fan, &piece) in fans.iter().zip(&self.of_corner) {
            if fan.truncate().length() > 0.2 * fan.w {
                self.all[piece as usize].surface = PieceKind::Skin;
            }
        }

        // The patches of a cracked solid are open too, but together they are not.
        let area: f64 = self.all.iter().map(|piece| piece.area).sum();
        let facing: DVec3 = self.all.iter().map(|piece| piece.facing).sum();
        for piece in self.all.iter_mut().filter(|_| facing.length() > OPENNESS_OF_A_SHEET * area) {
            if piece.rim != 0 && piece.facing.length() > OPENNESS_OF_A_SHEET * piece.area {
                piece.surface = PieceKind::Sheet;
            }
        }
    }

    /// The triangles of one kind of surface, each with the number of its piece.
    pub fn triangles<'a>(
        &'a self,
        mesh: &'a Mesh,
        surface: PieceKind,
    ) -> impl Iterator<Item = (u32, [DVec3; 3])> + 'a {
        mesh.triangles.iter().filter_map(move |triangle| {
            let piece = self.of_corner[triangle[0] as usize];
            (self.all[piece as usize].surface == surface)
                .then(|| (piece, corners_of(mesh, triangle)))
        })
    }
}
