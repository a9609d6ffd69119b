//! Rods and ribbons, which no line of centres need meet.
//!
//! Each plane of centres cuts the mesh in outlines. A small one with no live cell beside it is the
//! cut through a rod, or through a solid's tip. The faces round a rod look every way, so their
//! normals cancel. Those round a tip do not, and it gets no cell.

use std::collections::HashMap;

use glam::DVec3;

use super::lines::{LineLattice, corners_of, normal};
use crate::{
    formats::{
        error::ReadResult,
        shapes::{Mesh, mesh::check_count},
    },
    sets::Sets,
};

const WIDEST: f64 = 2.0;
/// The mean normal of a cone whose sides lean 12° is this long.
const MOST_TAPER: f64 = 0.2;

/// The cut through one triangle.
struct Stroke {
    ends: [DVec3; 2],
    facing: DVec3,
    is_by_a_cell: bool,
}

/// An edge, by its corners, and the plane that cuts it.
type Joint = ([u32; 2], usize);

fn strokes(
    mesh: &Mesh,
    lattice: &LineLattice,
    axis: usize,
) -> ReadResult<Vec<(Stroke, [Joint; 2])>> {
    let is_by_a_cell = |point: DVec3| {
        let [along, across] = [1, 2].map(|next| DVec3::AXES[(axis + next) % 3]);
        let corners = [DVec3::ZERO, along, across, along + across];
        corners.into_iter().any(|corner| lattice.is_alive(point.floor() + corner))
    };
    let mut strokes = Vec::new();
    for triangle in &mesh.triangles {
        let corners = corners_of(mesh, triangle);
        let mut order = [0, 1, 2];
        order.sort_by(|&a, &b| corners[a][axis].total_cmp(&corners[b][axis]));
        let [low, middle, high] = order;
        for plane in corners[low][axis].ceil() as usize..corners[high][axis].ceil() as usize {
            let at = plane as f64;
            let edges = [
                [low, high],
                if at < corners[middle][axis] { [low, middle] } else { [middle, high] },
            ];
            let ends = edges.map(|edge| {
                let [from, to] = edge.map(|corner| corners[corner]);
                let mut point = from.lerp(to, (at - from[axis]) / (to[axis] - from[axis]));
                point[axis] = at;
                point
            });
            let by_cells = ends.map(is_by_a_cell);
            if by_cells != [true; 2] {
                let facing = normal(corners).normalize_or_zero();
                let joints = edges.map(|edge| (edge.map(|corner| triangle[corner]), plane));
                strokes.push((
                    Stroke { ends, facing, is_by_a_cell: by_cells.contains(&true) },
                    joints,
                ));
            }
        }
        check_count(strokes.len() * 4)?;
    }
    Ok(strokes)
}

/// The middle of an outline, if it is that of a rod or a ribbon which runs mostly along `axis`.
fn middle(outline: &[(Stroke, [Joint; 2])], axis: usize) -> Option<DVec3> {
    let ends = || outline.iter().flat_map(|(stroke, _)| stroke.ends);
    let [low, high] = [ends().reduce(DVec3::min)?, ends().reduce(DVec3::max)?];
    if outline.iter().any(|(stroke, _)| stroke.is_by_a_cell) || (high - low).max_element() > WIDEST
    {
        return None;
    }
    let mut joints: Vec<Joint> = outline.iter().flat_map(|(_, joints)| *joints).collect();
    joints.sort_unstable();
    let is_open = joints.chunk_by(|a, b| a == b).any(|same| same.len() == 1);
    let weighed = || outline.iter().map(|(it, _)| (it.facing, it.ends[0].distance(it.ends[1])));
    let length: f64 = weighed().map(|(_, length)| length).sum();
    let taper = weighed().map(|(facing, length)| facing[axis] * length).sum::<f64>().abs();
    // Faces look least along the rod. An oblique one, cut by all three planes, would be too thick.
    let looks: DVec3 = weighed().map(|(facing, length)| facing * facing * length).sum();
    let is_along = looks[axis] <= looks.min_element() + 0.15 * length;
    (is_open || is_along && taper <= MOST_TAPER * length).then(|| low.midpoint(high))
}

pub(super) fn add(mesh: &Mesh, lattice: &mut LineLattice) -> ReadResult<()> {
    for axis in 0..3 {
        let strokes = strokes(mesh, lattice, axis)?;
        let mut outlines = Sets::new(strokes.len());
        let mut first_at = HashMap::new();
        for (stroke, (_, joints)) in strokes.iter().enumerate() {
            for joint in joints {
                outlines.join(stroke, *first_at.entry(*joint).or_insert(stroke));
            }
        }
        let outlines = outlines.gather(strokes);
        outlines
            .iter()
            .filter_map(|outline| middle(outline, axis))
            .for_each(|at| lattice.set_nearest(at));
    }
    Ok(())
}
