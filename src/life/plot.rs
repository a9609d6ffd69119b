//! Where a world stands in a CAD program.

use std::{array, fmt, str::FromStr};

use super::{Frame, Place, Size, minus};

/// The place of each cell along CAD's axes, where Z is up. It displays as, and parses from,
/// `6,8,3.5` or `6,8,3.5@100,200,0`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plot {
    /// The distance between cells along X, Y and Z.
    pub pitch: [f64; 3],
    /// The centre of the cell that is least on all three.
    pub origin: [f64; 3],
}

impl Plot {
    pub fn at_origin(pitch: [f64; 3]) -> Self {
        Self { pitch, origin: [0.0; 3] }
    }

    /// A plot at the origin for a pitch whose axes differ. An even pitch needs none.
    pub fn if_uneven(pitch: [f64; 3]) -> Option<Self> {
        (pitch != [pitch[0]; 3]).then(|| Self::at_origin(pitch))
    }

    /// A point that is given in cells.
    pub fn place(&self, cells: [f64; 3]) -> [f64; 3] {
        array::from_fn(|axis| self.origin[axis] + cells[axis] * self.pitch[axis])
    }

    /// A point in cells.
    pub fn cells(&self, point: [f64; 3]) -> [f64; 3] {
        array::from_fn(|axis| (point[axis] - self.origin[axis]) / self.pitch[axis])
    }

    /// A cell's sides along a world's own x, y and z, with the shortest as 1.
    pub fn proportions(&self, world: Size) -> [f64; 3] {
        let [x, y, z] = self.pitch;
        let sides = if world.is_flat() { [x, y, x.min(y)] } else { [x, z, y] };
        sides.map(|side| side / sides.into_iter().fold(f64::MAX, f64::min))
    }

    /// The plot on which cells stay where they are, once they have moved into another box.
    pub(super) fn moved(self, from: Size, to: Size, [x, y, z]: Place) -> Self {
        let up = i128::from(from.height()) - i128::from(to.height()) + y;
        let shift = if to.is_flat() { [-x, up, 0] } else { [-x, -z, up] };
        Self { origin: self.place(shift.map(|cells| cells as f64)), ..self }
    }
}

impl fmt::Display for Plot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [[a, b, c], [x, y, z]] = [self.pitch, self.origin];
        write!(f, "{a},{b},{c}")?;
        if self.origin == [0.0; 3] { Ok(()) } else { write!(f, "@{x},{y},{z}") }
    }
}

impl FromStr for Plot {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let three = |text: &str, least: f64, most: f64| -> Option<[f64; 3]> {
            let number =
                |text: &str| text.trim().parse().ok().filter(|at| (least..=most).contains(at));
            text.split(',').map(number).collect::<Option<Vec<_>>>()?.try_into().ok()
        };
        let (pitch, origin) = text.split_once('@').unwrap_or((text, "0,0,0"));
        let plot = three(pitch, f64::MIN_POSITIVE, 1e15).zip(three(origin, -1e18, 1e18));
        plot.map(|(pitch, origin)| Self { pitch, origin })
            .ok_or("write three lengths above 0, such as 6,6,3.5")
    }
}

/// The one transform between a world's cells and CAD space. Writers apply it, and readers invert it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// The box that stands on the plot, with its least corner first. Cells may lie outside it.
    pub frame: Frame,
    pub plot: Plot,
}

impl Placement {
    /// A place in cells along CAD's axes.
    pub fn upright(self, place: Place) -> Place {
        self.frame.size.upright_place(minus(place, self.frame.origin))
    }
}
