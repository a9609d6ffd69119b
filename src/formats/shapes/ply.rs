//! PLY, in binary and as text.

use ply_rs_bw::{
    parser::{ParseError, Parser, Reader},
    ply::{Property, PropertyAccess, PropertyAccessResult},
};

use super::{Mesh, mesh::check_count};
use crate::formats::error::{ReadError, ReadResult};

/// A vertex or a face.
#[derive(Default)]
struct Element {
    at: [f64; 3],
    corners: Vec<u32>,
}

impl PropertyAccess for Element {
    fn new() -> Self {
        Self::default()
    }

    fn set_property(&mut self, name: &str, property: Property) -> PropertyAccessResult {
        match (["x", "y", "z"].iter().position(|axis| *axis == name), property) {
            (Some(axis), Property::Double(value)) => self.at[axis] = value,
            (Some(axis), value) => self.at[axis] = value.to_f32_lossy().map_or(f64::NAN, f64::from),
            (_, list) if name.starts_with("vertex_ind") => {
                // A negative index must not pass for an empty face.
                self.corners = list.to_u32_list().unwrap_or_else(|| vec![u32::MAX; 3]);
            }
            _ => return PropertyAccessResult::Ignored,
        }
        PropertyAccessResult::Set
    }
}

pub(super) fn is_binary(bytes: &[u8]) -> bool {
    let head = &bytes[..bytes.len().min(4096)];
    head.starts_with(b"ply") && head.windows(13).any(|words| words == b"format binary")
}

pub(super) fn read_text(text: &str) -> ReadResult<Mesh> {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    read(lines.flat_map(|line| [line, "\n"]).collect::<String>().as_bytes())
}

pub(super) fn read(bytes: &[u8]) -> ReadResult<Mesh> {
    let fault = |cause: String, error: ParseError| ReadError {
        line: error.line().filter(|_| !is_binary(bytes)),
        ..ReadError::new(cause)
    };
    let parser = Parser::<Element>::new();
    let mut reader = Reader::new(bytes);
    let header = parser
        .read_header(&mut reader)
        .map_err(|error| fault("this is not a sound PLY header".into(), error))?;
    let has_place = |axis| {
        header.elements.get("vertex").is_some_and(|vertex| vertex.properties.contains_key(axis))
    };
    if !(has_place("x") && has_place("y")) {
        return Err(ReadError::new("the PLY header names no vertices with x and y"));
    }
    let mut mesh = Mesh::default();
    for (name, element) in header.elements.iter().filter(|(_, element)| element.count > 0) {
        let unsound = format!("its list of {} of {name} is cut short, or damaged", element.count);
        check_count(element.count)?;
        if element.properties.is_empty() || element.count > reader.get_ref().len() {
            return Err(ReadError::new(unsound));
        }
        let list = parser
            .read_payload_for_element(&mut reader, element, &header)
            .map_err(|error| fault(unsound, error))?;
        match name.as_str() {
            "vertex" => mesh.corners.extend(list.iter().map(|vertex| vertex.at)),
            "face" => list.iter().for_each(|face| mesh.add_polygon(&face.corners)),
            "tristrips" => {
                return Err(ReadError::new("its faces are strips; export it with plain faces"));
            }
            _ => {}
        }
    }
    Ok(mesh)
}
