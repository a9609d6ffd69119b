//! Bit-sliced arithmetic. A number is an array of vectors, lowest bit first, so each operation
//! works on as many cells as a vector has bits.
//!
//! Everything here is inlined into a caller compiled for one instruction set.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::life::{Neighbourhood, Rule};

/// The rule as a table: for each four totals in a row, the set of those that give a live cell.
#[derive(Clone, Copy)]
pub(in crate::life) struct Table {
    if_alive: [u8; 7],
    if_empty: [u8; 7],
}

impl Table {
    /// The totals of the whole block or square include the cell itself. Others do not.
    pub fn of(rule: Rule) -> Self {
        let itself = u32::from(rule.neighbourhood() == Neighbourhood::Moore);
        let nibbles = |set: u32| std::array::from_fn(|group| (set >> (4 * group) & 15) as u8);
        Self { if_alive: nibbles(rule.survival().0 << itself), if_empty: nibbles(rule.birth().0) }
    }

    /// Whether no total of 16 or more gives a live cell, which saves part of each look-up.
    pub fn stays_below_16(&self) -> bool {
        self.if_alive[4..] == [0; 3] && self.if_empty[4..] == [0; 3]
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

/// Conway's rule, from the total of a 3×3 square: 3, or 4 if the middle is alive.
#[inline(always)]
pub(in crate::life) fn conway<V: Bits>([one, two, four, _]: [V; 4], alive: V) -> V {
    select(four, alive & !(one | two), one & two)
}

/// Any rule, at the same cost. The total's two low bits have only sixteen functions, so all are
/// made, the table picks from them, and the high bits choose among the picks.
#[inline(always)]
pub(in crate::life) fn look_up<V: Bits>(table: &Table, total: [V; 5], alive: V, zero: V) -> V {
    let [one, two, four, eight, sixteen] = total;
    let is = [!(one | two), one & !two, two & !one, one & two];
    let mut among = [zero; 16];
    for set in 1..16_usize {
        among[set] = among[set & (set - 1)] | is[set.trailing_zeros() as usize];
    }
    let mut picks = [zero; 7];
    for (group, pick) in picks.iter_mut().enumerate() {
        let yes = table.if_alive[group] & 15;
        let no = table.if_empty[group] & 15;
        *pick = select(alive, among[usize::from(yes)], among[usize::from(no)]);
    }
    let low = select(eight, select(four, picks[3], picks[2]), select(four, picks[1], picks[0]));
    let high = select(eight, picks[6], select(four, picks[5], picks[4]));
    select(sixteen, high, low)
}

/// The same for a table that [stays below 16](Table::stays_below_16).
#[inline(always)]
pub(in crate::life) fn look_up_below_16<V: Bits>(
    table: &Table,
    [one, two, four, eight, sixteen]: [V; 5],
    alive: V,
    zero: V,
) -> V {
    look_up(table, [one, two, four, eight, zero], alive, zero) & !sixteen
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
