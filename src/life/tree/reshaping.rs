//! New trees from old ones, and grids from their parts.

use rustc_hash::FxHashMap;

use super::{
    frozen::Tree,
    nodes::{Id, NOTHING, Nodes, PlacedNode, is_block},
    store::NodeStore,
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

/// `under` without the cells at which `over` has one, and then with those of `over` if it `shows`.
fn overlaid(
    store: &mut NodeStore,
    [under, over]: [Id; 2],
    shows: bool,
    known: &mut FxHashMap<[Id; 2], Id>,
) -> Id {
    let block = store.block();
    if over == NOTHING {
        return under;
    } else if under == NOTHING {
        return if shows { over } else { NOTHING };
    } else if let Some(&node) = known.get(&[under, over]) {
        return node;
    }
    let node = if is_block(under) {
        let (below, above) = (store.words(under), store.words(over));
        let word = |word: usize| {
            let hidden = block.any(above, word % block.plane_words());
            below[word] & !hidden | if shows { above[word] } else { 0 }
        };
        let words: Vec<u64> = (0..block.words()).map(word).collect();
        store.add_block(&words)
    } else {
        let part = |part: usize| {
            let pair = [under, over].map(|node| store.children(node)[part]);
            overlaid(store, pair, shows, known)
        };
        let children: Vec<Id> = (0..1 << block.axes()).map(part).collect();
        store.join(&children)
    };
    known.insert([under, over], node);
    node
}

/// A convex shape that cells are cut by.
#[derive(Clone, Copy)]
pub(crate) enum Stencil {
    Ball(Ball),
    Box([Place; 2]),
}

impl Stencil {
    /// Whether it holds a box of cells, unless it holds only a part.
    fn holds(self, cells @ [low, high]: [Place; 2]) -> Option<bool> {
        let (meets, holds) = match self {
            Self::Ball(ball) => (ball.meets(cells), ball.holds(cells)),
            Self::Box([first, last]) => (
                (0..3).all(|axis| low[axis] <= last[axis] && first[axis] <= high[axis]),
                (0..3).all(|axis| first[axis] <= low[axis] && high[axis] <= last[axis]),
            ),
        };
        (meets == holds).then_some(holds)
    }

    /// The bits of a block's row that lie inside.
    fn row(self, block: Block, corner: Place, row: usize) -> u64 {
        let [y, z] =
            [corner[1] + (row % block.side()) as i128, corner[2] + (row / block.side()) as i128];
        let cells = match self {
            Self::Box(cells) => cells,
            Self::Ball(ball) => {
                let xs = ball.row(y, z);
                [[xs.start, y, z], [xs.end - 1, y, z]]
            }
        };
        row_within(block, corner, row, cells)
    }
}

fn cut(store: &mut NodeStore, square: PlacedNode, stencil: Stencil, keeps_inside: bool) -> Id {
    let block = store.block();
    let PlacedNode { node, level, corner } = square;
    let last = |axis: usize| corner[axis] + if axis < block.axes() { (1 << level) - 1 } else { 0 };
    if node == NOTHING {
        return NOTHING;
    } else if let Some(is_inside) = stencil.holds([corner, [0, 1, 2].map(last)]) {
        return if is_inside == keeps_inside { node } else { NOTHING };
    } else if is_block(node) {
        let mut kept = vec![0; block.plane_words()];
        for row in 0..block.side() * block.layers() {
            let inside = stencil.row(block, corner, row);
            block.put(&mut kept, 0, row, if keeps_inside { inside } else { !inside });
        }
        let words = store.words(node).iter().zip(kept.iter().cycle());
        let words: Vec<u64> = words.map(|(cells, kept)| cells & kept).collect();
        return store.add_block(&words);
    }
    let part = |part: usize| {
        let child = store.children(node)[part];
        cut(store, square.part(part, child), stencil, keeps_inside)
    };
    let children: Vec<Id> = (0..1 << block.axes()).map(part).collect();
    store.join(&children)
}

impl Tree {
    /// The cells that lie inside all of these shapes, or else outside all of them.
    pub(crate) fn cut(&self, stencils: &[Stencil], keeps_inside: bool) -> Self {
        let mut store = NodeStore::new(self.block());
        let mut root = PlacedNode { node: self.copy_into(&mut store), ..self.root() };
        for &stencil in stencils {
            root.node = cut(&mut store, root, stencil, keeps_inside);
        }
        Self::of(&mut store, root.node, root.level, self.middle)
    }

    /// The cells without those at which a tree of the same blocks has one, and then with that
    /// tree's if it `shows`.
    pub(crate) fn under(&self, over: &Self, shows: bool) -> Self {
        let over = over.centred_on(self.middle);
        let level = self.root().level.max(over.root().level);
        let mut store = NodeStore::new(self.block());
        let roots = [self, &over].map(|tree| {
            let root = tree.copy_into(&mut store);
            (tree.root().level..level).fold(root, |root, _| store.padded(root))
        });
        let root = overlaid(&mut store, roots, shows, &mut FxHashMap::default());
        Self::of(&mut store, root, level, self.middle)
    }

    /// The same places with other states, and room for so many.
    pub(crate) fn with_states(&self, states: u16, new_state: impl Fn(State) -> State) -> Self {
        let block = Block::new(self.is_flat(), states);
        let mut store = NodeStore::new(block);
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
    /// A node that lies across several of them counts in the first.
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
