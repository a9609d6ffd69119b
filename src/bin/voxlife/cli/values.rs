//! Parsers for the values of options.

use std::ops::RangeInclusive;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use voxlife::{
    formats::{Axes, BlankLines, Layout},
    life::{Preset, Symmetries},
};

fn within(text: &str, range: RangeInclusive<f64>) -> Result<f64, String> {
    let value = text.trim().parse().ok().filter(|value| range.contains(value));
    value.ok_or_else(|| format!("it must be a number from {} to {}", range.start(), range.end()))
}

pub fn length(text: &str) -> Result<f64, String> {
    within(text, 1e-6..=1e6)
}

pub fn seconds(text: &str) -> Result<f64, String> {
    within(text, 0.01..=86_400.0)
}

pub fn clump_width(text: &str) -> Result<f64, String> {
    within(text, 0.0..=1e6)
}

pub fn resolution(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (16..=8192).contains(side));
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or_else(|| "write WxH, such as 1280x720; the limit is 16 to 8192 a side".into())
}

/// A parser that takes one of some names, and lists them in the help.
pub fn one_of<T: Clone + Send + Sync + 'static>(
    choices: Vec<(&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|(name, _)| *name)).try_map(move |chosen| {
        let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&chosen));
        found.map(|(_, value)| value.clone()).ok_or("no such choice")
    })
}

pub fn preset() -> impl TypedValueParser<Value = &'static Preset> {
    one_of(Preset::all().iter().map(|preset| (preset.name(), preset)).collect())
}

pub fn symmetry() -> impl TypedValueParser<Value = Symmetries> {
    one_of(Symmetries::ALL.iter().map(|&group| (group.name(), group)).collect())
}

pub fn layout() -> impl TypedValueParser<Value = Layout> {
    one_of(vec![("points", Layout::Points), ("heights", Layout::Heights), ("grid", Layout::Grid)])
}

pub fn axes() -> impl TypedValueParser<Value = Axes> {
    one_of(vec![("grid", Axes::Grid), ("cad", Axes::Cad)])
}

pub fn blank_lines() -> impl TypedValueParser<Value = BlankLines> {
    one_of(vec![("dead", BlankLines::Dead), ("skip", BlankLines::Skip)])
}
