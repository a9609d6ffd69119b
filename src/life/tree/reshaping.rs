//! New trees from old ones, and grids from their parts.

use super::{
    frozen::Tree,
    nodes::{Id, NOTHING, Nodes, Square, is_block},
    store::Store,
};
use crate::life::{ALIVE, Ball, EMPTY, Grid, Place, Size, State, block::Block};

/// The bits of a block's row that lie in a box.
fn row_within(block: Block, corner: Place, row: usize, [low, high]: [Place; 2]) -> u64 {
    let at = [
        corner[0],
        corner[1] + (row % block.side()) as i128,
        corner[2] + (row / block.side()) as i128,
    ];
    let below = |x: i128| (1 << (x - at[0]).clamp(0, block.side() as i128)) - 1;
    if (1..3).all(|axis| (low[axis]..=high[axis]).contains(&at[axis])) {
        below(high[0] + 1) & !below(low[0])
    } else {
        0
    }
}

/// `over` takes the place of the cells under its own, and of all within `cleared`.
fn laid(store: &mut Store, under: Square, over: Id, cleared: Option<[Place; 2]>) -> Id {
    let block = store.block();
    let cleared = cleared.filter(|&cleared| under.meets(cleared));
    if under.node == NOTHING {
        return over;
    } else if over == NOTHING && cleared.is_none() {
        return under.node;
    } else if is_block(under.node) {
        let mut hidden: Vec<u64> =
            (0..block.plane_words()).map(|word| block.any(store.words(over), word)).collect();
        for row in 0..block.side() * block.layers() {
            block.put(
                &mut hidden,
                0,
                row,
                cleared.map_or(0, |cleared| row_within(block, under.corner, row, cleared)),
            );
        }
        let words =
            store.words(under.node).iter().zip(store.words(over)).zip(hidden.iter().cycle());
        let words: Vec<u64> = words.map(|((under, over), hidden)| under & !hidden | over).collect();
        return store.add_block(&words);
    }
    let part = |part: usize| {
        let [below, above] = [under.node, over].map(|node| store.children(node)[part]);
        laid(store, under.part(part, below), above, cleared)
    };
    let children: Vec<Id> = (0..1 << block.axes()).map(part).collect();
    store.join(&children)
}

fn without_ball(store: &mut Store, square: Square, ball: Ball) -> Id {
    let block = store.block();
    let Square { node, level, corner } = square;
    let last = |axis: usize| corner[axis] + if axis < block.axes() { (1 << level) - 1 } else { 0 };
    let cells = [corner, [0, 1, 2].map(last)];
    if node == NOTHING || ball.holds(cells) {
        return NOTHING;
    } else if !ball.meets(cells) {
        return node;
    } else if is_block(node) {
        let mut hidden = vec![0; block.plane_words()];
        for row in 0..block.side() * block.layers() {
            let y = corner[1] + (row % block.side()) as i128;
            let z = corner[2] + (row / block.side()) as i128;
            let xs = ball.row(y, z);
            let bits = row_within(block, corner, row, [[xs.start, y, z], [xs.end - 1, y, z]]);
            block.put(&mut hidden, 0, row, bits);
        }
        let words = store.words(node).iter().zip(hidden.iter().cycle());
        let words: Vec<u64> = words.map(|(cells, hidden)| cells & !hidden).collect();
        return store.add_block(&words);
    }
    let part = |part: usize| {
        let child = store.children(node)[part];
        without_ball(store, square.part(part, child), ball)
    };
    let children: Vec<Id> = (0..1 << block.axes()).map(part).collect();
    store.join(&children)
}

