//! The spellings of rules that depend on shapes: Hensel's letters, and Golly's `MAP`.

use std::fmt;

use super::number;
use crate::life::{
    rule::Rule,
    shapes::{MIDDLE, Shapes, Square, images, neighbours_in},
};

const BASE_64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// For 1 to 4 neighbours, each letter with one of its shapes. A digit is a neighbour's place on a
/// phone's keys. The letters of 5 to 7 are those of the empty places.
const LETTERS: [&str; 4] = [
    "c3 e2",
    "a23 c39 e26 i28 k29 n37",
    "a236 c379 e268 i123 j234 k267 n239 q237 r238 y279",
    "a2369 c1379 e2468 i2389 j2348 k2349 n1239 q2367 r2368 t1238 w2347 y2379 z2378",
];

/// The letters of a count, each with one of its shapes.
fn letters(count: u32) -> impl Iterator<Item = (char, Square)> {
    let listed = count.min(8 - count).checked_sub(1).map_or("", |row| LETTERS[row as usize]);
    listed.split_whitespace().map(move |word| {
        let shape: Square = word.bytes().skip(1).map(|key| 1 << (key - b'1')).sum();
        (char::from(word.as_bytes()[0]), if count > 4 { shape ^ 511 ^ MIDDLE } else { shape })
    })
}

/// Golly's hexagonal neighbours, in their order round the middle.
const RING: [usize; 6] = [0, 1, 5, 8, 7, 3];

/// The neighbours that the letters of a rule speak of.
#[derive(Clone, Copy, PartialEq)]
enum Lattice {
    Square,
    Hexagonal,
}

impl Lattice {
    fn mask(self) -> Square {
        match self {
            Self::Square => 511 ^ MIDDLE,
            Self::Hexagonal => RING.iter().map(|cell| 1 << cell).sum(),
        }
    }

    /// The letter of a shape of neighbours, if its count has several.
    fn letter(self, shape: Square) -> Option<char> {
        let count = neighbours_in(shape);
        if self == Self::Square {
            let mut known = letters(count);
            return known.find(|&(_, own)| images(own).any(|image| image == shape)).map(|it| it.0);
        }
        // The letters of four neighbours are those of the two empty places.
        let is_set = |place: usize| (shape >> RING[place % 6] & 1 == 1) != (count == 4);
        let pairs = |apart: usize| (0..6).filter(|&at| is_set(at) && is_set(at + apart)).count();
        match (count, pairs(1), pairs(2)) {
            (2 | 4, 1, _) | (3, 2, _) => Some('o'),
            (2 | 4, 0, 1) | (3, 1, _) => Some('m'),
            (2..=4, ..) => Some('p'),
            _ => None,
        }
    }

    /// The shapes that text such as `2-a3ik4` names.
    fn shapes_named(self, text: &str) -> Option<Vec<Square>> {
        let mut shapes = Vec::new();
        let mut rest = text;
        while let Some(digit) = rest.chars().next() {
            let count = digit.to_digit(self.mask().count_ones() + 1)?;
            let own;
            (own, rest) = rest[1..]
                .split_at(rest[1..].find(|c: char| c.is_ascii_digit()).unwrap_or(rest.len() - 1));
            let named = own.strip_prefix('-').unwrap_or(own);
            let all = (0..512)
                .filter(|&shape| shape & !self.mask() == 0 && neighbours_in(shape) == count);
            let is_known =
                |letter: char| all.clone().any(|shape| self.letter(shape) == Some(letter));
            if own == "-" || !named.chars().all(is_known) {
                return None;
            }
            let is_named =
                |shape: Square| self.letter(shape).is_some_and(|letter| named.contains(letter));
            shapes
                .extend(all.filter(|&shape| is_named(shape) == (own == named && !own.is_empty())));
        }
        Some(shapes)
    }
}

