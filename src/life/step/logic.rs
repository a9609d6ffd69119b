//! Bit-sliced arithmetic. A number is an array of vectors, lowest bit first, so each operation
//! works on as many cells as a vector has bits.
//!
//! Everything here is inlined into a caller compiled for one instruction set.

use std::{
    array::from_fn,
    ops::{BitAnd, BitOr, BitXor, Not},
};

use crate::life::{
    Neighbourhood, Rule,
    shapes::{MOST_FORKS, Shapes},
};

/// The rule as a table, for each four totals in a row.
///
/// Within four totals, life depends on three bits: the total's two lowest, and the cell's own. Any
/// function of three bits is the exclusive or of some of their eight products.
#[derive(Clone, Copy)]
pub(in crate::life) struct Table {
    /// All ones for each product that takes part.
    products: [[u64; 8]; 7],
    /// Whether any of the four totals gives a live cell.
    gives_life: [bool; 7],
}

impl Table {
    /// The totals of the whole block or square include the cell itself. Others do not.
    pub fn of(rule: Rule) -> Self {
        let itself = u32::from(rule.neighbourhood() == Neighbourhood::Moore);
        let totals = [rule.birth().bits(), rule.survival().bits() << itself];
        let products: [[u64; 8]; 7] = from_fn(|group| {
            let lives = |bits: usize| totals[bits / 4] >> (4 * group + bits % 4) & 1 == 1;
            from_fn(|product| {
                let within = (0..8).filter(|bits| bits & !product == 0 && lives(*bits));
                if within.count() % 2 == 1 { !0 } else { 0 }
            })
        });
        Self { products, gives_life: products.map(|products| products != [0; 8]) }
    }
}

pub(in crate::life) trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
}

impl<T> Bits for T where
    T: Copy + BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T> + Not<Output = T>
{
}

#[inline(always)]
fn select<V: Bits>(condition: V, yes: V, no: V) -> V {
    no ^ (condition & (yes ^ no))
}

/// Three bits make 0 to 3.
#[inline(always)]
pub(in crate::life) fn add_bits<V: Bits>(a: V, b: V, c: V) -> [V; 2] {
    [a ^ b ^ c, select(a ^ b, c, a)]
}

/// Three numbers from 0 to 3 make 0 to 9.
#[inline(always)]
pub(in crate::life) fn add_threes<V: Bits>(a: [V; 2], b: [V; 2], c: [V; 2]) -> [V; 4] {
    let [one, two_a] = add_bits(a[0], b[0], c[0]);
    let [two_b, four_a] = add_bits(a[1], b[1], c[1]);
    let four_b = two_a & two_b;
    [one, two_a ^ two_b, four_a ^ four_b, four_a & four_b]
}

/// Three numbers from 0 to 9 make 0 to 27.
#[inline(always)]
pub(in crate::life) fn add_nines<V: Bits>(a: [V; 4], b: [V; 4], c: [V; 4]) -> [V; 5] {
    let [one, two_a] = add_bits(a[0], b[0], c[0]);
    let [two_b, four_a] = add_bits(a[1], b[1], c[1]);
    let [four_b, eight_a] = add_bits(a[2], b[2], c[2]);
    let [eight_b, sixteen_a] = add_bits(a[3], b[3], c[3]);
    let [four, eight_c] = add_bits(four_a, four_b, two_a & two_b);
    let [eight, sixteen_b] = add_bits(eight_a, eight_b, eight_c);
    [one, two_a ^ two_b, four, eight, sixteen_a | sixteen_b]
}

/// Four bits make 0 to 4.
#[inline(always)]
pub(in crate::life) fn add_four<V: Bits>([a, b, c, d]: [V; 4]) -> [V; 3] {
    let [one, two] = add_bits(a, b, c);
    [one ^ d, two ^ (one & d), two & one & d]
}

