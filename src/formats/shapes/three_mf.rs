//! 3MF: the objects that its build places, also those in other parts of the archive.

use std::{collections::HashMap, io::BufReader};

use glam::{DAffine3, DVec3};
use quick_xml::events::{BytesStart, Event};

use super::mesh::{Mesh, check_count, three_numbers};
use crate::formats::{
    Up,
    archive::{self, Archive},
    error::{ReadError, ReadResult},
};

const DEEPEST: usize = 32;

/// An object, by the part of the archive that holds it and its id there.
type Name = (String, String);

#[derive(Default)]
struct Object {
    mesh: Mesh,
    components: Vec<(Name, DAffine3)>,
}

#[derive(Default)]
struct Package {
    objects: HashMap<Name, Object>,
    build: Vec<(Name, DAffine3)>,
    /// What voxlife wrote: its legend, and where the world's origin went.
    legend: Option<String>,
    origin: DVec3,
}

fn is_model(name: &str) -> bool {
    name.to_lowercase().ends_with(".model")
}

pub(super) fn is_3mf(bytes: &[u8]) -> bool {
    let archive = zip::ZipArchive::new(std::io::Cursor::new(bytes));
    archive.is_ok_and(|archive| {
        archive.file_names().any(|name| name.is_ok_and(|name| is_model(&name)))
    })
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let mut attributes = tag.attributes();
    let found =
        attributes.with_checks(false).flatten().find(|it| it.key.local_name().as_ref() == name);
    found.map(|it| it.value.trim().to_owned())
}

fn placed(tag: &BytesStart, part: &str) -> Option<(Name, DAffine3)> {
    let part =
        attribute(tag, "path").as_deref().unwrap_or(part).trim_start_matches('/').to_lowercase();
    let place = match attribute(tag, "transform") {
        Some(numbers) => {
            let numbers: Vec<f64> =
                numbers.split_whitespace().map(str::parse).collect::<Result<_, _>>().ok()?;
            DAffine3::from_cols_array(&numbers.try_into().ok()?)
        }
        None => DAffine3::IDENTITY,
    };
    Some(((part, attribute(tag, "objectid")?), place))
}

impl Package {
    fn add(&mut self, tag: &BytesStart, part: &str, object: &mut Object) -> Option<()> {
        let three = |names: [&str; 3]| names.map(|name| attribute(tag, name).unwrap_or_default());
        match tag.local_name().as_ref() {
            "vertex" => object
                .mesh
                .corners
                .push(three_numbers(three(["x", "y", "z"]).iter().map(String::as_str))?),
            "triangle" => {
                let [a, b, c] = three(["v1", "v2", "v3"]).map(|index| index.parse().ok());
                object.mesh.triangles.push([a?, b?, c?]);
            }
            "component" => object.components.push(placed(tag, part)?),
            "item" => self.build.push(placed(tag, part)?),
            _ => {}
        }
        Some(())
    }

    fn read_part(&mut self, archive: &mut Archive, name: &str) -> ReadResult<()> {
        let damaged = |cause: &dyn std::fmt::Display| {
            ReadError::new(format!("it is not a whole 3MF file: in {name}, {cause}"))
        };
        let entry = archive.by_name(name).map_err(|error| damaged(&error))?;
        let (mut reader, mut buffer) =
            (quick_xml::Reader::from_reader(BufReader::new(entry)), Vec::new());
        let part = name.trim_start_matches('/').to_lowercase();
        let (mut object, mut id, mut metadata) = (Object::default(), None, None);
        loop {
            buffer.clear();
            match reader.read_event_into(&mut buffer).map_err(|error| damaged(&error))? {
                Event::Start(tag) | Event::Empty(tag) => match tag.local_name().as_ref() {
                    "object" => id = attribute(&tag, "id"),
                    "metadata" => metadata = attribute(&tag, "name"),
                    "beam" => {
                        return Err(ReadError::new(
                            "it is a lattice of beams; export it as a mesh",
                        ));
                    }
                    kind => self
                        .add(&tag, &part, &mut object)
                        .ok_or_else(|| damaged(&format!("a {kind} lacks a number")))?,
                },
                Event::Text(text) => match metadata.take().as_deref() {
                    Some("voxlife:legend") => self.legend = Some(text.to_string()),
                    Some("voxlife:origin") => {
                        self.origin = three_numbers(text.split(' ')).unwrap_or_default().into()
                    }
                    _ => {}
                },
                Event::End(tag) => match tag.local_name().as_ref() {
                    "object" => {
                        _ = self.objects.insert(
                            (part.clone(), id.take().unwrap_or_default()),
                            std::mem::take(&mut object),
                        )
                    }
                    "model" => return Ok(()),
                    _ => {}
                },
                Event::Eof => return Err(damaged(&"the model is cut short")),
                _ => {}
            }
        }
    }

    /// Calls `visit` with each mesh that some components place.
    fn walk(
        &self,
        components: &[(Name, DAffine3)],
        outer: DAffine3,
        depth: usize,
        visit: &mut impl FnMut(&Mesh, DAffine3) -> ReadResult<()>,
    ) -> ReadResult<()> {
        if depth > DEEPEST {
            return Err(ReadError::new("the limit for components within components is 32 deep"));
        }
        components.iter().try_for_each(|(name, own)| {
            let missing =
                || ReadError::new(format!("it places the object {}, which is not there", name.1));
            let object = self.objects.get(name).ok_or_else(missing)?;
            visit(&object.mesh, outer * *own)?;
            self.walk(&object.components, outer * *own, depth + 1, visit)
        })
    }
}

pub(super) fn read(bytes: &[u8]) -> ReadResult<Mesh> {
    let mut archive = archive::open(bytes)?;
    let names: Vec<String> =
        archive.file_names().flatten().filter(|name| is_model(name)).map(String::from).collect();
    let mut package = Package::default();
    names.iter().try_for_each(|name| package.read_part(&mut archive, name))?;
    if package.build.is_empty() {
        return Err(ReadError::new("its build places no object"));
    }

    let mut count = 0;
    package.walk(&package.build, DAffine3::IDENTITY, 0, &mut |part, _| {
        count += part.triangles.len().max(part.corners.len()).max(8);
        check_count(count)
    })?;
    let mut mesh = Mesh {
        up: Some(Up::Z),
        comments: package.legend.iter().cloned().collect(),
        ..Mesh::default()
    };
    let back = DAffine3::from_translation(-package.origin);
    package.walk(&package.build, back, 0, &mut |part, place| mesh.add_part(part, place))?;
    Ok(mesh)
}
