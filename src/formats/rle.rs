//! Run-length encoded 2D patterns, with Golly's extensions.

use std::io::{self, Write};

use super::{
    Choice, Pattern, ReadOptions,
    error::{ReadError, ReadResult},
    pattern::{Coordinates, file_rule},
    runs::{self, Letters},
    text::{after, excerpt, numbered, rest_of_setting, setting, whole_numbers},
};
use crate::life::{Counts, Edges, Neighbourhood, Size, Universe};

/// What stands above the cells.
#[derive(Default)]
struct Header<'a> {
    last_line: usize,
    sides: Option<[i64; 2]>,
    rule: Option<(usize, &'a str)>,
    position: Option<[i64; 2]>,
    generation: u64,
    comments: Vec<&'a str>,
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
                header.position = Some(whole_numbers(value).ok_or_else(|| bad(value))?);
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
        } else if line.contains('=') {
            let side =
                |key| setting(line, key)?.split(',').next()?.parse::<u32>().ok().map(i64::from);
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

/// The world that a rule's suffix such as `T30,20` names.
fn bounded_world(suffix: &str, line: usize) -> ReadResult<(Size, Edges)> {
    let unsupported = || {
        let cause = format!(
            "the rule's topology {} is not supported, only :T and :P with a size",
            excerpt(&format!(":{suffix}"))
        );
        ReadError::at(line, cause).offering(&[Choice::ConwaysRule])
    };
    let shape = |letter, edges| after(suffix.trim(), letter).map(|sides| (sides, edges));
    let (sides, edges) =
        shape("T", Edges::Wrap).or(shape("P", Edges::Dead)).ok_or_else(unsupported)?;
    let pair = whole_numbers(sides).or(whole_numbers(sides).map(|[side]| [side; 2]));
    let [width, height] =
        pair.filter(|pair| pair.iter().all(|&side| side > 0)).ok_or_else(unsupported)?;
    let size =
        Size::new([width as u64, height as u64, 1]).map_err(|error| ReadError::at(line, error))?;
    Ok((size, edges))
}

pub(super) fn read(text: &str, options: &ReadOptions) -> ReadResult<Pattern> {
    let header = header(text)?;
    let (rule_line, spelling) = header.rule.unwrap_or_default();
    let (name, suffix) =
        spelling.split_once(':').map_or((spelling, None), |(name, end)| (name, Some(end)));
    let rule = header.rule.map(|_| file_rule(name, rule_line, options)).transpose()?;
    let world = match suffix.map(|suffix| bounded_world(suffix, rule_line)) {
        Some(Err(error)) if options.rule.is_some() && !error.choices.is_empty() => None,
        world => world.transpose()?,
    };
    let letters = match rule.or(options.rule).map(|rule| rule.states()) {
        _ if name.trim().eq_ignore_ascii_case("LifeHistory") => Letters::OddAlive,
        Some(states @ 3..) => Letters::States(states),
        _ => Letters::TwoStates,
    };
    let mut body = runs::read(numbered(text).skip(header.last_line), letters, false)?;
    let [width, height] = header.sides.unwrap_or([body.extent[0], body.extent[1]]);
    let note = body.check_end(header.last_line, 1, height)?;

    let frame = world.map_or(Coordinates::Block(body.extent), |(size, _)| {
        let [across, down] = [size.width(), size.height()].map(i64::from);
        let [x, y] = match header.position {
            Some([x, y]) => [x + across / 2, y + down / 2],
            None if width > across || height > down => [0, 0],
            None => [across / 2 - width / 2, down / 2 - height / 2],
        };
        body.cells.origin = [body.cells.origin[0] + x, body.cells.origin[1] + y, 0];
        Coordinates::World { size, corner: [x, y, 0] }
    });
    Ok(Pattern {
        rule,
        edges: world.map(|(_, edges)| edges),
        generation: header.generation,
        notes: note.into_iter().collect(),
        ..Pattern::new(body.cells, frame).with_comments(header.comments)
    })
}

/// Writes a 2D world, and returns notes on what Golly will miss.
pub(super) fn write(
    universe: &Universe,
    comments: &[String],
    out: &mut dyn Write,
) -> io::Result<Vec<String>> {
    let rule = universe.rule();
    let size = universe.size();
    let mut notes = Vec::new();
    let [survival, birth] = [rule.survival(), rule.birth()]
        .map(|counts| counts.iter().filter(|&count| count <= 8).collect::<Counts>());
    let spelling = if rule.neighbourhood() != Neighbourhood::Moore {
        notes.push(format!(
            "Golly has no spelling for the rule {rule}, so only voxlife opens this file"
        ));
        rule.to_string()
    } else {
        if [survival, birth] != [rule.survival(), rule.birth()] {
            notes.push("the rule's counts above 8 cannot occur in 2D, and are left out".into());
        }
        match rule.states() {
            2 => format!("B{}/S{}", birth.digits(), survival.digits()),
            states => format!("{}/{}/{states}", survival.digits(), birth.digits()),
        }
    };
    let extent = universe.grid().extent();
    let (corner, [width, height, _]) =
        extent.map_or(([0; 3], [1; 3]), |cells| (cells.min, cells.sides()));
    let [x, y] = [0, 1].map(|axis| i64::from(corner[axis]) - i64::from(size.sides()[axis] / 2));
    writeln!(out, "#CXRLE Pos={x},{y} Gen={}", universe.generation())?;
    comments.iter().try_for_each(|comment| writeln!(out, "#C {comment}"))?;
    let shape = if universe.edges() == Edges::Wrap { 'T' } else { 'P' };
    writeln!(
        out,
        "x = {width}, y = {height}, rule = {spelling}:{shape}{},{}",
        size.width(),
        size.height()
    )?;
    runs::write(universe.grid(), corner, rule.states() > 2, out)?;
    Ok(notes)
}
