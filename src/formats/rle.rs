//! Run-length encoded 2D patterns, with Golly's extensions.

use std::io::{self, Write};

use super::{
    Legend, Pattern, ReadOptions,
    error::{ReadError, ReadResult},
    golly::{RuleLine, check_boundary, differences, topology},
    pasted::header_start,
    runs,
    text::{after, excerpt, numbered, rest_of_setting, setting, whole_numbers},
};
use crate::life::{Rule, Size, Universe, minus};

#[derive(Default)]
struct Header<'a> {
    last_line: usize,
    sides: Option<[i64; 2]>,
    rule: Option<(usize, &'a str)>,
    position: Option<[i64; 2]>,
    generation: u64,
    comments: Vec<&'a str>,
    /// Cells that follow the settings on their line.
    first_cells: &'a str,
}

/// Splits a line of settings from any cells at its end.
fn settings_and_cells(line: &str) -> (&str, &str) {
    let settings = line.split(['$', '!']).next().unwrap_or(line);
    let value = settings.rsplit('=').next().unwrap_or_default().trim_start();
    let after_value = settings.len() - value.trim_start_matches(|c: char| !c.is_whitespace()).len();
    let is_cells = |word: &str| {
        word.contains(['$', '!'])
            || word.contains('o') && word.chars().all(|c| c.is_ascii_digit() || "bo".contains(c))
    };
    let starts = line[after_value..].match_indices([' ', '\t']).map(|(at, _)| after_value + at + 1);
    let mut starts = starts.filter(|&at| !line[at..].starts_with([' ', '\t']));
    let first = starts.find(|&at| line[at..].split_whitespace().next().is_some_and(is_cells));
    line.split_at(first.unwrap_or(line.len()))
}

fn header(text: &str) -> ReadResult<Header<'_>> {
    let mut header = Header::default();
    for (number, line) in numbered(text).map(|(number, line)| (number, line.trim_start())) {
        let bad = |value| {
            ReadError::at(
                number,
                format!("{} is not a number that can be used here", excerpt(value)),
            )
        };
        let tag =
            |tag| after(line, tag).filter(|rest| rest.is_empty() || rest.starts_with([' ', '\t']));
        if let Some(settings) = tag("#CXRLE") {
            if let Some(value) = setting(settings, "pos") {
                // Only a bounded world has a use for it, and an endless one's may be too long.
                let is_pair =
                    value.split(',').map(|number| number.parse::<i128>().is_ok()).eq([true; 2]);
                header.position = whole_numbers(value);
                if !is_pair && header.position.is_none() {
                    return Err(bad(value));
                }
            }
            if let Some(value) = setting(settings, "gen") {
                header.generation = value.replace(',', "").parse().map_err(|_| bad(value))?;
            }
        } else if let Some(rule) = tag("#r").filter(|rule| whole_numbers::<2>(rule).is_none()) {
            header.rule = Some((number, rule.trim()));
        } else if tag("#P").or(tag("#R")).is_some() {
            // A position on the endless plane says nothing about a bounded world.
        } else if let Some(comment) = ["#C", "#N", "#O", "#D"].into_iter().find_map(tag) {
            header.comments.push(comment);
        } else if let Some(comment) = line.strip_prefix('#').or(line.strip_prefix("//")) {
            header.comments.push(comment);
        } else if let Some(comment) = line.strip_prefix('!').filter(|_| header.sides.is_none()) {
            header.comments.push(comment);
        } else if header.first_cells.is_empty()
            && line.split(['$', '!']).next().is_some_and(|start| start.contains('='))
        {
            let (line, cells) = settings_and_cells(line);
            header.first_cells = cells;
            let side = |key| {
                setting(line, key)?
                    .split(',')
                    .next()?
                    .parse::<i64>()
                    .ok()
                    .filter(|side| (0..runs::FARTHEST).contains(side))
            };
            header.sides =
                header.sides.or(Some([side("x"), side("y")].map(|side| side.unwrap_or(0))));
            let rule = rest_of_setting(line, "rule").map(|rule| rule.trim_end_matches([',', ';']));
            header.rule =
                rule.filter(|rule| !rule.is_empty()).map(|rule| (number, rule)).or(header.rule);
        } else if !line.is_empty() {
            break;
        }
        header.last_line = number;
    }
    Ok(header)
}

