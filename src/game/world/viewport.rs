//! The part of a world that is looked at. Nothing that happens to the world depends on it.

use std::{array, sync::Arc};

use voxlife::life::{
    CellIndex, Frame, Grid, Palette, Place, Shading, Size, Universe, minus, union,
};

/// The most rows that a window shows one by one in 2D, and the longest side in 3D.
const FLAT_ROWS: u32 = 400;
const DEEP_SIDE: u32 = 160;
/// The cells down a frame that follows a small pattern, in 2D and in 3D.
const USUAL_SPANS: [f64; 2] = [40.0, 28.0];
const SPANS: [f64; 2] = [8.0, 1e36];

/// The part of a world that is drawn. Each of its cells stands for a square or a cube of side
/// 2^`scale`. A box is always drawn whole, cell for cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub frame: Frame,
    pub scale: u32,
}

impl Area {
    /// The first place that one of its cells stands for. The cell may lie outside it.
    pub fn place(self, cell: [i64; 3]) -> Place {
        array::from_fn(|axis| self.frame.origin[axis] + (i128::from(cell[axis]) << self.scale))
    }

    /// The reverse.
    pub fn cell(self, place: Place) -> [i64; 3] {
        minus(place, self.frame.origin).map(|at| (at >> self.scale).clamp(-1 << 30, 1 << 30) as i64)
    }

    pub fn corners(self) -> [Place; 2] {
        let mut last = self.place(self.frame.size.sides().map(i64::from)).map(|beyond| beyond - 1);
        if self.frame.size.is_flat() {
            last[2] = 0;
        }
        [self.frame.origin, last]
    }

    fn holds(self, cells: [Place; 2]) -> bool {
        union(self.corners(), cells) == self.corners()
    }
}

/// The cells of an area, as a front end draws them.
#[derive(Clone)]
pub struct View {
    pub area: Area,
    /// A box of the area's size.
    pub cells: Universe,
    /// From afar, how many of the world's cells each of those stands for.
    densities: Option<Arc<[f32]>>,
}

impl View {
    pub fn of(world: &Universe, area: Area) -> Self {
        const SMALL: &str = "an area is small enough for any rule";
        if area.scale == 0 {
            return Self { area, cells: world.cropped(area.frame).expect(SMALL), densities: None };
        }
        let densities = world.densities(area.frame, area.scale);
        let filled = area.frame.size.indices().zip(&densities).filter(|(_, cells)| **cells > 0.0);
        let mut cells = Universe::new(Grid::new(area.frame.size), world.rule(), Default::default())
            .expect(SMALL);
        cells.set(filled.map(|(cell, _): (CellIndex, _)| (cell.map(i128::from), 1)));
        Self { area, cells, densities: Some(densities.into()) }
    }

    pub fn grid(&self) -> &Grid {
        self.cells.grid()
    }

    pub fn size(&self) -> Size {
        self.area.frame.size
    }

    pub fn shading(&self) -> Shading {
        match &self.densities {
            Some(densities) => Shading::of_densities(&self.cells, densities),
            None => Shading::of(&self.cells),
        }
    }

    /// The colour of each shade.
    pub fn colours(&self, palette: Palette) -> Vec<[u8; 3]> {
        if self.densities.is_some() {
            palette.of_densities()
        } else {
            palette.of_shades(&self.cells)
        }
    }
}

/// Distances are in heights of the viewport.
#[derive(Clone, Copy, Debug)]
pub enum ViewportMove {
    Pan([f64; 3]),
    /// A factor, and the point that stays in place, from the frame's middle.
    Zoom(f64, [f64; 3]),
    Follow(bool),
    /// The columns and rows of a terminal, which a frame then always fills.
    Screen([u32; 2]),
    /// A window's width over its height.
    Aspect(f64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    middle: Place,
    /// Pans of less than a cell add up here.
    beyond: [f64; 3],
    /// The cells from top to bottom. 0 until the viewport is first aimed.
    span: f64,
    screen: Option<[u32; 2]>,
    aspect: f64,
    pub follows: bool,
    pub area: Area,
}

impl Viewport {
    /// One that follows a world's cells.
    pub fn on(world: &Universe) -> Self {
        let area = Area { frame: world.frame(), scale: 0 };
        let mut viewport = Self {
            middle: [0; 3],
            beyond: [0.0; 3],
            span: 0.0,
            screen: None,
            aspect: 16.0 / 9.0,
            follows: true,
            area,
        };
        viewport.aim(world, true, false, None);
        viewport
    }

    /// For another world.
    pub fn anew(self) -> Self {
        Self { beyond: [0.0; 3], span: 0.0, follows: true, ..self }
    }

    /// Its middle and its height, in cells of its area.
    pub fn exact(&self) -> ([f64; 3], f64) {
        let side = f64::from(self.area.scale).exp2();
        let from_origin = minus(self.middle, self.area.frame.origin);
        (
            array::from_fn(|axis| (from_origin[axis] as f64 + self.beyond[axis]) / side),
            self.span / side,
        )
    }

