//! PLY, in binary and as text. A property that voxlife has no use for is passed over unread.

use super::mesh::{Mesh, check_count};
use crate::formats::{
    error::{ReadError, ReadResult},
    text::{excerpt, numbered},
};

#[derive(Clone, Copy)]
enum Number {
    /// Each with its bytes.
    Signed(usize),
    Unsigned(usize),
    Float(usize),
}

impl Number {
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "char" | "int8" => Self::Signed(1),
            "short" | "int16" => Self::Signed(2),
            "int" | "int32" => Self::Signed(4),
            "int64" => Self::Signed(8),
            "uchar" | "uint8" | "bool" => Self::Unsigned(1),
            "ushort" | "uint16" => Self::Unsigned(2),
            "uint" | "uint32" => Self::Unsigned(4),
            "uint64" => Self::Unsigned(8),
            "float" | "float32" => Self::Float(4),
            "double" | "float64" => Self::Float(8),
            _ => return None,
        })
    }

    fn take(self, bytes: &mut &[u8], is_big_endian: bool) -> Option<f64> {
        let (Self::Signed(size) | Self::Unsigned(size) | Self::Float(size)) = self;
        let own = bytes.split_off(..size)?.iter();
        let join = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        let bits = if is_big_endian { own.fold(0, join) } else { own.rfold(0, join) };
        Some(match self {
            Self::Signed(_) => ((bits << (64 - 8 * size)).cast_signed() >> (64 - 8 * size)) as f64,
            Self::Unsigned(_) => bits as f64,
            Self::Float(4) => f32::from_bits(bits as u32).into(),
            Self::Float(_) => f64::from_bits(bits),
        })
    }
}

struct Property {
    name: String,
    /// The type of a list's length.
    length: Option<Number>,
    number: Number,
}

struct Element {
    name: String,
    count: usize,
    properties: Vec<Property>,
}

fn header(text: &str) -> ReadResult<Vec<Element>> {
    let mut elements: Vec<Element> = Vec::new();
    for (line, text) in numbered(text) {
        let mut read = || {
            let (length, number, name) = match &text.split_whitespace().collect::<Vec<_>>()[..] {
                ["element", name, count] => {
                    elements.push(Element {
                        name: name.to_lowercase(),
                        count: count.parse().ok()?,
                        properties: Vec::new(),
                    });
                    return Some(());
                }
                ["property", "list", length, number, name @ ..] => {
                    (Some(Number::named(length)?), Number::named(number)?, name.join(" "))
                }
                ["property", number, name @ ..] => (None, Number::named(number)?, name.join(" ")),
                ["element" | "property", ..] => return None,
                _ => return Some(()),
            };
            elements.last_mut().map(|it| {
                it.properties.push(Property { name: name.to_lowercase(), length, number })
            })
        };
        read().ok_or_else(|| {
            ReadError::at(line, format!("{} is not part of a sound PLY header", excerpt(text)))
        })?;
    }
    let vertices = elements.iter().filter(|element| element.name == "vertex");
    let names: Vec<_> = vertices.flat_map(|it| &it.properties).map(|it| it.name.as_str()).collect();
    if names.contains(&"x") && names.contains(&"y") {
        Ok(elements)
    } else {
        Err(ReadError::new("the PLY header names no vertices with x and y"))
    }
}

