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

/// The shapes that text such as `2-a3ik4` names.
fn shapes_named(text: &str) -> Option<Vec<Square>> {
    let mut shapes = Vec::new();
    let mut rest = text;
    while let Some(digit) = rest.chars().next() {
        let count = digit.to_digit(9)?;
        let own;
        (own, rest) = rest[1..]
            .split_at(rest[1..].find(|c: char| c.is_ascii_digit()).unwrap_or(rest.len() - 1));
        let named = own.strip_prefix('-').unwrap_or(own);
        let shape_of =
            |letter| letters(count).find(|known| known.0 == letter).map(|known| images(known.1));
        let lettered: Vec<Square> = named
            .chars()
            .map(shape_of)
            .collect::<Option<Vec<_>>>()?
            .into_iter()
            .flatten()
            .collect();
        let is_meant =
            |shape: &Square| lettered.contains(shape) == (own == named && !own.is_empty());
        (own != "-").then_some(())?;
        shapes.extend(
            (0..512)
                .filter(|&shape| shape & MIDDLE == 0 && neighbours_in(shape) == count)
                .filter(is_meant),
        );
    }
    Some(shapes)
}

/// Compact text such as `b2-a/s12`, `12/2-a/4` or `g4b2-as12`, as shapes and a number of states.
pub(super) fn read_hensel(text: &str) -> Option<(&'static Shapes, u32)> {
    text.contains(|letter| "aeijknqrtwyz".contains(letter)).then_some(()).or_else(|| {
        // A `c` is a corner after a count, and the states after a slash.
        text.as_bytes().windows(2).any(|pair| pair[1] == b'c' && pair[0] != b'/').then_some(())
    })?;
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
        slot.replace(value).is_none().then_some(())?;
    }
    let shapes = [shapes_named(birth?)?, shapes_named(survival.unwrap_or(""))?];
    let lives =
        |square: Square| shapes[usize::from(square & MIDDLE != 0)].contains(&(square & !MIDDLE));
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
        match () {
            () if without.is_empty() => count.to_string(),
            () if without.len() + 1 < with.len() => format!("{count}-{without}"),
            () => format!("{count}{with}"),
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
