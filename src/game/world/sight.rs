//! The part of an endless world that is looked at.

use std::array;

use voxlife::life::{Frame, Place, Size, Universe, union};

/// The most cells across and down that a window shows one by one in 2D, and a side in 3D.
const FLAT_SIDES: [u32; 2] = [640, 400];
const DEEP_SIDE: u32 = 160;
/// The cells down a frame that follows a small pattern, in 2D and in 3D.
const USUAL_SPANS: [f64; 2] = [40.0, 28.0];
const SPANS: [f64; 2] = [8.0, 1e36];

/// Distances are in heights of the frame.
#[derive(Clone, Copy, Debug)]
pub enum Glance {
    Pan([f64; 3]),
    /// A factor, and the point that stays in place, from the frame's middle.
    Zoom(f64, [f64; 3]),
    Follow(bool),
    /// The columns and rows of a terminal, which a frame then always fills.
    Screen([u32; 2]),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sight {
    middle: Place,
    /// Pans of less than a cell add up here.
    beyond: [f64; 3],
    /// The cells from top to bottom. 0 until the sight is first aimed.
    span: f64,
    screen: Option<[u32; 2]>,
    pub follows: bool,
}

impl Default for Sight {
    fn default() -> Self {
        Self { middle: [0; 3], beyond: [0.0; 3], span: 0.0, screen: None, follows: true }
    }
}

impl Sight {
    /// For another world.
    pub fn anew(self) -> Self {
        Self { screen: self.screen, ..Self::default() }
    }

    pub fn take(&mut self, glance: Glance) {
        match glance {
            Glance::Pan(by) => self.shift(by.map(|heights| heights * self.span)),
            Glance::Zoom(factor, about) => {
                let least = self.screen.map_or(SPANS[0], |[_, rows]| rows.into());
                let span = (self.span / factor).clamp(least, SPANS[1]);
                self.shift(about.map(|heights| heights * (self.span - span)));
                self.span = span;
            }
            Glance::Follow(true) => *self = self.anew(),
            Glance::Follow(false) => self.follows = false,
            Glance::Screen(screen) => {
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
            (None, true) => [FLAT_SIDES[0], FLAT_SIDES[1], 1],
            (None, false) => [DEEP_SIDE; 3],
        }
    }

    fn frame(&self, is_flat: bool) -> Option<Frame> {
        let most = self.most_sides(is_flat).map(f64::from);
        let scale = (self.span / most[1]).log2().ceil().max(0.0);
        let share = if self.screen.is_some() { 1.0 } else { self.span / scale.exp2() / most[1] };
        let sides = most.map(|side| (side * share).ceil() as u64);
        let mut origin: Place = array::from_fn(|axis| {
            self.middle[axis] - (i128::from(sides[axis] / 2) << scale as u32)
        });
        origin[2] *= i128::from(!is_flat);
        Some(Frame { origin, size: Size::new(sides).ok()?, scale: scale as u32 })
    }

    /// Keeps some cells in view. A steady sight seldom moves, and keeps their past in view too.
    fn follow(&mut self, [low, high]: [Place; 2], is_flat: bool, is_steady: bool) {
        let most = self.most_sides(is_flat).map(f64::from);
        let axes = 0..if is_flat { 2 } else { 3 };
        let sides: [f64; 3] = array::from_fn(|axis| (high[axis] - low[axis] + 1) as f64);
        let needed =
            axes.clone().map(|axis| sides[axis] * most[1] / most[axis]).fold(0.0, f64::max);
        let usual = self.screen.map_or(USUAL_SPANS[usize::from(!is_flat)], |[_, rows]| rows.into());
        let holds =
            |sight: &Self| sight.frame(is_flat).is_some_and(|frame| frame.holds([low, high]));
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

    /// Gives an endless world its frame, and says whether that is another one. The sight goes
    /// after the cells only if they `have_moved`, so that nothing shifts under a pen. It keeps the
    /// box `past` in view too.
    pub fn aim(
        &mut self,
        world: &mut Universe,
        have_moved: bool,
        is_steady: bool,
        past: Option<[Place; 2]>,
    ) -> bool {
        let Some(tree) = world.tree() else {
            *self = self.anew();
            return false;
        };
        let home = Frame::at_origin(world.home()).corners();
        let cells = match self.span {
            0.0 => Some(tree.extent().unwrap_or(home)),
            _ => (self.follows && have_moved).then(|| tree.extent()).flatten(),
        };
        let cells = cells.map(|cells| past.into_iter().fold(cells, union));
        cells.into_iter().for_each(|cells| self.follow(cells, tree.is_flat(), is_steady));
        let before = world.frame();
        _ = self.frame(tree.is_flat()).map(|frame| world.set_frame(frame));
        world.frame() != before
    }
}
