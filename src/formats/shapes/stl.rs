//! STL, in binary and as text. Normals are not read.

use super::mesh::{Mesh, check_count, three_numbers};
use crate::formats::{
    error::{ReadError, ReadResult},
    legend::is_legend,
    text::numbered,
};

const HEADER: usize = 80;
const RECORD: usize = 50;
/// How voxlife's own header begins, if its legend leaves room.
pub(crate) const STL_TITLE: &str = "In mm. ";

/// The count of triangles, and the bytes after it.
fn body(bytes: &[u8]) -> Option<(usize, &[u8])> {
    let (count, body) = bytes.get(HEADER..)?.split_first_chunk()?;
    Some((u32::from_le_bytes(*count) as usize, body))
}

pub(super) fn is_binary(bytes: &[u8]) -> bool {
    body(bytes).is_some_and(|(count, body)| count.checked_mul(RECORD) == Some(body.len()))
}

fn corners(record: &[u8; RECORD]) -> [[f64; 3]; 3] {
    let number = |index: usize| f32::from_le_bytes(record.as_chunks().0[index]).into();
    [3, 6, 9].map(|first| [first, first + 1, first + 2].map(number))
}

/// The records, if each is followed by as many bytes as its last field says, as the first
/// description of STL has it. Most programs keep a colour there.
fn with_attributes(count: usize, mut body: &[u8]) -> Option<Vec<&[u8; RECORD]>> {
    let record = |_| {
        let (record, rest) = body.split_first_chunk::<RECORD>()?;
        body = rest.get(usize::from(u16::from_le_bytes([record[48], record[49]]))..)?;
        Some(record)
    };
    let records = (0..count).map(record).collect();
    body.is_empty().then_some(records)?
}

pub(super) fn read_binary(bytes: &[u8]) -> ReadResult<Mesh> {
    let cut_short = || ReadError::new("it is not a whole STL file: it is cut short, or damaged");
    let (count, body) = body(bytes).ok_or_else(cut_short)?;
    let (records, odd_bytes) = body.as_chunks::<RECORD>();
    let (counted, spare) = records.split_at_checked(count).ok_or_else(cut_short)?;
    // Unlike padding or text, a triangle that was not counted has sane numbers and some length.
    let is_triangle = |record: &[u8; RECORD]| {
        let corners = corners(record);
        let is_sane = |value: &f64| *value == 0.0 || (1e-25..1e12).contains(&value.abs());
        corners.as_flattened().iter().all(is_sane)
            && corners != [corners[0]; 3]
            && !record.iter().all(|byte| *byte >= b'\t' && byte.is_ascii())
    };
    let is_miscounted = count == 0 || odd_bytes.is_empty() && spare.iter().all(is_triangle);
    if count == 0 && !odd_bytes.is_empty() && !spare.first().is_some_and(is_triangle) {
        return Err(cut_short());
    }
    let records = with_attributes(count, body)
        .unwrap_or_else(|| if is_miscounted { records } else { counted }.iter().collect());

    let mut mesh = Mesh::default();
    let header = String::from_utf8_lossy(&bytes[..HEADER]);
    let legend = header.strip_prefix(STL_TITLE).unwrap_or(&header).trim();
    if is_legend(legend) {
        mesh.comments.push(legend.into());
    }
    mesh.corners.extend(records.iter().flat_map(|record| corners(record)));
    mesh.triangles.extend((0..records.len() as u32).map(|index| [0, 1, 2].map(|i| 3 * index + i)));
    Ok(mesh)
}

pub(super) fn read_text(text: &str) -> ReadResult<Mesh> {
    let mut mesh = Mesh::default();
    let mut facet = Vec::new();
    let (mut facet_line, mut last_line, mut has_ended) = (1, 1, false);
    for (number, line) in numbered(text) {
        let mut words = line.split_whitespace();
        while let Some(word) = words.next().filter(|word| !word.starts_with('#')) {
            let is = |keyword: &str| word.eq_ignore_ascii_case(keyword);
            let unsound = || {
                ReadError::at(
                    facet_line,
                    "this facet is not a loop of three vertices, each of three numbers",
                )
            };
            last_line = number;
            if is("endsolid") && !facet.is_empty() {
                return Err(unsound());
            } else if is("solid") || is("endsolid") {
                has_ended = is("endsolid");
                // The rest of the line is a name.
                break;
            } else if is("vertex") {
                facet.push(mesh.corners.len() as u32);
                mesh.corners.push(three_numbers(words.by_ref()).ok_or_else(unsound)?);
                has_ended = false;
            } else if is("endloop") || is("endfacet") || is("facet") {
                if let 1 | 2 = facet.len() {
                    return Err(unsound());
                }
                mesh.add_polygon(&facet);
                facet.clear();
                facet_line = if is("facet") { number } else { facet_line };
            }
        }
        check_count(mesh.corners.len())?;
    }
    if has_ended {
        Ok(mesh)
    } else {
        Err(ReadError::at(last_line, "the STL file has no endsolid; it was cut short"))
    }
}
