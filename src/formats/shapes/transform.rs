//! Where a part of a scene or a drawing lies in the whole.

use std::array;

type Vector = [f64; 3];

pub(super) fn cross(a: Vector, b: Vector) -> Vector {
    array::from_fn(|i| a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3])
}

/// Where the three axes go, and then where the origin goes.
#[derive(Clone, Copy)]
pub(super) struct Transform(pub [Vector; 4]);

impl Transform {
    pub const NONE: Self = Self([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [0.0; 3]]);

    fn direction(&self, of: Vector) -> Vector {
        array::from_fn(|i| (0..3).map(|axis| self.0[axis][i] * of[axis]).sum())
    }

    pub fn point(&self, of: Vector) -> Vector {
        let turned = self.direction(of);
        array::from_fn(|i| turned[i] + self.0[3][i])
    }

    /// The transform of a part that lies so inside this one.
    pub fn holding(&self, Self([x, y, z, origin]): Self) -> Self {
        Self([self.direction(x), self.direction(y), self.direction(z), self.point(origin)])
    }

    /// What it multiplies volumes by. A mirror makes that negative.
    pub fn determinant(&self) -> f64 {
        let [x, y, z, _] = self.0;
        (0..3).map(|i| x[i] * cross(y, z)[i]).sum()
    }
}
