//! Mesh files, whose rows of numbers must never pass for a table. One with no faces is its points.

use super::{
    error::{ReadError, ReadResult},
    text::{after, numbered},
};

fn refuse<T>(line: usize, format: &str) -> ReadResult<T> {
    Err(ReadError::at(
        line,
        format!("this is {format}, and voxlife reads only points; export its points as CSV"),
    ))
}

fn ply(text: &str) -> ReadResult<String> {
    let mut lines = numbered(text);
    let mut table = String::new();
    let mut names = Vec::new();
    let mut vertices = None;
    let mut is_in_vertex = false;
    loop {
        let (number, line) =
            lines.next().ok_or_else(|| ReadError::new("the PLY header never ends"))?;
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["end_header"] => break,
            ["format", kind, ..] if kind != "ascii" => return refuse(number, "a binary PLY file"),
            ["element", "vertex", count] => {
                vertices = count.parse::<usize>().ok();
                is_in_vertex = true;
            }
            ["element", name, count] if count != "0" && (name == "face" || vertices.is_none()) => {
                return refuse(number, "a PLY mesh with faces");
            }
            ["element", ..] => is_in_vertex = false,
            ["property", .., name] if is_in_vertex => names.push(name),
            _ => {}
        }
        table.push('\n');
    }
    let vertices = vertices.ok_or_else(|| ReadError::new("the PLY header names no vertices"))?;
    let rows: Vec<&str> =
        lines.map(|(_, line)| line).filter(|line| !line.is_empty()).take(vertices).collect();
    if rows.len() < vertices {
        return Err(ReadError::new(format!(
            "it has {} of its {vertices} points; it was cut short",
            rows.len()
        )));
    }
    Ok(format!("{table}{}\n{}", names.join(" "), rows.join("\n")))
}

fn obj(text: &str) -> ReadResult<String> {
    let mut table = String::new();
    for (number, line) in numbered(text) {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["f", ..] => return refuse(number, "an OBJ mesh with faces"),
            ["v", ref coordinates @ ..] => {
                table += &coordinates[..coordinates.len().min(3)].join(" ")
            }
            _ => {}
        }
        table.push('\n');
    }
    Ok(table)
}

/// `None` if this is no mesh file. Else its points as a table between blanks, line for line.
pub(super) fn points(text: &str) -> Option<ReadResult<String>> {
    let lines = numbered(text).map(|(number, line)| (number, line.trim_start()));
    let mut lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let (number, first) = lines.next()?;
    let second = lines.clone().next().map_or("", |(_, line)| line);
    let word = first.split_whitespace().next()?;
    let is_obj = ["v", "vn", "vt", "o", "g", "s", "mtllib", "usemtl"].contains(&word)
        && [first]
            .into_iter()
            .chain(lines.map(|(_, line)| line))
            .take(1000)
            .any(|line| line.starts_with("v "));
    match word {
        "ply" => Some(ply(text)),
        "OFF" | "COFF" | "NOFF" => Some(refuse(number, "an OFF mesh")),
        "solid" if after(second, "facet").is_some() => Some(refuse(number, "an STL mesh")),
        "0" | "999"
            if first == word && text.lines().take(20).any(|line| line.trim() == "SECTION") =>
        {
            Some(refuse(number, "a DXF drawing"))
        }
        _ => is_obj.then(|| obj(text)),
    }
}