pub(super) fn read(text: &str, options: &ReadOptions) -> ReadResult<Pattern> {
    let header = header(text)?;
    let rule_line = RuleLine::read(header.rule, options)?;
    let on_header =
        Some((header.last_line, header.first_cells)).filter(|(_, cells)| !cells.is_empty());
    let lines = on_header.into_iter().chain(numbered(text).skip(header.last_line));
    let body = runs::read(
        lines.clone(),
        rule_line.letters,
        runs::Dialect::Rle,
        options.may_be_vast && rule_line.world.is_none(),
    )?;
    check_boundary(body.boundary, options)?;
    let [width, height] = header.sides.unwrap_or([body.extent[0], body.extent[1]]);
    let mut notes = Vec::from_iter(body.check_end(header.last_line, 1, height)?);
    notes.extend(body.doubt.map(String::from));
    let mut later = lines.skip(1).filter(|(_, line)| !line.starts_with('#') && line.contains('='));
    let second = later.find(|(_, line)| header_start(line).is_some());
    notes.extend(
        second.map(|(line, _)| {
            format!("only the first pattern is read; another starts on line {line}")
        }),
    );

    let [across, down, _] = rule_line.world.map_or([0; 3], |(size, _)| size.sides().map(i64::from));
    let corner = match header.position {
        Some(position) => position,
        None if width > across || height > down => [-(across / 2), -(down / 2)],
        None => [-(width / 2), -(height / 2)],
    };
    let mut pattern = rule_line
        .pattern(body.cells, corner.map(i128::from), body.extent.map(i128::from))
        .with_comments(header.comments);
    pattern.generation = header.generation;
    pattern.take_placement()?;
    pattern.notes.append(&mut notes);
    Ok(pattern)
}

/// Writes a 2D world, and returns notes on what Golly will miss.
pub(super) fn write(
    universe: &Universe,
    comments: &[String],
    out: &mut dyn Write,
) -> io::Result<Vec<String>> {
    let (rule, size) = (universe.rule(), universe.size());
    let world = (!universe.is_endless()).then_some((size, universe.edges()));
    let mut notes = differences(rule, world);
    let [first, last] = universe.extent().unwrap_or_default();
    // Golly counts from the middle of a box.
    let middle = world.map_or([0; 3], |_| size.sides().map(|side| i128::from(side / 2)));
    let ([x, y, _], [right, down, _]) = (minus(first, middle), minus(last, first));
    writeln!(out, "#CXRLE Pos={x},{y} Gen={}", universe.generation())?;
    for comment in comments {
        writeln!(out, "#C {comment}")?;
    }
    if universe.is_endless() {
        writeln!(out, "#C {}", Legend::of_place(universe))?;
    }
    let spelling = spelled(rule, &mut notes) + &world.map(topology).unwrap_or_default();
    writeln!(out, "x = {}, y = {}, rule = {spelling}", right + 1, down + 1)?;
    runs::write_cells(universe.cells(), first, rule.states() > 2, out)?;
    Ok(notes)
}

/// A rule as Golly spells it, where it can.
pub(super) fn spelled(rule: Rule, notes: &mut Vec<String>) -> String {
    let Some(spelling) = rule.in_golly() else {
        notes.push(format!(
            "Golly has no spelling for the rule {rule}, so only voxlife opens this file"
        ));
        return rule.to_string();
    };
    if rule.in_2d() != rule {
        let most = rule.neighbourhood().most_in(Size::roomy(true));
        notes.push(format!("the rule's counts above {most} cannot occur in 2D, and are left out"));
    }
    spelling
}
