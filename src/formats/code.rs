//! Codes: an object's cells as one word. In 2D that is an apgcode, such as `xq4_153`, which is shared
//! with its rule after a slash. A 3D code, such as `vq4_b5s45_…`, holds its rule, and a part for each
//! layer. `docs/objects.md` defines both. A code that was given out must always open.

use std::fmt::Write;

use super::{
    Choice, Pattern, ReadOptions,
    canvas::Canvas,
    error::{ReadError, ReadResult},
    pattern::{Coordinates, file_rule},
    text::excerpt,
};
use crate::life::{
    ALIVE, Cell, Counts, Neighbourhood, Offset, Rule, Space, State, corners, normalised, set_bits,
};

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
const STRIP_ROWS: i32 = 5;
/// The most characters in a code that is read.
const LONGEST: usize = 1 << 22;

/// The part of a code after its first underscore, for sorted cells with their corner at the origin.
pub(crate) fn shape(cells: &[Cell], rule: Rule, is_flat: bool) -> String {
    if is_flat {
        let number = |state: State| match state {
            ALIVE => 1,
            _ => 4 * u32::from(rule.states() - u16::from(state)) - 2,
        };
        return planes(cells, number).join("_");
    }
    let mut text = rule_word(rule);
    let mut rest = cells;
    for z in 0..=corners(cells)[1][2] {
        let layer;
        (layer, rest) = rest.split_at(rest.partition_point(|cell| cell.at[2] == z));
        text += "_";
        text += &planes(layer, u32::from).join("-");
    }
    text
}

/// A code for cells that claim to be no object, with a period of 0.
pub(crate) fn of_any_cells(cells: &[Cell], rule: Rule, is_flat: bool) -> String {
    format!("{}p0_{}", if is_flat { 'x' } else { 'v' }, shape(cells, rule, is_flat))
}

/// One picture for each bit of the cells' numbers, up to the highest that is set.
fn planes(cells: &[Cell], number: impl Fn(State) -> u32) -> Vec<String> {
    let top = cells.iter().fold(1, |all, cell| all | number(cell.state)).ilog2();
    let with_bit = |bit| {
        cells.iter().filter(|cell| number(cell.state) >> bit & 1 == 1).map(|cell| cell.at).collect()
    };
    (0..=top).map(|bit| wechsler(with_bit(bit))).collect()
}

/// Extended Wechsler format: strips of five rows, a digit for each column, and `z` between strips.
/// `w`, `x` and `y` stand for runs of empty columns.
fn wechsler(mut points: Vec<Offset>) -> String {
    let column = |&[x, y, _]: &Offset| (y / STRIP_ROWS, x);
    points.sort_unstable_by_key(column);
    let mut text = String::new();
    let mut next = (0, 0);
    for cells in points.chunk_by(|a, b| column(a) == column(b)) {
        let (strip, x) = column(&cells[0]);
        text.extend((next.0..strip).map(|_| 'z'));
        let mut gap = (x - if strip == next.0 { next.1 } else { 0 }) as usize;
        while gap > 0 {
            let run = gap.min(39);
            match run {
                1..=3 => text.push(['0', 'w', 'x'][run - 1]),
                _ => text.extend(['y', DIGITS[run - 4].into()]),
            }
            gap -= run;
        }
        text.push(
            DIGITS[cells.iter().map(|[_, y, _]| 1 << (y % STRIP_ROWS)).sum::<usize>()].into(),
        );
        next = (strip, x + 1);
    }
    if text.is_empty() { "0".into() } else { text }
}

fn rule_word(rule: Rule) -> String {
    if rule.is_wide() {
        return rule.wide_word();
    }
    let digits =
        |counts: Counts| counts.iter().map(|n| char::from(DIGITS[n as usize])).collect::<String>();
    let mut word = format!("b{}s{}", digits(rule.birth()), digits(rule.survival()));
    if rule.states() > 2 || rule.neighbourhood() != Neighbourhood::Moore {
        _ = write!(word, "-{}{}", rule.states(), rule.neighbourhood().letter().to_lowercase());
    }
    word
}

