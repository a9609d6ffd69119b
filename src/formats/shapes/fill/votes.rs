//! Which centres are inside a mesh.
//!
//! A line runs through each row of centres, along each of the three axes. It counts up where it
//! enters the mesh and down where it leaves, so parts may touch and overlap. A line that does not
//! end at zero has met a hole or a face that looks the wrong way, and its vote counts for little.
//!
//! ```text
//!        ┌───────┐
//!        │   ┌───┼───┐
//!   ──0──┼─1─┼─2─┼─1─┼──0──►
//!        └───┼───┘   │
//!            └───────┘
//! ```

use super::{
    lines::{LineLattice, crossings, normal},
    pieces::{PieceKind, Pieces},
};
use crate::formats::{
    error::ReadResult,
    shapes::{Mesh, mesh::check_count},
};

// Votes. One sound line that is inside outweighs one that is outside, but not two.
const SURELY_IN: u8 = 10;
const PROBABLY_IN: u8 = 5;
const PROBABLY_OUT: u8 = 3;
const UNKNOWN: u8 = 4;
const SURELY_OUT: u8 = 0;
const TO_BE_IN: u8 = 3 * UNKNOWN + 1;

fn vote(winding: i8, at_end: i8) -> u8 {
    match (at_end, winding) {
        (0, 0) => SURELY_OUT,
        (0, _) => SURELY_IN,
        _ if at_end % 2 != 0 => UNKNOWN,
        _ if winding % 2 != 0 => PROBABLY_IN,
        _ => PROBABLY_OUT,
    }
}

/// Where lines along each axis enter (1) and leave (-1) the two-sided pieces that are closed.
/// Their faces do not say which, so the lines take turns.
fn two_sided(
    mesh: &Mesh,
    pieces: &Pieces,
    lattice: &LineLattice,
) -> ReadResult<Vec<(usize, usize, i8)>> {
    let mut met = Vec::new();
    for (piece, triangle) in pieces.triangles(mesh, PieceKind::TwoSided) {
        for axis in 0..3 {
            crossings(triangle, axis, |mut point| {
                let behind = lattice.index(point.ceil()) as u32;
                point[axis] = 0.0;
                met.push((piece, axis as u8, lattice.index(point) as u32, behind));
            });
        }
        check_count(met.len() / 4)?;
    }
    met.sort_unstable();

    let mut steps = Vec::new();
    for piece in met.chunk_by(|a, b| a.0 == b.0) {
        let lines = || piece.chunk_by(|a, b| (a.1, a.2) == (b.1, b.2));
        let unpaired = lines().filter(|line| line.len() % 4 != 0).count();
        for line in lines().filter(|_| unpaired * 8 <= piece.len() / 4) {
            let turns = line.iter().step_by(2).zip([1, -1].into_iter().cycle());
            steps.extend(
                turns.map(|(&(_, axis, _, behind), sign)| (axis.into(), behind as usize, sign)),
            );
        }
    }
    Ok(steps)
}

/// The centres that are inside, and whether the mesh has holes.
pub(super) fn inside(
    mesh: &Mesh,
    pieces: &Pieces,
    cells: [usize; 3],
) -> ReadResult<(LineLattice, bool)> {
    let sides = cells.map(|cells| cells + 1);
    let mut lattice = LineLattice { sides, alive: Vec::new() };
    let two_sided = two_sided(mesh, pieces, &lattice)?;
    let mut votes = vec![0; sides.iter().product()];
    let mut windings = vec![0_i8; votes.len()];
    let mut has_holes = false;
    for axis in 0..3 {
        windings.fill(0);
        let mut step = |index: usize, sign| windings[index] = windings[index].wrapping_add(sign);
        for (_, triangle) in pieces.triangles(mesh, PieceKind::Skin) {
            let sign = if normal(triangle)[axis] < 0.0 { 1 } else { -1 };
            crossings(triangle, axis, |point| step(lattice.index(point.ceil()), sign));
        }
        two_sided.iter().filter(|it| it.0 == axis).for_each(|&(_, index, sign)| step(index, sign));

        let stride: usize = sides[..axis].iter().product();
        let block = stride * sides[axis];
        for (windings, votes) in windings.chunks_mut(block).zip(votes.chunks_mut(block)) {
            for index in stride..block {
                windings[index] = windings[index].wrapping_add(windings[index - stride]);
            }
            let ends = &windings[block - stride..];
            has_holes |= ends.iter().any(|&end| end != 0);
            for ((votes, &winding), &end) in
                votes.iter_mut().zip(&*windings).zip(ends.iter().cycle())
            {
                *votes += vote(winding, end);
            }
        }
    }
    for votes in &mut votes {
        *votes = u8::from(*votes >= TO_BE_IN);
    }
    lattice.alive = votes;
    Ok((lattice, has_holes))
}
