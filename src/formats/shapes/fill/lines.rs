//! The centres of cells, and where triangles cross the lines between them.

use glam::DVec3;

use crate::formats::shapes::Mesh;

/// Corners are moved by this much, so that a face through a centre has a side.
const NUDGE: DVec3 = DVec3::new(0.001_13, 0.001_71, 0.001_37);

pub(super) fn corners_of(mesh: &Mesh, triangle: &[u32; 3]) -> [DVec3; 3] {
    triangle.map(|corner| DVec3::from(mesh.corners[corner as usize]) - NUDGE)
}

/// Twice the area long.
pub(super) fn normal([a, b, c]: [DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a)
}

pub(super) struct LineLattice {
    /// One more than the cells on each axis, so that every line ends outside.
    pub sides: [usize; 3],
    pub alive: Vec<u8>,
}

impl LineLattice {
    /// A place outside counts as the nearest one inside.
    pub fn index(&self, centre: DVec3) -> usize {
        let [x, y, z] = [0, 1, 2].map(|axis| (centre[axis] as usize).min(self.sides[axis] - 1));
        (z * self.sides[1] + y) * self.sides[0] + x
    }

    pub fn is_alive(&self, centre: DVec3) -> bool {
        centre.min_element() >= 0.0 && self.alive[self.index(centre)] == 1
    }

    pub fn set_nearest(&mut self, point: DVec3) {
        let index = self.index(point.round());
        self.alive[index] = 1;
    }
}

/// Calls `meet` with each point where a line of centres along `axis` goes through the triangle.
/// Both triangles at an edge work it out alike, so no line slips between them or meets both.
pub(super) fn crossings(triangle: [DVec3; 3], axis: usize, mut meet: impl FnMut(DVec3)) {
    let [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    let normal = normal(triangle);
    let mut sorted = triangle;
    sorted.sort_by(|a, b| a[v].total_cmp(&b[v]));
    let [low, middle, high] = sorted;
    let [near, far] = [low.min(middle).min(high)[axis], low.max(middle).max(high)[axis]];
    for row in low[v].ceil() as usize..high[v].ceil() as usize {
        let at = row as f64;
        let on = |a: DVec3, b: DVec3| a[u] + (b[u] - a[u]) * ((at - a[v]) / (b[v] - a[v]));
        let ends = [on(low, high), if at < middle[v] { on(low, middle) } else { on(middle, high) }];
        for column in ends[0].min(ends[1]).ceil() as usize..ends[0].max(ends[1]).ceil() as usize {
            let rise = normal[u] * (column as f64 - low[u]) + normal[v] * (at - low[v]);
            let mut point = DVec3::splat((low[axis] - rise / normal[axis]).max(near).min(far));
            (point[u], point[v]) = (column as f64, at);
            meet(point);
        }
    }
}
