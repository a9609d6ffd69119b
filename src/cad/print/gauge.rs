//! Measures a closed surface as its triangles pass.

use super::{Triangle, normal};

/// In degrees from upright.
const STEEPEST_OVERHANG: f64 = 50.0;

/// Points at one height, within a tolerance, that touch the bed.
struct BedContact {
    height: f64,
    points: Vec<[f64; 2]>,
    area: f64,
}

pub(super) struct Gauge {
    tolerance: f64,
    min: [f64; 3],
    max: [f64; 3],
    volume: f64,
    moment: [f64; 3],
    area: f64,
    hanging: f64,
    bed: BedContact,
}

/// The convex hull, counter-clockwise, by Andrew's monotone chain.
fn hull(mut points: Vec<[f64; 2]>) -> Vec<[f64; 2]> {
    points.sort_by(|a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
    points.dedup();
    let half = |points: &mut dyn Iterator<Item = &[f64; 2]>| {
        let mut chain: Vec<[f64; 2]> = Vec::new();
        for &point in points {
            while matches!(chain[..], [.., a, b] if leftward(a, b, point) <= 0.0) {
                chain.pop();
            }
            chain.push(point);
        }
        chain.pop();
        chain
    };
    [half(&mut points.iter()), half(&mut points.iter().rev())].concat()
}

/// How far a point lies to the left of the line from `a` to `b`.
fn leftward(a: [f64; 2], b: [f64; 2], point: [f64; 2]) -> f64 {
    let [x, y] = [b[0] - a[0], b[1] - a[1]];
    (x * (point[1] - a[1]) - y * (point[0] - a[0])) / x.hypot(y)
}

impl Gauge {
    /// What lies within `tolerance` of the lowest point touches the bed.
    pub fn new(tolerance: f64) -> Self {
        Self {
            tolerance,
            min: [f64::MAX; 3],
            max: [f64::MIN; 3],
            volume: 0.0,
            moment: [0.0; 3],
            area: 0.0,
            hanging: 0.0,
            bed: BedContact { height: f64::MAX, points: Vec::new(), area: 0.0 },
        }
    }

    pub fn add(&mut self, triangle: Triangle) {
        let normal = normal(triangle);
        let corners = triangle.map(|corner| corner.map(f64::from));
        // Of the tetrahedron between the triangle and the origin.
        let volume = (0..3).map(|axis| corners[0][axis] * normal[axis]).sum::<f64>() / 6.0;
        self.volume += volume;
        for corner in corners {
            for (axis, value) in corner.into_iter().enumerate() {
                self.min[axis] = self.min[axis].min(value);
                self.max[axis] = self.max[axis].max(value);
                self.moment[axis] += volume * value / 4.0;
            }
        }
        let area = normal.iter().map(|value| value * value).sum::<f64>().sqrt();
        self.area += area;
        if -normal[2] > area * STEEPEST_OVERHANG.to_radians().sin() {
            self.hanging += area;
            let height = corners[0][2].max(corners[1][2]).max(corners[2][2]);
            if height < self.bed.height - self.tolerance {
                self.bed = BedContact { height, points: Vec::new(), area: 0.0 };
            }
            if height <= self.bed.height + self.tolerance {
                self.bed.points.extend(corners.map(|[x, y, _]| [x, y]));
                self.bed.area += area;
            }
            if self.bed.points.len() > 1 << 16 {
                self.bed.points = hull(std::mem::take(&mut self.bed.points));
            }
        }
    }

    pub fn size(&self) -> [f64; 3] {
        [0, 1, 2].map(|axis| self.max[axis] - self.min[axis])
    }

    /// The share of the area that overhangs, not counting what lies on the bed.
    pub fn overhang(&self) -> f64 {
        (self.hanging - self.bed.area).max(0.0) / self.area
    }

    /// The tilt in degrees at which the centre of mass passes the edge of the footprint.
    pub fn tipping_angle(&self) -> f64 {
        let [x, y, z] = self.moment.map(|moment| moment / self.volume);
        let rim = hull(self.bed.points.clone());
        let margins =
            rim.iter().zip(rim.iter().cycle().skip(1)).map(|(&a, &b)| leftward(a, b, [x, y]));
        margins.reduce(f64::min).unwrap_or(0.0).max(0.0).atan2(z - self.min[2]).to_degrees()
    }
}