impl Element {
    /// Reads one vertex, face or the like.
    fn add(&self, mesh: &mut Mesh, mut next: impl FnMut(Number) -> Option<f64>) -> Option<()> {
        let mut at = [0.0; 3];
        for Property { name, length, number } in &self.properties {
            let Some(length) = length else {
                let value = next(*number)?;
                if let Some(axis) = ["x", "y", "z"].iter().position(|axis| axis == name) {
                    at[axis] = value;
                }
                continue;
            };
            let length = next(*length)
                .filter(|length| *length >= 0.0 || self.name == "vertex" && length.is_nan())?
                as usize;
            let list: Vec<f64> = (0..length).map(|_| next(*number)).collect::<Option<_>>()?;
            let indices = |list: &[f64]| {
                list.iter().map(|&it| (it >= 0.0).then_some(it as u32)).collect::<Option<Vec<_>>>()
            };
            match self.name.as_str() {
                "face" if name.starts_with("vertex_ind") => mesh.add_polygon(&indices(&list)?),
                "tristrips" => list
                    .split(|&it| it == -1.0)
                    .try_for_each(|strip| indices(strip).map(|strip| mesh.add_strip(&strip)))?,
                _ => {}
            }
        }
        if self.name == "vertex" {
            mesh.corners.push(at);
        }
        Some(())
    }
}

/// `add` reads one item of an element, or fails with its line.
fn read(
    header_text: &str,
    mut add: impl FnMut(&Element, &mut Mesh) -> Result<(), Option<usize>>,
) -> ReadResult<Mesh> {
    let elements = header(header_text)?;
    let is_needed =
        |element: &Element| ["vertex", "face", "tristrips"].contains(&element.name.as_str());
    let needed = &elements[..=elements.iter().rposition(is_needed).unwrap_or(0)];
    let mut mesh = Mesh::default();
    for element in needed.iter().filter(|element| !element.properties.is_empty()) {
        check_count(element.count)?;
        let cause =
            format!("its list of {} of {} is cut short, or damaged", element.count, element.name);
        for _ in 0..element.count {
            add(element, &mut mesh).map_err(|line| ReadError { line, ..ReadError::new(&cause) })?;
            check_count(mesh.triangles.len())?;
        }
    }
    Ok(mesh)
}

const END: &str = "end_header";

fn no_end() -> ReadError {
    ReadError::new("the PLY header has no end_header; it was cut short")
}

pub(super) fn is_binary(bytes: &[u8]) -> bool {
    let head = &bytes[..bytes.len().min(4096)];
    head.get(..3).is_some_and(|mark| mark.eq_ignore_ascii_case(b"ply"))
        && head.windows(13).any(|words| words == b"format binary")
}

pub(super) fn read_binary(bytes: &[u8]) -> ReadResult<Mesh> {
    let mut length = 0;
    let mut lines =
        bytes.split_inclusive(|&byte| byte == b'\n').inspect(|line| length += line.len());
    lines.find(|line| line.trim_ascii() == END.as_bytes()).ok_or_else(no_end)?;
    let (header, mut body) = (String::from_utf8_lossy(&bytes[..length]), &bytes[length..]);
    let is_big_endian = header.contains("format binary_big_endian");
    read(&header, |element, mesh| {
        element.add(mesh, |number| number.take(&mut body, is_big_endian)).ok_or(None)
    })
}

pub(super) fn read_text(text: &str) -> ReadResult<Mesh> {
    let length =
        numbered(text).position(|(_, line)| line.trim_start() == END).ok_or_else(no_end)?;
    let header = text.lines().take(length).collect::<Vec<_>>().join("\n");
    let mut lines = numbered(text)
        .skip(length + 1)
        .filter(|(_, line)| !line.is_empty() && !line.starts_with("comment"));
    read(&header, |element, mesh| {
        let (number, line) = lines.next().ok_or(None)?;
        let mut words = line.split_whitespace();
        let vertices = mesh.corners.len();
        // Some programs leave out the last properties of a vertex.
        let mut missing = element.properties.iter();
        let added = element.add(mesh, |_| {
            let word = words
                .next()
                .or((element.name == "vertex" && missing.next().is_some()).then_some(""));
            word.map(|word| word.parse().unwrap_or(f64::NAN))
        });
        // Scanners write nan for a point that they missed, but a word is a mistake.
        let has_word = mesh.corners[vertices..].as_flattened().iter().any(|value| value.is_nan())
            && !line.to_lowercase().contains("nan");
        added.filter(|()| !has_word).ok_or(Some(number))
    })
}
