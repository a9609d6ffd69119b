//! Text as it is copied from a page, a post or another program's panel. Lines keep their numbers.

use super::text::after;

/// A pattern's own text, and what was done to get at it.
pub(super) type Unwrapped = (String, Option<&'static str>);

const AROUND: &str = "the text around the pattern is left out";
const ONE_OF_SEVERAL: &str = "the text has several blocks of code, and only one is read";

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with(['#', '!'])
}

/// Where a header such as `x = 3, y = 3` starts in a line.
pub(super) fn header_start(line: &str) -> Option<usize> {
    fn after_number<'a>(text: &'a str, name: &str) -> Option<&'a str> {
        let value = after(text.trim_start(), name)?.trim_start().strip_prefix('=')?.trim_start();
        let rest = value.trim_start_matches(|letter: char| letter.is_ascii_digit());
        (rest.len() < value.len()).then(|| rest.trim_start_matches([' ', ',']))
    }
    let mut starts = line.match_indices(['x', 'X']).map(|(at, _)| at);
    starts.find(|&at| {
        after_number(&line[at..], "x").and_then(|rest| after_number(rest, "y")).is_some()
    })
}

fn unquoted(line: &str) -> &str {
    line.trim_start_matches(['>', ' '])
}

/// The content of Markdown fences or of forum tags: the first that holds RLE, or else the first.
fn fenced(text: &str) -> Option<Unwrapped> {
    let mut blocks: Vec<String> = Vec::new();
    let mut is_open = false;
    let mut has_prose = false;
    for (index, line) in text.lines().enumerate() {
        let mut line = if is_open && !line.starts_with('>') { line } else { unquoted(line) };
        let lower = line.to_ascii_lowercase();
        let is_fence = ["```", "~~~"].iter().any(|fence| line.trim_start().starts_with(fence));
        let tag = lower
            .find("[code")
            .filter(|_| !is_comment(line))
            .and_then(|at| Some(at + lower[at..].find(']')? + 1));
        let end = [lower.find("[/code]"), lower.find("```").filter(|_| is_open)]
            .into_iter()
            .flatten()
            .min();
        if !is_open && (is_fence || tag.is_some()) {
            blocks.push("\n".repeat(index));
            is_open = true;
            let from = tag.unwrap_or(line.len());
            line = line.get(from..end.unwrap_or(line.len())).unwrap_or_default();
        } else if is_open {
            line = &line[..end.or(is_fence.then_some(0)).unwrap_or(line.len())];
            is_open = !is_fence;
        } else {
            has_prose |= !line.is_empty();
            continue;
        }
        blocks.last_mut()?.extend([line, "\n"]);
        is_open &= end.is_none();
        if blocks.len() > 100 {
            break;
        }
    }
    let note = if blocks.len() > 1 { Some(ONE_OF_SEVERAL) } else { has_prose.then_some(AROUND) };
    let rle =
        blocks.iter().position(|block| block.lines().any(|line| header_start(line).is_some()));
    Some((blocks.into_iter().nth(rle.unwrap_or(0))?, note))
}

/// RLE from its header on, with the comments just above that.
fn amid_prose(text: &str) -> Option<Unwrapped> {
    let lines: Vec<&str> = text.lines().map(unquoted).collect();
    let is_header = |(index, line): (usize, &&str)| {
        let start = header_start(line).filter(|_| !is_comment(line))?;
        Some((index, start))
    };
    let (index, start) = lines.iter().enumerate().find_map(is_header)?;
    let comments =
        lines[..index].iter().rev().take_while(|line| line.contains('#') && !line.is_empty());
    let first = index - comments.count();
    let mut own = "\n".repeat(first);
    for line in &lines[first..index] {
        own.extend([&line[line.find('#')?..], "\n"]);
    }
    own.extend(
        [&lines[index][start..]]
            .into_iter()
            .chain(lines[index + 1..].iter().copied())
            .flat_map(|line| [line, "\n"]),
    );
    Some((own, Some(AROUND)))
}

