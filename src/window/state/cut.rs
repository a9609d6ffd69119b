//! Cuts, which hide a part of a 3D grid so that its inside can be seen.

use bevy::prelude::*;
use voxlife::life::Size;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cut {
    /// The window cuts the corner while a random form stays closed. A picture cuts nothing.
    #[default]
    Auto,
    None,
    /// Hides the eighth of the grid that is nearest to the camera.
    Corner,
    Slice(Slice),
}

impl Cut {
    pub fn slice(self) -> Option<Slice> {
        if let Self::Slice(slice) = self { Some(slice) } else { None }
    }

    /// The option of `voxlife render` that makes it.
    pub fn flag(self) -> Option<String> {
        match self {
            Self::Auto | Self::None => None,
            Self::Corner => Some("--cut corner".into()),
            Self::Slice(Slice { axis, layer, is_alone }) => {
                let name = if is_alone { "slice" } else { "cut" };
                Some(format!("--{name} {}:{layer}", ["x", "y", "z"][axis]))
            }
        }
    }
}

/// Hides the cells between the usual camera and one layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slice {
    pub axis: usize,
    pub layer: u32,
    /// Whether the cells behind it are hidden too.
    pub is_alone: bool,
}

impl Slice {
    pub fn layer_in(self, size: Size) -> i32 {
        self.layer.min(size.sides()[self.axis] - 1) as i32
    }

    /// The first and the last cell that show.
    pub fn ends(self, size: Size) -> [IVec3; 2] {
        let mut ends = [IVec3::ZERO, UVec3::from(size.sides()).as_ivec3() - 1];
        // The camera starts to the right, above and in front.
        let near = usize::from(self.axis == 0);
        ends[near][self.axis] = self.layer_in(size);
        if self.is_alone {
            ends[1 - near][self.axis] = self.layer_in(size);
        }
        ends
    }
}

/// The cells that a cut leaves. Each box is its first and its last cell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Uncut {
    pub ends: [IVec3; 2],
    /// A box among those that is hidden.
    pub corner: Option<[IVec3; 2]>,
}

impl Uncut {
    pub fn holds(self, cell: IVec3) -> bool {
        let is_in = |[first, last]: [IVec3; 2]| cell == cell.clamp(first, last);
        is_in(self.ends) && !self.corner.is_some_and(is_in)
    }
}
