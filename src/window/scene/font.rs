//! The HUD's font: 7×7 matrices of cubes.

use std::{collections::HashMap, ops::Range};

use anyhow::{Result, ensure};
use bevy::prelude::Component;

pub const SIDE: usize = 7;
const SPACE: usize = 3;
const GAP: usize = 1;

/// Each character with its file's name, which is safe on systems that ignore case or ban symbols.
pub fn file_names() -> impl Iterator<Item = (char, String)> {
    let marks = ".,:-+/×%()?!='".chars();
    let names = "period comma colon minus plus slash times percent open-bracket close-bracket question exclamation equals apostrophe";
    let letters =
        ('a'..='z').map(|letter| (letter.to_ascii_uppercase(), format!("letter-{letter}")));
    let digits = ('0'..='9').map(|digit| (digit, format!("digit-{digit}")));
    letters.chain(digits).chain(marks.zip(names.split(' ').map(String::from)))
}

/// A glyph is as wide as its columns that hold a cube.
pub struct Glyph {
    /// Each row with a run of columns.
    runs: Vec<(usize, Range<usize>)>,
    width: usize,
}

impl Glyph {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let text = encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n");
        let lines = (1..).zip(text.split(['\n', '\r'])).filter(|(_, line)| !line.trim().is_empty());
        let mut runs = Vec::new();
        let mut rows = 0;
        for (number, line) in lines {
            let row: Vec<char> =
                line.chars().filter(|letter| !letter.is_whitespace() && *letter != ',').collect();
            ensure!(
                row.len() == SIDE && row.iter().all(|bit| "01".contains(*bit)),
                "line {number} is not seven of 0 and 1"
            );
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                if run[0] == '1' {
                    runs.push((rows, x..x + run.len()));
                }
                x += run.len();
            }
            rows += 1;
        }
        ensure!(rows == SIDE, "it has {rows} rows, not seven");
        let left = runs.iter().map(|(_, run)| run.start).min().unwrap_or(0);
        for (_, run) in &mut runs {
            *run = run.start - left..run.end - left;
        }
        Ok(Self { width: runs.iter().map(|(_, run)| run.end).max().unwrap_or(SPACE), runs })
    }
}

#[derive(Component)]
pub struct Font(pub HashMap<char, Glyph>);

impl Font {
    /// Each glyph with its first column. A space has no glyph, and an unknown character is a `?`.
    fn laid_out(&self, text: &str) -> impl Iterator<Item = (Range<usize>, Option<&Glyph>)> {
        text.chars().scan(0, |x, letter| {
            let glyph = self
                .0
                .get(&letter.to_ascii_uppercase())
                .or(self.0.get(&'?').filter(|_| letter != ' '));
            let columns = *x..*x + glyph.map_or(SPACE, |glyph| glyph.width);
            *x = columns.end + GAP;
            Some((columns, glyph))
        })
    }

    /// The width of some text, in cubes.
    pub fn width(&self, text: &str) -> usize {
        self.laid_out(text).last().map_or(0, |(columns, _)| columns.end)
    }

    /// The cubes of some text, as rows with runs of columns.
    pub fn runs(&self, text: &str) -> impl Iterator<Item = (usize, Range<usize>)> {
        self.laid_out(text).flat_map(|(columns, glyph)| {
            let runs = glyph.into_iter().flat_map(|glyph| &glyph.runs);
            runs.map(move |(row, run)| (*row, columns.start + run.start..columns.start + run.end))
        })
    }
}
