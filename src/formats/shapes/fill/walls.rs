//! Sheets, and walls that pass between two centres. The nearer centre lives.
//!
//! ```text
//!    a wall        a sheet       the edge of a solid, which gets no cell
//!     │ │            │               ╱╲
//!   ●─┼─┼───○     ○──┼─●         ○──┼──┼──○
//!     │ │            │             ╱    ╲
//! ```

use glam::Vec3;

use super::lines::{LineLattice, corners_of, crossings, normal};
use crate::formats::{
    error::ReadResult,
    shapes::{Mesh, mesh::check_count},
};

/// The two faces of a wall are within 25° of parallel.
const OPPOSITE: f32 = -0.9;
/// Of more faces than this between two centres, the rest tell nothing new.
const MOST_COMPARED: usize = 16;

pub(super) fn add(mesh: &Mesh, lattice: &mut LineLattice) -> ReadResult<()> {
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