fn read_rule(word: &str) -> Option<Rule> {
    if word.starts_with('r') {
        return Rule::of_wide_word(word);
    }
    let (counts, rest) = word.split_once('-').unwrap_or((word, "2m"));
    let (birth, survival) = counts.strip_prefix('b')?.split_once('s')?;
    let counts =
        |digits: &str| digits.chars().map(|digit| digit.to_digit(27)).collect::<Option<_>>();
    let (states, letter) = rest.split_at_checked(rest.len().checked_sub(1)?)?;
    let shape =
        Neighbourhood::NEAR.iter().find(|shape| shape.letter().eq_ignore_ascii_case(letter))?;
    Rule::new(counts(survival)?, counts(birth)?, states.parse().ok()?, *shape).ok()
}

/// A code as it is shared: a 2D one gets its rule, as in Catagolue's `xq4_153/b3s23`.
pub(crate) fn with_rule(code: &str, rule: Rule) -> String {
    if code.starts_with('x') { format!("{code}/{}", rule.catagolue_name()) } else { code.into() }
}

/// Whether some text is one word that begins as a code does, such as `xs4_33` or `xs4_33/b3s23`.
pub fn is_code(text: &str) -> bool {
    let (text, rule) = text.split_once('/').unwrap_or((text, ""));
    if rule.contains(char::is_whitespace) {
        return false;
    }
    let Some((prefix, rest)) = text.split_once('_') else { return false };
    let is_prefix = matches!(prefix.as_bytes(), [b'x' | b'v', b's' | b'p' | b'q', number @ ..]
        if !number.is_empty() && number.iter().all(u8::is_ascii_digit));
    is_prefix && rest.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
}

fn read_wechsler(text: &str, mut cell: impl FnMut(i32, i32)) -> Option<()> {
    let (mut x, mut strip) = (0, 0);
    let mut digits = text.chars().map(|digit| digit.to_digit(36).map(u32::cast_signed));
    while let Some(digit) = digits.next() {
        match digit? {
            35 => (x, strip) = (0, strip + 1),
            34 => x += 4 + digits.next()??,
            short_gap @ 32.. => x += short_gap - 30,
            column => {
                set_bits(column as u64).for_each(|row| cell(x, strip * STRIP_ROWS + row as i32));
                x += 1;
            }
        }
    }
    (!text.is_empty()).then_some(())
}

/// Each cell that some layers of planes mark, with the number that its bits spell.
fn read_layers(layers: &[&str], between_planes: char) -> Option<Vec<(Offset, u32)>> {
    let mut bits = Vec::new();
    for (z, layer) in (0..).zip(layers) {
        for (plane, text) in (0..).zip(layer.split(between_planes)) {
            let value = (plane < 10).then(|| 1_u32 << plane)?;
            read_wechsler(text, |x, y| bits.push(([x, y, z], value)))?;
        }
    }
    bits.sort_unstable();
    let cells = bits.chunk_by(|a, b| a.0 == b.0);
    Some(cells.map(|bits| (bits[0].0, bits.iter().map(|(_, value)| value).sum())).collect())
}

