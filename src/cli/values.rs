//! Parsers for the values of options.

use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use voxlife::{
    formats::{Axes, Layout},
    life::{Preset, Rule, RuleError},
};

use crate::game::PlannedBlast;

pub const LAYOUTS: &[(Layout, &str)] =
    &[(Layout::Points, "points"), (Layout::Heights, "heights"), (Layout::Grid, "grid")];
pub const AXES: &[(Axes, &str)] = &[(Axes::Grid, "grid"), (Axes::Cad, "cad")];

pub fn chosen<T: Copy>(choices: &[(T, &str)], text: &str) -> Result<T, String> {
    let found = choices.iter().find(|(_, name)| name.eq_ignore_ascii_case(text));
    let names: Vec<_> = choices.iter().map(|(_, name)| *name).collect();
    found.map(|(value, _)| *value).ok_or_else(|| format!("it must be one of {}", names.join(", ")))
}

pub fn within<T: FromStr + PartialOrd + Display>(
    text: &str,
    range: RangeInclusive<T>,
) -> Result<T, String> {
    let value = text.trim().parse().ok().filter(|value| range.contains(value));
    value.ok_or_else(|| format!("it must be a number from {} to {}", range.start(), range.end()))
}

/// A rule, with words for a spelling that may mean something else in 3D.
pub fn rule(text: &str) -> Result<(Rule, Option<String>), RuleError> {
    Ok((text.parse()?, Rule::doubt_about(text)))
}

pub fn blast(text: &str) -> Result<PlannedBlast, &'static str> {
    let (ball, generation) = match text.split_once('@') {
        Some((ball, generation)) => {
            (ball, Some(generation.trim().parse().map_err(|_| "write a generation after the @")?))
        }
        None => (text, None),
    };
    Ok(PlannedBlast { ball: ball.parse()?, generation, is_mirrored: true })
}

pub fn generations() -> impl TypedValueParser<Value = u64> {
    clap::value_parser!(u64).range(..=crate::game::LAST_GENERATION)
}

pub fn length(text: &str) -> Result<f64, String> {
    within(text, 1e-6..=1e6)
}

/// One length for all axes, or one for each.
pub fn pitch(text: &str) -> Result<[f64; 3], String> {
    match text.split(',').map(length).collect::<Result<Vec<_>, _>>()?[..] {
        [all] => Ok([all; 3]),
        [x, y, z] => Ok([x, y, z]),
        _ => Err("write one number, or three such as 6,6,3.5".into()),
    }
}

pub fn seconds(text: &str) -> Result<f64, String> {
    within(text, 0.01..=86_400.0)
}

fn numbers<const N: usize>(text: &str, most: [f64; N]) -> Option<[f32; N]> {
    let fields: [&str; N] = text.split(',').collect::<Vec<_>>().try_into().ok()?;
    let number =
        |(field, most): (&str, f64)| within(field, -most..=most).ok().map(|value| value as f32);
    fields.into_iter().zip(most).map(number).collect::<Option<Vec<_>>>()?.try_into().ok()
}

pub fn view(text: &str) -> Result<[f32; 2], &'static str> {
    numbers(text, [1e4, 90.0])
        .ok_or("write two angles, such as 30,20; the second is from -90 to 90")
}

pub fn pan(text: &str) -> Result<[f32; 3], &'static str> {
    numbers(text, [4.0; 3]).ok_or("write three numbers from -4 to 4, such as 0,0.2,0")
}

pub fn grid_turn(text: &str) -> Result<[f32; 3], &'static str> {
    numbers(text, [1e4; 3]).ok_or("write three angles, such as 0,45,0")
}

pub fn zoom(text: &str) -> Result<f32, String> {
    within(text, 0.1..=20_000.0)
}

pub fn turns(text: &str) -> Result<f32, String> {
    within(text, -1000.0..=1000.0)
}

pub fn slice(text: &str) -> Result<(usize, u32), &'static str> {
    let read = || {
        let (axis, layer) = text.split_once([':', '='])?;
        let axis =
            ["x", "y", "z"].iter().position(|name| name.eq_ignore_ascii_case(axis.trim()))?;
        Some((axis, layer.trim().parse().ok()?))
    };
    read().ok_or("write an axis and a coordinate, such as z:24")
}

#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "only the window draws"))]
pub enum CutFlag {
    Corner,
    /// An axis, and a coordinate along it.
    UpTo(usize, u32),
}

pub fn cut(text: &str) -> Result<CutFlag, &'static str> {
    if text.trim().eq_ignore_ascii_case("corner") {
        return Ok(CutFlag::Corner);
    }
    let (axis, layer) =
        slice(text).map_err(|_| "write corner, or an axis and a coordinate, such as z:24")?;
    Ok(CutFlag::UpTo(axis, layer))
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

pub fn named<T: Copy + Send + Sync + 'static>(
    all: &[(T, &'static str)],
) -> impl TypedValueParser<Value = T> + use<T> {
    one_of(all.iter().map(|&(value, name)| (name, value)).collect())
}

pub fn preset() -> impl TypedValueParser<Value = &'static Preset> {
    one_of(Preset::all().iter().map(|preset| (preset.name(), preset)).collect())
}

pub fn area(text: &str) -> Result<f64, &'static str> {
    let area = text.trim().parse().ok().filter(|area| (1e-9..=1e15).contains(area));
    area.ok_or("it must be a number above 0, such as 12000")
}