/// Two numbers from 0 to 4, and six bits, make 0 to 14.
#[inline(always)]
pub(in crate::life) fn add_columns<V: Bits>(a: [V; 3], b: [V; 3], bits: [V; 6]) -> [V; 4] {
    let [one_a, two_a] = add_bits(a[0], b[0], bits[0]);
    let [one_b, two_b] = add_bits(one_a, bits[1], bits[2]);
    let [one_c, two_c] = add_bits(one_b, bits[3], bits[4]);
    let [two_d, four_a] = add_bits(two_a, two_b, two_c);
    let [two_e, four_b] = add_bits(two_d, a[1], b[1]);
    let two_f = one_c & bits[5];
    let [four_c, eight_a] = add_bits(four_a, a[2], b[2]);
    let [four, eight_b] = add_bits(four_c, four_b, two_e & two_f);
    [one_c ^ bits[5], two_e ^ two_f, four, eight_a | eight_b]
}

/// Conway's rule, from the sums of a 3×3 square's rows, without adding them up. A cell lives if
/// the total is 3, or if it is 4 and the middle is alive.
///
/// Halved and rounded up, both totals give 2. That is the sum of the rows' twos and of 0, 1 or 2
/// for their ones: 1 if those differ, and else twice any of them.
#[inline(always)]
pub(in crate::life) fn conway<V: Bits>([a, b, c]: [[V; 2]; 3], alive: V) -> V {
    let differ = |bit: usize| (a[bit] ^ b[bit]) | (b[bit] ^ c[bit]);
    let is_odd = |bit: usize| a[bit] ^ b[bit] ^ c[bit];
    let half_is_two = !(differ(0) ^ is_odd(1)) & (differ(1) ^ (b[0] & !is_odd(1)));
    half_is_two & (is_odd(0) | alive)
}

/// Any rule, for totals up to `MOST`.
#[inline(always)]
pub(in crate::life) fn look_up<const MOST: usize, V: Bits + BitOr<u64, Output = V>>(
    table: &Table,
    [one, two, four, eight, sixteen]: [V; 5],
    alive: V,
    zero: V,
) -> V {
    let mut lives = zero;
    let mut add = {
        #[inline(always)]
        |group: usize, is_in_group: V| {
            // This goes the same way for a whole tile, so it costs next to nothing.
            if 4 * group > MOST || !table.gives_life[group] {
                return;
            }
            let mut halves = [zero; 2];
            for (half, masks) in halves.iter_mut().zip(table.products[group].as_chunks::<4>().0) {
                let without_two = (zero | masks[0]) ^ (one & (zero | masks[1]));
                *half = without_two ^ (two & ((zero | masks[2]) ^ (one & (zero | masks[3]))));
            }
            lives = lives | (is_in_group & (halves[0] ^ (alive & halves[1])));
        }
    };
    // A loop here would not be unrolled.
    add(0, !four & !eight & !sixteen);
    add(1, four & !eight & !sixteen);
    add(2, !four & eight & !sixteen);
    add(3, four & eight);
    add(4, !four & !eight & sixteen);
    add(5, four & sixteen);
    add(6, eight & sixteen);
    lives
}

/// Moves dying cells on by one state, and starts those that did not survive on their way.
/// Returns the cells that are alive next, since no dying cell can be born.
#[inline(always)]
pub(in crate::life) fn age<V: Bits>(
    ages: &mut [V],
    oldest: &[V],
    alive: V,
    wanted: V,
    zero: V,
) -> V {
    let mut dying = zero;
    let mut stays = zero;
    for (&bit, &oldest) in ages.iter().zip(oldest) {
        dying = dying | bit;
        stays = stays | (bit ^ oldest);
    }
    let mut carry = dying | (alive & !wanted);
    for bit in ages {
        let before = *bit;
        *bit = (before ^ carry) & stays;
        carry = before & carry;
    }
    wanted & !dying
}

/// A rule that depends on shapes, from the nine cells of a square. `ends` is scratch memory.
#[inline(always)]
pub(in crate::life) fn follow<V: Bits>(
    shapes: &Shapes,
    square: [V; 9],
    ends: &mut [V; MOST_FORKS],
) -> V {
    let mut last = square[0] & !square[0];
    (ends[0], ends[1]) = (last, !last);
    for (index, fork) in shapes.forks.iter().enumerate() {
        last = select(
            square[usize::from(fork.cell)],
            ends[usize::from(fork.ways[1])],
            ends[usize::from(fork.ways[0])],
        );
        ends[index + 2] = last;
    }
    last
}