/// RLE whose lines were joined, so that its header and its cells seem part of a comment.
fn joined(text: &str) -> Option<Unwrapped> {
    let lines = || text.lines().map(str::trim);
    let is_header = |line: &str| header_start(line).is_some();
    let line = lines().rfind(|line| line.starts_with('#') && is_header(line))?;
    let starts = line.match_indices(['x', 'X']).map(|(at, _)| at);
    let (comments, rest) = line.split_at(starts.rev().find(|&at| {
        header_start(line.get(at..line.len().min(at + 60)).unwrap_or("")) == Some(0)
    })?);
    let has_cells = rest.contains('$') || rest.ends_with("o!");
    let is_only_header = !lines().any(|line| !is_comment(line) && is_header(line));
    let apart = format!("{}\n{rest}", comments.replace(" #", "\n#"));
    (has_cells && is_only_header).then(|| (text.replacen(line, &apart, 1), None))
}

/// A board drawn with `#` for its live cells, which would else be comments.
fn hash_board(text: &str) -> Option<Unwrapped> {
    let is_row = |line: &str| line.trim().chars().all(|letter| "#.".contains(letter));
    let rows = text.lines().filter(|line| is_row(line));
    let has_comments = text.lines().any(|line| !is_row(line));
    let is_board = text.lines().all(|line| is_row(line) || is_comment(line))
        && rows.clone().any(|row| row.contains('#') && (row.contains('.') || !has_comments));
    let is_drawn = |line: &str| is_row(line) && (line.trim() != "#" || !has_comments);
    let redrawn = |line: &str| {
        if is_drawn(line) { line.replace('#', "O") + "\n" } else { format!("{line}\n") }
    };
    is_board.then(|| (text.lines().map(redrawn).collect(), None))
}

/// A list of `0. {x, y, z}` under paths such as `{0;0}`, as Grasshopper's panel shows it.
fn numbered_braces(text: &str) -> Option<Unwrapped> {
    let is_path = |line: &str| {
        line.starts_with('{') && line.chars().all(|c| c.is_ascii_digit() || "{;}".contains(c))
    };
    let point = |line: &'_ str| {
        let (number, point) = line.split_once('{')?;
        let is_number = number.chars().all(|c| c.is_ascii_digit() || " \t.:)[]".contains(c));
        (is_number && point.contains(',')).then(|| format!("{{{point}\n"))
    };
    let lines = text.lines().map(str::trim);
    lines.clone().filter(|line| !line.is_empty() && !is_path(line)).map(point).next()??;
    let bare = |line: &str| {
        point(line).unwrap_or_else(|| if is_path(line) { "\n".into() } else { format!("{line}\n") })
    };
    Some((lines.map(bare).collect(), None))
}

/// The pattern within some text, unless the text is a pattern as it stands.
pub(super) fn unwrapped(text: &str) -> Option<Unwrapped> {
    let first = text
        .lines()
        .map(str::trim)
        .find(|line| !line.is_empty() && !is_comment(line))
        .unwrap_or("");
    let is_bare_rle =
        header_start(first) == Some(0) || after(first, "3D ").is_some() && first.contains('=');
    if is_bare_rle {
        return None;
    }
    let with = |marks: &[char], find: fn(&str) -> Option<Unwrapped>| {
        marks.iter().any(|&mark| text.contains(mark)).then(|| find(text)).flatten()
    };
    with(&['`', '~', '['], fenced)
        .or_else(|| with(&['='], amid_prose))
        .or_else(|| {
            with(&['='], joined).filter(|_| {
                first.is_empty()
                    || first.contains(['$', '!']) && !first.starts_with(['.', '*', '$'])
            })
        })
        .or_else(|| with(&['#'], hash_board))
        .or_else(|| with(&['{'], numbered_braces))
}
