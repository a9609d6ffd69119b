//! The skin of a set of cubes, each grown a little so that edge and corner contacts fuse.
//!
//! Growing splits each plane of the lattice in two, with a thin slab between. A piece of slab is
//! solid if any cube beside it is, so two solid pieces never meet only at an edge, and the skin is
//! a manifold. All that happens near a lattice point follows from the eight cubes around it. Where
//! only one of the two planes carries faces, they merge, which leaves a lone cube 12 triangles.

use super::{Emit, layer::PrintLayer};
use crate::formats::WriteError;

/// The eight cubes around a lattice point: bit `x + 2y + 4z`, with 1 for the higher side.
type Around = u8;

/// The cubes on the higher side of each axis.
const HIGHER: [Around; 3] = [0b1010_1010, 0b1100_1100, 0b1111_0000];

/// The lattice points at one height that touch a cube, by Y and X.
#[derive(Default)]
struct LatticePlane {
    height: f64,
    points: Vec<([i32; 2], Around)>,
}

impl LatticePlane {
    fn between(below: &PrintLayer, above: &PrintLayer, height: f64) -> Self {
        let mut points = Vec::new();
        for (layer, z) in [(below, 0), (above, 4)] {
            for (x, y) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
                points.extend(
                    layer
                        .cells()
                        .map(|cell| ([cell[0] + 1 - y, cell[1] + 1 - x], 1 << (x + 2 * y + z))),
                );
            }
        }
        // A stable sort merges the eight runs, which are in order already.
        points.sort_by_key(|&(point, _)| point);
        points.dedup_by(|(point, bit), (kept, around)| {
            *around |= if point == kept { *bit } else { 0 };
            point == kept
        });
        Self { height, points }
    }

    fn around(&self, point: [i32; 2]) -> Around {
        self.points
            .binary_search_by_key(&point, |&(point, _)| point)
            .map_or(0, |at| self.points[at].1)
    }
}

/// Where the lower or the higher plane of an axis lies at a lattice point: -1, 0 or 1 overlaps.
fn shift(around: Around, axis: usize, higher: bool) -> f64 {
    let low = around & !HIGHER[axis];
    let high = (around & HIGHER[axis]) >> (1 << axis);
    match (low & !high != 0, high & !low != 0) {
        (false, false) => 0.0,
        (true, false) => 1.0,
        (true, true) if higher => 1.0,
        _ => -1.0,
    }
}

/// Emits the skin of some layers, each with the height of its floor. The last one ends at `top`.
pub(super) fn skin(
    layers: impl Iterator<Item = (PrintLayer, f64)>,
    top: f64,
    pitch: f64,
    overlap: f64,
    emit: &mut Emit,
) -> Result<(), WriteError> {
    let mut surface = CubeSkin {
        pitch,
        overlap,
        last_layer: PrintLayer::default(),
        last_plane: LatticePlane::default(),
    };
    // Two empty layers close the top.
    let lid = [(PrintLayer::default(), top), (PrintLayer::default(), top + pitch)];
    layers.chain(lid).try_for_each(|(layer, floor)| surface.add(layer, floor, emit))
}

struct CubeSkin {
    pitch: f64,
    overlap: f64,
    last_layer: PrintLayer,
    last_plane: LatticePlane,
}

impl CubeSkin {
    /// Takes the next layer up, whose bottom is at `floor`, and emits the faces below it.
    fn add(&mut self, layer: PrintLayer, floor: f64, emit: &mut Emit) -> Result<(), WriteError> {
        let plane = LatticePlane::between(&self.last_layer, &layer, floor);
        for &(point, around) in
            self.last_plane.points.iter().filter(|(_, around)| *around != Around::MAX)
        {
            self.faces_at(point, around, [&self.last_plane, &plane], emit)?;
        }
        self.last_layer = layer;
        self.last_plane = plane;
        Ok(())
    }

    /// Each face starts at a lattice point, and along each of its two axes it either crosses that
    /// point's slab or runs on to the next point.
    fn faces_at(
        &self,
        point: [i32; 2],
        around: Around,
        planes: [&LatticePlane; 2],
        emit: &mut Emit,
    ) -> Result<(), WriteError> {
        let mut known = [Some(around), None, None, None, None, None, None, None];
        let mut corner = |step: [usize; 3], higher: [bool; 3]| {
            let plane = planes[step[2]];
            let [y, x] = [point[0] + step[1] as i32, point[1] + step[0] as i32];
            let around = *known[step[0] + 2 * step[1] + 4 * step[2]]
                .get_or_insert_with(|| plane.around([y, x]));
            let at = [
                (f64::from(x) - 0.5) * self.pitch,
                (f64::from(y) - 0.5) * self.pitch,
                plane.height,
            ];
            [0, 1, 2]
                .map(|axis| (at[axis] + shift(around, axis, higher[axis]) * self.overlap) as f32)
        };
        for (axis, runs_on) in
            (0..3).flat_map(|axis| (0..4).map(move |ways| (axis, [ways & 1 == 1, ways > 1])))
        {
            let along = [(axis + 1) % 3, (axis + 2) % 3];
            let beside =
                (0..2).filter(|&i| runs_on[i]).fold(around, |cubes, i| cubes & HIGHER[along[i]]);
            let faces_higher = match (beside & !HIGHER[axis] != 0, beside & HIGHER[axis] != 0) {
                (low, high) if low == high => continue,
                (low, _) => low,
            };
            let mut quad =
                [[false, false], [true, false], [true, true], [false, true]].map(|far| {
                    let mut step = [0; 3];
                    let mut higher = [faces_higher; 3];
                    for i in 0..2 {
                        step[along[i]] = usize::from(far[i] && runs_on[i]);
                        higher[along[i]] = far[i] != runs_on[i];
                    }
                    corner(step, higher)
                });
            if !faces_higher {
                quad.reverse();
            }
            for [a, b, c] in [[quad[0], quad[1], quad[2]], [quad[0], quad[2], quad[3]]] {
                if a != b && b != c && c != a {
                    emit([a, b, c])?;
                }
            }
        }
        Ok(())
    }
}