    pub fn take(&mut self, viewport_move: ViewportMove) {
        match viewport_move {
            ViewportMove::Pan(by) => self.shift(by.map(|heights| heights * self.span)),
            ViewportMove::Zoom(factor, about) => {
                let least = self.screen.map_or(SPANS[0], |[_, rows]| rows.into());
                let span = (self.span / factor).clamp(least, SPANS[1]);
                self.shift(about.map(|heights| heights * (self.span - span)));
                self.span = span;
            }
            ViewportMove::Follow(true) => *self = self.anew(),
            ViewportMove::Aspect(aspect) => {
                self.aspect = aspect.clamp(0.2, 5.0);
                *self = if self.follows { self.anew() } else { *self };
            }
            ViewportMove::Follow(false) => self.follows = false,
            ViewportMove::Screen(screen) => {
                self.screen = Some(screen.map(|side| side.clamp(2, 1000)));
                *self = if self.follows { self.anew() } else { *self };
            }
        }
    }

    fn shift(&mut self, cells: [f64; 3]) {
        for (axis, cells) in cells.into_iter().enumerate() {
            let whole = (self.beyond[axis] + cells).round();
            self.beyond[axis] += cells - whole;
            self.middle[axis] =
                self.middle[axis].saturating_add(whole as i128).clamp(-1 << 122, 1 << 122);
        }
        self.follows = false;
    }

    fn most_sides(&self, is_flat: bool) -> [u32; 3] {
        match (self.screen, is_flat) {
            (Some([columns, rows]), _) => [columns, rows, if is_flat { 1 } else { rows }],
            (None, true) => [(f64::from(FLAT_ROWS) * self.aspect) as u32, FLAT_ROWS, 1],
            (None, false) => [DEEP_SIDE; 3],
        }
    }

    fn wanted_area(&self, is_flat: bool) -> Option<Area> {
        let most = self.most_sides(is_flat).map(f64::from);
        let scale = (self.span / most[1]).log2().ceil().max(0.0);
        let share = if self.screen.is_some() { 1.0 } else { self.span / scale.exp2() / most[1] };
        let mut sides = most.map(|side| (side * share).ceil() as u64);
        if is_flat && self.screen.is_none() {
            // The middle may lie anywhere in its cell, and the cells must still reach the rim.
            sides = [sides[0] + 4, sides[1] + 4, 1];
        }
        let scale = scale as u32;
        let mut origin: Place = array::from_fn(|axis| {
            ((self.middle[axis] >> scale) - i128::from(sides[axis] / 2)) << scale
        });
        if is_flat {
            origin[2] = 0;
        }
        Some(Area { frame: Frame { origin, size: Size::new(sides).ok()? }, scale })
    }

    /// Keeps some cells in view. A steady viewport seldom moves, and keeps their past in view too.
    fn follow(&mut self, [low, high]: [Place; 2], is_flat: bool, is_steady: bool) {
        let most = self.most_sides(is_flat).map(f64::from);
        let axes = 0..if is_flat { 2 } else { 3 };
        let sides: [f64; 3] = array::from_fn(|axis| (high[axis] - low[axis] + 1) as f64);
        let needed =
            axes.clone().map(|axis| sides[axis] * most[1] / most[axis]).fold(0.0, f64::max);
        let usual = self.screen.map_or(USUAL_SPANS[usize::from(!is_flat)], |[_, rows]| rows.into());
        let holds = |viewport: &Self| {
            viewport.wanted_area(is_flat).is_some_and(|area| area.holds([low, high]))
        };
        if is_steady && self.span > 0.0 {
            self.span *= if holds(self) { 1.0 } else { 1.6 };
            if holds(self) && self.span <= most[1] {
                return;
            }
            self.span = 0.0;
        }
        if self.span == 0.0 || self.span > usual.max(4.0 * needed) {
            self.middle = array::from_fn(|axis| low[axis] + (high[axis] - low[axis] + 1) / 2);
            self.span = usual.max(needed / if self.screen.is_some() { 0.9 } else { 0.7 });
        }
        self.span = self.span.max(needed / 0.9);
        for axis in axes {
            // The cells may roam the middle of the frame, and push it from there.
            let side = self.span * most[axis] / most[1];
            let reach = ((0.2 * side).max(sides[axis] / 2.0 + 0.02 * side)) as i128 + 1;
            self.middle[axis] = self.middle[axis].max(high[axis] - reach).min(low[axis] + reach);
        }
    }

    /// Picks the area of a world, and says whether that is another one. It goes after the cells only
    /// if they `have_moved`, so that nothing shifts under a pen. It keeps the box `past` in view too.
    pub fn aim(
        &mut self,
        world: &Universe,
        have_moved: bool,
        is_steady: bool,
        past: Option<[Place; 2]>,
    ) -> bool {
        let before = self.area;
        if !world.is_endless() {
            *self = Self { area: Area { frame: world.frame(), scale: 0 }, ..self.anew() };
            return self.area != before;
        }
        let cells = match self.span {
            0.0 => Some(world.extent().unwrap_or(world.frame().corners())),
            _ if self.follows && have_moved => world.extent(),
            _ => None,
        };
        if let Some(cells) = cells {
            self.follow(past.into_iter().fold(cells, union), world.is_flat(), is_steady);
        }
        self.area = self.wanted_area(world.is_flat()).unwrap_or(before);
        self.area != before
    }
}
