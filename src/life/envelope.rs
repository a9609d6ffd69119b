//! The shapes that a site can have by name.

use super::{Grid, Size};

/// A shape that is stretched to fill a box. A cell is inside if its centre is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Envelope {
    Ball,
    Cylinder,
    Pyramid,
    /// A cylinder round a core of fixed cells.
    Tower,
}

/// The share of a tower's width that is its core.
const CORE: f64 = 0.2;

impl Envelope {
    pub const ALL: [(Self, &str); 4] = [
        (Self::Ball, "ball"),
        (Self::Cylinder, "cylinder"),
        (Self::Pyramid, "pyramid"),
        (Self::Tower, "tower"),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub fn named(name: &str) -> Option<Self> {
        let known = Self::ALL.iter().find(|(_, known)| name.eq_ignore_ascii_case(known));
        known.map(|&(envelope, _)| envelope)
    }

    pub(super) fn cells(self, size: Size) -> Grid {
        solid(size, |y, z| match self {
            Self::Ball => (1.0 - y * y - z * z).sqrt(),
            Self::Cylinder | Self::Tower => (1.0 - z * z).sqrt(),
            Self::Pyramid if z.abs() > y.midpoint(1.0) + ON_THE_RIM => f64::NAN,
            Self::Pyramid => y.midpoint(1.0),
        })
    }

    pub(super) fn core(self, size: Size) -> Option<Grid> {
        (self == Self::Tower)
            .then(|| solid(size, |_, z| if z.abs() > CORE { f64::NAN } else { CORE }))
    }
}

/// A centre that lies exactly on the surface is inside, however it is rounded.
const ON_THE_RIM: f64 = 1e-12;

/// `reach` is half a row's length, or NaN for none, in a box from -1 to 1.
fn solid(size: Size, reach: impl Fn(f64, f64) -> f64) -> Grid {
    let centre = |at: u32, side: u32| f64::from(2 * at + 1) / f64::from(side) - 1.0;
    Grid::of_rows(size, |y, z| {
        let reach = reach(centre(y, size.height()), centre(z, size.depth())) + ON_THE_RIM;
        let first = (((1.0 - reach) * f64::from(size.width()) - 1.0) / 2.0).ceil() as u32;
        if reach.is_nan() { 0..0 } else { first..size.width() - first }
    })
}
