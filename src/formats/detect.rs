//! Telling a text format by its content.

use super::{
    Format, Pattern, PatternFormat, ReadOptions, clip, code, dblife,
    error::{ReadError, ReadResult},
    is_code, jjba, lif, macrocell, mcell,
    plain::{self, is_cell},
    rle, rle3, save, table,
    text::{after, numbered, whole_numbers},
};

pub(super) type Reader = fn(&str, &ReadOptions) -> ReadResult<Pattern>;

/// Openings that settle a format.
const MARKS: [(&str, Result<Reader, &str>); 8] = [
    ("#voxlife save", Ok(|text, _| save::read(text.as_bytes()))),
    ("[M2]", Ok(macrocell::read)),
    ("#MCell", Ok(mcell::read)),
    ("#Life 1.05", Ok(lif::read)),
    ("#Life 1.06", Ok(lif::read)),
    ("<!doctype", Err(WEB_PAGE)),
    ("<html", Err(WEB_PAGE)),
    ("@RULE", Err("this is a rule table, which voxlife does not support")),
];
const WEB_PAGE: &str = "this is a web page; save or paste the pattern's own text";

const JJBA: Option<Format> = Some(Format::Pattern(PatternFormat::Jjba));
const RLE: Option<Format> = Some(Format::Pattern(PatternFormat::Rle));

/// Nothing in a text with a mark is prose.
pub(super) fn marked(text: &str) -> Option<Result<Reader, &'static str>> {
    MARKS.iter().find(|(mark, _)| after(text.trim_start(), mark).is_some()).map(|row| row.1)
}

/// `named` is what the extension says, which only breaks ties.
pub(super) fn detect(
    text: &str,
    named: Option<Format>,
    options: &ReadOptions,
) -> ReadResult<Reader> {
    let lines =
        numbered(text).map(|(n, line)| (n, line.trim())).filter(|(_, line)| !line.is_empty());
    let Some((number, opening)) = lines.clone().next() else {
        return Err(ReadError::new("the file is empty"));
    };
    if let Some(reader) = marked(opening) {
        return reader.map_err(|cause| ReadError::at(number, cause));
    } else if text.bytes().take(512).filter(|&byte| byte == 0).count() > 2 {
        return Err(ReadError::new("it is not text, a MagicaVoxel model or a workbook"));
    }

    let lines = lines.map(|(_, line)| line);
    let is_comment = |line: &&str| line.starts_with(['#', '!']) || line.starts_with("//");
    let data = lines.clone().filter(|line| !is_comment(line));
    let Some(first) = data.clone().next() else {
        return Err(ReadError::new("the file has comments but no cells"));
    };
    let row = first.split(['#', '!']).next().unwrap_or(first).trim_end();
    let mut preamble = lines.take_while(is_comment);
    Ok(if is_code(first) && data.clone().count() == 1 {
        |text, options| {
            code::read(
                text.lines().map(str::trim).find(|line| is_code(line)).unwrap_or(text),
                options,
            )
        }
    } else if is_rle3_opening(first) {
        |text, options| rle3::read(text, options).map(clip::with_dying)
    } else if after(first, "x").is_some_and(|rest| rest.trim_start().starts_with('=')) {
        rle::read
    } else if first.starts_with("[M2]") {
        macrocell::read
    } else if !matches!(named, Some(Format::Pattern(PatternFormat::Cells | PatternFormat::Rle)))
        && opening.starts_with('!')
        && dblife::is_dblife(data.clone())
    {
        dblife::read
    } else if row.chars().all(is_cell) {
        let places_block = |line: &str| after(line, "#P ").and_then(whole_numbers::<2>).is_some();
        if preamble.any(|line| places_block(line) || line == "#P") {
            lif::read
        } else {
            plain::read
        }
    } else if is_rle_body(first, named) {
        rle::read
    } else if options.layout.is_none() && is_jjba(data.clone(), named) {
        |text, _| jjba::read(text)
    } else if named == Some(Format::Lif) {
        lif::read
    } else if options.layout.is_some()
        || matches!(named, Some(Format::Table(_)))
        || (!row.starts_with(['.', '*']) && data.take(20).any(table::looks_like_row))
    {
        table::read_text
    } else {
        plain::read
    })
}

fn is_rle3_opening(line: &str) -> bool {
    after(line, "3D")
        .is_some_and(|rest| rest.is_empty() || rest.starts_with(' ') && rest.contains('='))
}

fn is_rle_body(line: &str, named: Option<Format>) -> bool {
    let body = line.split('!').next().unwrap_or(line);
    let only = |letters: &str| body.chars().all(|c| c.is_ascii_digit() || letters.contains(c));
    let is_packed = body.chars().all(|c| c.is_ascii_alphanumeric() || ".$".contains(c));
    let has_tags = body.contains(['b', 'o', 'B', 'O', 'A', '$']);
    let has_counts = body.contains(|c: char| c.is_ascii_digit() || "bB$".contains(c));
    (is_packed && (body.contains('$') || named == RLE))
        || (has_tags && has_counts && only("boBO$ "))
        || (has_tags && line.contains('!') && only(".ABC$ "))
}

/// A matrix three cells wide also reads as points, so there the extension and the count decide.
fn is_jjba<'a>(mut lines: impl Iterator<Item = &'a str> + Clone, named: Option<Format>) -> bool {
    let sides = lines.next().filter(|line| !line.contains(',')).and_then(whole_numbers);
    let Some([width, height, depth]) = sides else { return named == JJBA };
    let is_row = |line: &str| {
        let mut values = line.split_whitespace();
        values.clone().count() as i64 == width && values.all(|value| value == "0" || value == "1")
    };
    match named {
        JJBA if width == 3 => true,
        Some(Format::Table(_)) if width == 3 => false,
        _ if width == 3 => {
            lines.clone().count() as i64 == height.saturating_mul(depth) && lines.all(is_row)
        }
        _ => lines.next().is_some_and(is_row) || named == JJBA,
    }
}