impl Tree {
    /// The cells that lie in none of these balls.
    pub(crate) fn without(&self, balls: &[Ball]) -> Self {
        let mut store = Store::new(self.block());
        let mut root = Square { node: self.copy_into(&mut store), ..self.root() };
        for &ball in balls {
            root.node = without_ball(&mut store, root, ball);
        }
        Self::of(&mut store, root.node, root.level, self.middle)
    }
    /// The cells with a grid's laid over them, whose first cell lies at `origin`. With `clears`,
    /// its empty cells count too.
    pub(crate) fn under(&self, grid: &Grid, origin: Place, clears: bool) -> Self {
        let over = Self::of_grid(grid, origin, self.block(), self.middle);
        let level = self.root().level.max(over.root().level);
        let mut store = Store::new(self.block());
        let [under, over] = [self, &over].map(|tree| {
            let root = tree.copy_into(&mut store);
            (tree.root().level..level).fold(root, |root, _| store.padded(root))
        });
        let corner = [0, 1, 2].map(|axis| {
            self.middle[axis] - (i128::from(axis < self.block().axes()) << (level - 1))
        });
        let last = [0, 1, 2].map(|axis| origin[axis] + i128::from(grid.size().sides()[axis]) - 1);
        let root = laid(
            &mut store,
            Square { node: under, level, corner },
            over,
            clears.then_some([origin, last]),
        );
        Self::of(&mut store, root, level, self.middle)
    }

    /// The same places with other states, and room for so many.
    pub(crate) fn with_states(&self, states: u16, new_state: impl Fn(State) -> State) -> Self {
        let block = Block::new(self.is_flat(), states);
        let mut store = Store::new(block);
        let root = self.convert_into(&mut store, |old, store| {
            let mut words = vec![0; block.words()];
            for ([x, y, z], state) in self.block().cells(old) {
                let state = Some(new_state(state))
                    .filter(|&state| u16::from(state) < states)
                    .unwrap_or(EMPTY);
                Block::planes_of(state)
                    .for_each(|plane| block.put(&mut words, plane, y + z * block.side(), 1 << x));
            }
            store.add_block(&words)
        });
        Self::of(&mut store, root, self.root().level, self.middle)
    }

    /// The cells that lie in a box. `grid` is empty, and has at least the tree's planes.
    pub(crate) fn copy_to(&self, grid: &mut Grid, origin: Place) {
        let block = self.block();
        let within = [
            origin,
            [0, 1, 2].map(|axis| origin[axis] + i128::from(grid.size().sides()[axis]) - 1),
        ];
        let mut editor = grid.edit();
        for (corner, words) in self.blocks(Some(within)) {
            for (plane, row, bits) in block.rows(words).filter(|(.., bits)| *bits != 0) {
                let bits = bits & row_within(block, corner, row, within);
                if bits != 0 {
                    let at =
                        [bits.trailing_zeros() as usize, row % block.side(), row / block.side()];
                    editor.mark(
                        plane,
                        [0, 1, 2].map(|i| (corner[i] + at[i] as i128 - origin[i]) as u32),
                        bits >> at[0],
                    );
                }
            }
        }
    }

    /// The live and dying cells in each of some squares or cubes of side 2^`scale`, row by row.
    /// Their corners must lie a multiple of that side from the tree's middle.
    pub(crate) fn densities(&self, origin: Place, size: Size, scale: u32) -> Vec<f32> {
        let sides = size.sides().map(i128::from);
        let within = [origin, [0, 1, 2].map(|axis| origin[axis] + (sides[axis] << scale) - 1)];
        let fillings = self.fillings();
        let mut densities = vec![0.0; size.cells() as usize];
        let mut add = |at: Place, cells: f32| {
            let [x, y, z] = [0, 1, 2].map(|axis| (at[axis] - origin[axis]) >> scale);
            if [x, y, z].iter().zip(sides).all(|(at, side)| (0..side).contains(at)) {
                densities[((z * sides[1] + y) * sides[0] + x) as usize] += cells;
            }
        };
        let mut waiting: Vec<_> = self.root().parts(self).collect();
        while let Some(square) = waiting.pop() {
            if square.level <= scale {
                add(square.corner, *fillings.of(square.node) as f32);
            } else if is_block(square.node) {
                for (at, state) in self.block().cells(self.words(square.node)) {
                    add(
                        [0, 1, 2].map(|i| square.corner[i] + at[i] as i128),
                        if state == ALIVE { 1.0 } else { 0.5 },
                    );
                }
            } else {
                waiting.extend(square.parts(self).filter(|part| part.meets(within)));
            }
        }
        densities
    }
}
