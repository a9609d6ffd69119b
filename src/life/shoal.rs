//! A random start of spaceships, in lanes that never meet. A seed's world may never change, so
//! neither may anything here.
//!
//! The spaceship is one that the hunt finds under `R4,C0,M1,S102..142,B102..133,NM`.

use std::array;

use super::{ALIVE, Grid, Size, words::scramble};

/// Half of it, which flies along x: three layers side by side, from the outside in.
const HALF: [&str; 7] = [
    "....... ..OO... ..OOO..",
    "....... .OOOO.. .OOOOO.",
    ".OOOO.. OO..OO. OO...OO",
    ".OOOO.. OO..OO. OO...OO",
    ".OOOO.. OO..OO. OO...OO",
    "....... .OOOO.. .OOOOO.",
    "....... ..OO... ..OOO..",
];
/// Lanes along one axis lie this far apart, and those of another axis halfway between them.
const SPACING: u32 = 32;
const LENGTH: u32 = 7;

fn ship() -> impl Iterator<Item = [u32; 3]> {
    let letters = (0..)
        .zip(HALF)
        .flat_map(|(y, row)| (0..).zip(row.bytes()).map(move |(at, letter)| (y, at, letter)));
    let cells = letters.filter(|&(.., letter)| letter == b'O');
    cells.flat_map(|(y, at, _)| [[at % 8, y, at / 8], [at % 8, y, 5 - at / 8]])
}

/// Fills this percentage of the places in the lanes. The ships of a lane all fly one way.
pub(super) fn grid(size: Size, percent: f64, seed: u64) -> Grid {
    let mut grid = Grid::new(size);
    let mut editor = grid.edit();
    let sides = size.sides();
    let places = Size::known(sides.map(|side| (side / SPACING).max(1)));
    for (place, axis) in places.indices().flat_map(|place| (0..3).map(move |axis| (place, axis))) {
        let draw = |place: [u32; 3], salt: u64| {
            place
                .into_iter()
                .fold(scramble(seed) ^ scramble(2 * axis as u64 + salt + 1), |key, at| {
                    scramble(key ^ u64::from(at))
                })
        };
        let lane = draw(array::from_fn(|i| if i == axis { 0 } else { place[i] }), 0);
        if (draw(place, 1) % 10_000) as f64 >= percent * 100.0 {
            continue;
        }
        for [x, y, z] in ship() {
            let along =
                (lane >> 8) as u32 % SPACING + if lane & 1 == 0 { x } else { LENGTH - 1 - x };
            let within = [along, 4 + y, 4 + SPACING / 2 + z];
            editor.fill(
                array::from_fn(|i| (place[i] * SPACING + within[(i + 3 - axis) % 3]) % sides[i]),
                1,
                ALIVE,
            );
        }
    }
    grid
}