/// The cells of a code, and a 3D code's rule. `states` is for an apgcode, which does not say.
pub(crate) fn cells(code: &str, states: Option<u16>) -> Option<(Vec<Cell>, Option<Rule>)> {
    let (prefix, shape) =
        code.split_once('_').filter(|_| is_code(code) && code.len() <= LONGEST)?;
    let (numbered, rule) = if prefix.starts_with('x') {
        (read_layers(&[shape], '_')?, None)
    } else {
        let parts: Vec<_> = shape.split('_').collect();
        (read_layers(&parts[1..], '-')?, Some(read_rule(parts[0])?))
    };
    let fewest_states =
        numbered.iter().fold(2, |fewest, (_, number)| fewest.max((number + 10) / 4));
    let states = rule.map(Rule::states).or(states).map_or(fewest_states, u32::from);
    let cell = |&(at, number): &(Offset, u32)| {
        let state = match number {
            _ if rule.is_some() || number == 1 => number,
            _ if number % 4 == 2 => {
                states.checked_sub((number + 2) / 4).filter(|&state| state > 1)?
            }
            _ => return None,
        };
        Some(Cell { at, state: state.try_into().ok().filter(|_| state < states)? })
    };
    let mut cells = numbered.iter().map(cell).collect::<Option<Vec<_>>>()?;
    cells.sort_unstable();
    Some((cells, rule))
}

/// Whether some cells do under Conway's rule what the prefix of their apgcode says.
fn is_of_life(code: &str, cells: &[Cell]) -> bool {
    const LONGEST_CHECKED: u64 = 1 << 16;
    let number = code[2..].split('_').next().and_then(|number| number.parse().ok());
    let period = match (&code[1..2], number.unwrap_or(u64::MAX)) {
        (_, 0) => return true,
        ("s", _) => 1,
        (_, period) => period,
    };
    if period > LONGEST_CHECKED || cells.iter().any(|cell| cell.state != ALIVE) {
        return false;
    }
    let mut space = Space::new(Rule::LIFE, true);
    space.reset(cells, usize::MAX);
    let stays_small = (0..period).all(|_| {
        space.leap(1);
        space.population() < 64 * cells.len() as u64 + 4096
    });
    let later = space.cells();
    stays_small
        && normalised(&later) == normalised(cells)
        && (later != cells) == code.starts_with("xq")
}

pub(super) fn read(word: &str, options: &ReadOptions) -> ReadResult<Pattern> {
    let (code, named) =
        word.split_once('/').map_or((word, None), |(code, rule)| (code, Some(rule)));
    let named = named.map(|rule| file_rule(rule, 1, options)).transpose()?;
    let known = named.or(options.rule);
    let refusal = |cause| ReadError::new(format!("the code {} {cause}", excerpt(code)));
    if code.len() > LONGEST {
        return Err(refusal("is too long: the limit is 4,194,304 characters"));
    }
    let (cells, rule) = cells(code, known.map(Rule::states))
        .ok_or_else(|| refusal("is mistyped, cut short, or for a rule with other states"))?;
    let claimed = code[1..].strip_prefix('s').and_then(|rest| rest.split('_').next()?.parse().ok());
    if claimed.is_some_and(|claimed: usize| claimed != 0 && claimed != cells.len()) {
        return Err(refusal("is mistyped or cut short: its cells are not as many as it says"));
    }
    if rule.or(known).is_none() && !is_of_life(code, &cells) {
        let cause = "does not repeat as it says under B3/S23; add its rule, as in xq4_153/b36s23";
        return Err(refusal(cause).offering(&[Choice::ConwaysRule]));
    }
    let mut pattern = pattern_of(&cells, rule)?;
    pattern.rule = rule.or(named);
    if rule.or(known).is_none() && pattern.cells().dying() > 0 {
        pattern.notes.push("this code has dying cells, and does not name its rule".into());
    }
    Ok(pattern)
}

/// With a rule, the cells are for a 3D world even if they lie in one layer.
fn pattern_of(cells: &[Cell], rule: Option<Rule>) -> ReadResult<Pattern> {
    let draw = |canvas: &mut Canvas| {
        cells.iter().try_for_each(|cell| canvas.run(cell.at.map(i64::from), 1, cell.state))
    };
    let mut pattern = Pattern { rule, is_unbounded: true, ..Pattern::tight(Canvas::draw(draw)?.0) };
    if let (Coordinates::Block([.., depth]), Some(_)) = (&mut pattern.coordinates, rule) {
        *depth = (*depth).max(2);
    }
    Ok(pattern)
}
