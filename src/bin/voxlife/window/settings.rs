//! How the world is shown and handled. None of it changes cells.

use std::{array, path::PathBuf};

use bevy::prelude::*;
use voxlife::life::{ALIVE, Grid, Palette, Size};

/// What the command line says about the scene.
#[derive(Resource, Clone)]
pub struct SceneOptions {
    pub resolution: [u32; 2],
    pub orthographic: Option<bool>,
    pub hud: bool,
    pub terrain: bool,
    pub palette: Palette,
    pub res: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Look,
    Draw,
    Erase,
    Stamp,
}

/// Hides the cells between the usual camera and one slice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cut {
    pub axis: usize,
    pub layer: u32,
    pub slice_only: bool,
}

impl Cut {
    pub fn layer_in(self, size: Size) -> i32 {
        self.layer.min(size.sides()[self.axis] - 1) as i32
    }

    /// The first and the last cell that show.
    pub fn shown(cut: Option<Self>, size: Size) -> [IVec3; 2] {
        let mut ends = [IVec3::ZERO, UVec3::from(size.sides()).as_ivec3() - 1];
        if let Some(cut) = cut {
            // The camera starts to the right, above and in front.
            let near = usize::from(cut.axis == 0);
            ends[near][cut.axis] = cut.layer_in(size);
            if cut.slice_only {
                ends[1 - near][cut.axis] = cut.layer_in(size);
            }
        }
        ends
    }
}

#[derive(Clone, PartialEq)]
pub struct Stamp {
    pub name: String,
    pub cells: Grid,
}

impl Stamp {
    /// A pattern's live cells, in the smallest grid that holds them.
    pub fn new(name: String, cells: &Grid) -> Option<Self> {
        Some(Self { name, cells: rearranged(cells, |cell, _| cell, [0, 1, 2])? })
    }

    /// A quarter turn about an axis.
    pub fn turn(&mut self, axis: usize) {
        let (u, v) = ((axis + 1) % 3, (axis + 2) % 3);
        let mut order = [0, 1, 2];
        order.swap(u, v);
        let flip = |mut cell: [u32; 3], sides: [u32; 3]| {
            cell[u] = sides[u] - 1 - cell[u];
            cell
        };
        self.cells = rearranged(&self.cells, flip, order).unwrap_or_else(|| self.cells.clone());
    }

    /// The offset that puts its middle on a cell, moved in from the rim if need be.
    pub fn offset(&self, middle: IVec3, world: Size) -> [i64; 3] {
        let (sides, world) =
            (self.cells.size().sides().map(i64::from), world.sides().map(i64::from));
        array::from_fn(|i| (i64::from(middle[i]) - sides[i] / 2).min(world[i] - sides[i]).max(0))
    }
}

/// Crops to the live cells, reorders the axes, and then moves each cell.
fn rearranged(
    cells: &Grid,
    then: impl Fn([u32; 3], [u32; 3]) -> [u32; 3],
    order: [usize; 3],
) -> Option<Grid> {
    let bounds = cells.bounds()?;
    let sides = order.map(|axis| bounds.sides()[axis]);
    let mut grid = Grid::new(Size::new(sides.map(u64::from)).ok()?);
    for cell in cells.live_cells() {
        grid.set(then(order.map(|axis| cell[axis] - bounds.min[axis]), sides), ALIVE);
    }
    Some(grid)
}

#[derive(Resource, Clone, PartialEq)]
pub struct Settings {
    pub panel: bool,
    pub hud: bool,
    pub hud_scale: f32,
    pub key_list: bool,
    pub terrain: bool,
    pub palette: Palette,
    pub tool: Tool,
    pub stamp: Option<Stamp>,
    pub cut: Option<Cut>,
}

impl Settings {
    pub fn new(look: &SceneOptions) -> Self {
        let SceneOptions { hud, terrain, palette, .. } = *look;
        Self {
            panel: true,
            hud,
            hud_scale: 1.0,
            key_list: false,
            terrain,
            palette,
            tool: Tool::Look,
            stamp: None,
            cut: None,
        }
    }
}

/// How the picture is shared out, in physical pixels.
#[derive(Resource, Clone, PartialEq)]
pub struct WindowAreas {
    pub size: Vec2,
    /// The part that the panel leaves free.
    pub free: Rect,
    /// The width that the pencil takes from the top right of the free part.
    pub pencil: f32,
    /// Notices and the like, which float over the scene.
    pub covered: Vec<Rect>,
    /// Whether a dialog or a menu has the pointer.
    pub blocked: bool,
    /// Whether the keyboard belongs to the panel.
    pub typing: bool,
}

impl WindowAreas {
    pub fn whole(size: Vec2) -> Self {
        let size = size.max(Vec2::ONE);
        Self {
            size,
            free: Rect::from_corners(Vec2::ZERO, size),
            pencil: 0.0,
            covered: Vec::new(),
            blocked: false,
            typing: false,
        }
    }

    pub fn shows_scene_at(&self, pixel: Vec2) -> bool {
        !self.blocked
            && self.free.contains(pixel)
            && !self.covered.iter().any(|rect| rect.contains(pixel))
    }
}
