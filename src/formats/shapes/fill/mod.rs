//! Which cells a mesh gives: those whose centres are inside it, and those along what is too thin
//! to hold a centre. The mesh is welded, and counts in cells.

mod lines;
mod pieces;
mod rods;
mod votes;

use glam::{DVec3, Vec3};

use super::Mesh;
use crate::formats::{
    error::{ReadError, ReadResult},
    shapes::mesh::check_count,
};
use lines::{LineLattice, corners_of, crossings, normal};
use pieces::Pieces;

const MOST_CROSSINGS: f64 = 2e9;

pub(super) struct Filling {
    lattice: LineLattice,
    /// The connected pieces of the mesh that are smaller than a cell, and give none.
    pub specks: usize,
    pub has_holes: bool,
    /// Whether all of it is specks, which then get a cell each.
    pub is_too_small: bool,
}

impl Filling {
    /// The mesh reaches no centre outside the `cells` from 0.
    pub fn of(mesh: &Mesh, cells: [usize; 3], keeps_thin_parts: bool) -> ReadResult<Self> {
        let work = |triangle: &[u32; 3]| {
            let corners @ [a, b, c] = corners_of(mesh, triangle);
            (normal(corners).abs() / 2.0 + (a - b).abs() + (a - c).abs()).element_sum()
        };
        if mesh.triangles.iter().map(work).sum::<f64>() > MOST_CROSSINGS {
            return Err(ReadError::new(
                "it is too large: the limit for a mesh's area is 2,000,000,000 cell faces",
            ));
        }
        let pieces = Pieces::of(mesh);
        let (mut lattice, has_holes) = votes::inside(mesh, &pieces, cells)?;
        if keeps_thin_parts {
            add_walls(mesh, &mut lattice)?;
            rods::add(mesh, &mut lattice)?;
        }

        let is_too_small = !lattice.alive.contains(&1);
        let mut specks = 0;
        for [low, high] in pieces.all.iter().map(|piece| piece.bounds) {
            let mut around = (0..8).map(|corner| {
                DVec3::select(
                    glam::BVec3::new(corner & 1 > 0, corner & 2 > 0, corner > 3),
                    high,
                    low,
                )
            });
            if is_too_small {
                lattice.set_nearest(low.midpoint(high));
            } else if (high - low).max_element() < 1.5 {
                specks += usize::from(around.all(|at| !lattice.is_alive(at.round())));
            }
        }
        Ok(Self { lattice, specks, has_holes, is_too_small })
    }

    pub fn empty(&mut self, cell: [i64; 3]) {
        let [width, height, depth] = self.lattice.sides;
        if let [Ok(x), Ok(y), Ok(z)] = cell.map(usize::try_from)
            && x < width
            && y < height
            && z < depth
        {
            self.lattice.alive[(z * height + y) * width + x] = 0;
        }
    }

    /// The first cell and the length of each run of live cells along X.
    pub fn runs(&self) -> impl Iterator<Item = ([i64; 3], i64)> + '_ {
        let [width, height, _] = self.lattice.sides;
        self.lattice.alive.chunks(width).enumerate().flat_map(move |(row, cells)| {
            let mut x = 0;
            cells.chunk_by(|a, b| a == b).filter_map(move |run| {
                let first = [x, row % height, row / height].map(|value| value as i64);
                x += run.len();
                (run[0] == 1).then_some((first, run.len() as i64))
            })
        })
    }
}

/// The two faces of a wall are within 25° of parallel.
const OPPOSITE: f32 = -0.9;
/// Of more faces than this between two centres, the rest tell nothing new.
const MOST_COMPARED: usize = 16;

/// Sheets, and walls that pass between two centres. The nearer centre lives.
///
/// ```text
///    a wall        a sheet       the edge of a solid, which gets no cell
///     │ │            │               ╱╲
///   ●─┼─┼───○     ○──┼─●         ○──┼──┼──○
///     │ │            │             ╱    ╲
/// ```
fn add_walls(mesh: &Mesh, lattice: &mut LineLattice) -> ReadResult<()> {
    let mut nearest = Vec::new();
    for axis in 0..3 {
        let mut met = Vec::new();
        for triangle in &mesh.triangles {
            let corners = corners_of(mesh, triangle);
            crossings(corners, axis, |point| {
                if !lattice.is_alive(point.floor()) && !lattice.is_alive(point.ceil()) {
                    let facing = normal(corners).normalize_or_zero().as_vec3();
                    met.push((lattice.index(point.ceil()), point.as_vec3(), facing));
                }
            });
            check_count(met.len())?;
        }
        met.sort_by_key(|(behind, ..)| *behind);
        for between in met.chunk_by(|a, b| a.0 == b.0) {
            let facings = || between.iter().take(MOST_COMPARED).map(|(.., facing)| *facing);
            let is_wall = facings().any(|a| facings().any(|b| a.dot(b) < OPPOSITE));
            let is_sheet = facings().map(|facing| facing[axis].signum()).sum::<f32>() != 0.0;
            let middle =
                between.iter().map(|(_, point, _)| point).sum::<Vec3>() / between.len() as f32;
            if is_wall || is_sheet {
                nearest.push(middle);
            }
        }
    }
    for point in nearest {
        lattice.set_nearest(point.as_dvec3());
    }
    Ok(())
}