/// Compact text such as `b2-a/s12`, `12/2-a/4` or `g4b2-as12`, as shapes and a number of states.
pub(super) fn read_hensel(text: &str) -> Option<(&'static Shapes, u32)> {
    let (text, lattice) =
        text.strip_suffix('h').map_or((text, Lattice::Square), |rest| (rest, Lattice::Hexagonal));
    // A `c` is a corner after a count, and the states after a slash.
    let has_corner = text.as_bytes().windows(2).any(|pair| pair[1] == b'c' && pair[0] != b'/');
    if !has_corner && !text.contains(|letter| "aeijknqrtwyzomp".contains(letter)) {
        return None;
    }
    let (mut survival, mut birth, mut states) = (None, None, None);
    let marked = text.replace('b', "/b").replace('s', "/s").replace('g', "/g").replace('_', "/");
    let is_lettered = text.contains(['b', 's']);
    let fields = marked.split('/').filter(|field| !is_lettered || !field.is_empty());
    for (place, field) in fields.enumerate() {
        let (slot, value) = match (field.split_at_checked(1), place) {
            (Some(("s", value)), _) => (&mut survival, value),
            (Some(("b", value)), _) => (&mut birth, value),
            (Some(("c" | "g", value)), _) => (&mut states, value),
            (_, 0) if !is_lettered => (&mut survival, field),
            (_, 1) if !is_lettered => (&mut birth, field),
            (_, 2) => (&mut states, field),
            _ => return None,
        };
        if slot.replace(value).is_some() {
            return None;
        }
    }
    let shapes = [lattice.shapes_named(birth?)?, lattice.shapes_named(survival.unwrap_or(""))?];
    let lives = |square: Square| {
        shapes[usize::from(square & MIDDLE != 0)].contains(&(square & lattice.mask()))
    };
    Some((Shapes::of(lives), states.map_or(Some(2), number)?))
}

/// A square's place in a `MAP` of these cells, in which the first is the highest bit.
fn place_in_map(square: Square, cells: &[usize]) -> usize {
    cells.iter().fold(0, |place, cell| place << 1 | square >> cell & 1)
}

const MOORE: &[usize] = &[0, 1, 2, 3, 4, 5, 6, 7, 8];

/// What follows `MAP`, in which case matters.
pub(super) fn read_map(text: &str) -> Option<(&'static Shapes, u32)> {
    [MOORE, &[0, 1, 3, 4, 5, 7, 8], &[1, 3, 4, 5, 7]].into_iter().find_map(|cells| {
        let (digits, rest) = text.split_at_checked((1_usize << cells.len()).div_ceil(6))?;
        let digits: Vec<usize> = digits
            .bytes()
            .map(|digit| BASE_64.iter().position(|known| *known == digit))
            .collect::<Option<_>>()?;
        let states = match rest.trim_start_matches('=') {
            "" => 2,
            rest => number(rest.strip_prefix('/')?)?,
        };
        let bit = |place: usize| digits[place / 6] >> (5 - place % 6) & 1 == 1;
        Some((Shapes::of(|square| bit(place_in_map(square, cells))), states))
    })
}

/// The counts and letters of survival, or with `middle` 0 of birth.
pub(super) fn hensel(shapes: &Shapes, middle: Square) -> String {
    let of_count = |count: u32| {
        let [with, without] = [true, false].map(|lives| {
            let chosen = letters(count).filter(|(_, shape)| shapes.lives(shape | middle) == lives);
            chosen.map(|(letter, _)| letter).collect::<String>()
        });
        if without.is_empty() {
            count.to_string()
        } else if without.len() + 1 < with.len() {
            format!("{count}-{without}")
        } else {
            format!("{count}{with}")
        }
    };
    shapes.counts(middle != 0).iter().map(of_count).collect()
}

pub(super) fn write(rule: Rule, shapes: &Shapes, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if shapes.is_isotropic() {
        let [survival, birth] = [MIDDLE, 0].map(|middle| hensel(shapes, middle));
        return match rule.states {
            2 => write!(f, "B{birth}/S{survival}"),
            states => write!(f, "{survival}/{birth}/{states}"),
        };
    }
    // Reversing nine bits is its own reverse.
    let bit = |place: usize| usize::from(place < 512 && shapes.lives(place_in_map(place, MOORE)));
    let digit = |first: usize| {
        char::from(BASE_64[(first..first + 6).fold(0, |digit, place| digit << 1 | bit(place))])
    };
    write!(f, "MAP{}", (0..512).step_by(6).map(digit).collect::<String>())?;
    if rule.states > 2 { write!(f, "/{}", rule.states) } else { Ok(()) }
}
