//! 3MF: the objects that its build places, also those in other parts of the archive.

use std::{collections::HashMap, io::BufReader};

use glam::{DAffine3, DVec3};
use quick_xml::events::{BytesStart, Event};

use super::{
    mesh::{Cutter, Mesh, check_count, three_numbers},
    slicers::{Role, Roles, attribute},
};
use crate::formats::{
    Up,
    archive::{self, Archive},
    error::{ReadError, ReadResult},
    text::excerpt,
};
use crate::life::Unit;

const DEEPEST: usize = 32;

/// An object, by the part of the archive that holds it and its id there.
type ObjectId = (String, String);

#[derive(Default)]
struct MeshObject {
    mesh: Mesh,
    components: Vec<(ObjectId, DAffine3)>,
    is_support: bool,
}

#[derive(Default)]
struct ModelPackage {
    objects: HashMap<ObjectId, MeshObject>,
    build: Vec<(ObjectId, DAffine3)>,
    /// What voxlife wrote: its legend, and where the world's origin went.
    legend: Option<String>,
    origin: DVec3,
    roles: Roles,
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

/// The millimetres in one of a model's units.
fn millimetres(unit: &str) -> Option<f64> {
    match unit {
        "micron" => Some(0.001),
        "millimeter" => Some(1.0),
        "centimeter" => Some(10.0),
        "inch" => Some(25.4),
        "foot" => Some(304.8),
        "meter" => Some(1000.0),
        _ => None,
    }
}

/// `scale` turns the part's lengths into millimetres.
fn placed(tag: &BytesStart, part: &str, scale: f64) -> Option<(ObjectId, DAffine3)> {
    let part =
        attribute(tag, "path").as_deref().unwrap_or(part).trim_start_matches('/').to_lowercase();
    let mut place = match attribute(tag, "transform") {
        Some(numbers) => {
            let numbers: Vec<f64> =
                numbers.split_whitespace().map(str::parse).collect::<Result<_, _>>().ok()?;
            DAffine3::from_cols_array(&numbers.try_into().ok()?)
        }
        None => DAffine3::IDENTITY,
    };
    place.translation *= scale;
    Some(((part, attribute(tag, "objectid")?), place))
}

impl ModelPackage {
    fn add(
        &mut self,
        tag: &BytesStart,
        part: &str,
        scale: f64,
        object: &mut MeshObject,
    ) -> Option<()> {
        let three = |names: [&str; 3]| names.map(|name| attribute(tag, name).unwrap_or_default());
        match tag.local_name().as_ref() {
            "vertex" => object.mesh.corners.push(
                three_numbers(three(["x", "y", "z"]).iter().map(String::as_str))?
                    .map(|at| at * scale),
            ),
            "triangle" => {
                let [a, b, c] = three(["v1", "v2", "v3"]).map(|index| index.parse().ok());
                object.mesh.triangles.push([a?, b?, c?]);
            }
            "component" => object.components.push(placed(tag, part, scale)?),
            "item" => self.build.push(placed(tag, part, scale)?),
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
        let (mut object, mut id, mut metadata) = (MeshObject::default(), None, None);
        let mut scale = 1.0;
        loop {
            buffer.clear();
            match reader.read_event_into(&mut buffer).map_err(|error| damaged(&error))? {
                Event::Start(tag) | Event::Empty(tag) => match tag.local_name().as_ref() {
                    "model" => {
                        if let Some(unit) = attribute(&tag, "unit") {
                            scale = millimetres(&unit).ok_or_else(|| {
                                damaged(&format!("{} is no unit of 3MF", excerpt(&unit)))
                            })?;
                        }
                    }
                    "object" => {
                        id = attribute(&tag, "id");
                        object.is_support =
                            attribute(&tag, "type").is_some_and(|kind| kind.ends_with("support"));
                    }
                    "metadata" => metadata = attribute(&tag, "name"),
                    "beam" => {
                        return Err(ReadError::new(
                            "it is a lattice of beams; export it as a mesh",
                        ));
                    }
                    kind => self
                        .add(&tag, &part, scale, &mut object)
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
                        let id = (part.clone(), id.take().unwrap_or_default());
                        self.objects.insert(id, std::mem::take(&mut object));
                    }
                    "model" => return Ok(()),
                    _ => {}
                },
                Event::Eof => return Err(damaged(&"the model is cut short")),
                _ => {}
            }
        }
    }

    /// Calls `visit` with an object and each one that it places, however deep.
    fn walk(
        &self,
        name: &ObjectId,
        place: DAffine3,
        role: Role,
        depth: usize,
        visit: &mut impl FnMut(&ObjectId, &Mesh, DAffine3, Role) -> ReadResult<()>,
    ) -> ReadResult<()> {
        if depth > DEEPEST {
            return Err(ReadError::new("the limit for components within components is 32 deep"));
        }
        let missing =
            || ReadError::new(format!("it places the object {}, which is not there", name.1));
        let object = self.objects.get(name).ok_or_else(missing)?;
        let role = if object.is_support { Role::Helper } else { role };
        visit(name, &object.mesh, place, role)?;
        for (inner, own) in &object.components {
            let role =
                if role == Role::Matter { self.roles.of_part(&name.1, &inner.1) } else { role };
            self.walk(inner, place * *own, role, depth + 1, visit)?;
        }
        Ok(())
    }

    /// Adds an item of the build to a mesh, and returns how many helpers it has left out.
    fn add_item(&self, (name, place): &(ObjectId, DAffine3), mesh: &mut Mesh) -> ReadResult<usize> {
        let (mut matter, mut negatives, mut helpers) = (Mesh::default(), Vec::new(), 0);
        let mut take = |part: &Mesh, place, role| {
            match role {
                _ if part.triangles.is_empty() && role != Role::Matter => {}
                Role::Matter => matter.add_part(part, place)?,
                Role::Negative => {
                    let mut negative = Mesh::default();
                    negative.add_part(part, place)?;
                    negatives.push(negative);
                }
                Role::Helper => helpers += 1,
            }
            Ok(())
        };
        let place = DAffine3::from_translation(-self.origin) * *place;
        self.walk(name, place, Role::Matter, 0, &mut |name, whole, place, role| {
            whole.check()?;
            let runs: Vec<_> = self.roles.runs_of(&name.1).collect();
            if runs.is_empty() {
                return take(whole, place, role);
            }
            for (run, role) in &runs {
                take(&part_of(whole, |index| run.contains(&index)), place, *role)?;
            }
            take(
                &part_of(whole, |index| runs.iter().all(|(run, _)| !run.contains(&index))),
                place,
                role,
            )
        })?;
        if let Some(reach) = matter.bounds() {
            mesh.cutters.extend(negatives.into_iter().map(|mesh| Cutter { mesh, reach }));
        }
        mesh.add_part(&matter, DAffine3::IDENTITY)?;
        Ok(helpers)
    }
}

/// Some triangles of a mesh, with only the corners that they use.
fn part_of(whole: &Mesh, is_in: impl Fn(usize) -> bool) -> Mesh {
    let triangles = whole.triangles.iter().enumerate().filter(|(index, _)| is_in(*index));
    let triangles = triangles.map(|(_, triangle)| *triangle).collect();
    Mesh { corners: whole.corners.clone(), triangles, ..Mesh::default() }.welded()
}

pub(super) fn read(bytes: &[u8]) -> ReadResult<Mesh> {
    let mut archive = archive::open(bytes)?;
    let names: Vec<String> =
        archive.file_names().flatten().filter(|name| is_model(name)).map(String::from).collect();
    let mut package = ModelPackage { roles: Roles::read(&mut archive)?, ..ModelPackage::default() };
    for name in &names {
        package.read_part(&mut archive, name)?;
    }
    if package.build.is_empty() {
        return Err(ReadError::new("its build places no object"));
    }

    let mut count = 0;
    for (name, place) in &package.build {
        package.walk(name, *place, Role::Matter, 0, &mut |name, part, _, _| {
            let copies = 1 + package.roles.runs_of(&name.1).count();
            count += copies * part.triangles.len().max(part.corners.len()).max(8);
            check_count(count)
        })?;
    }
    let comments = package.legend.iter().cloned().collect();
    let mut mesh =
        Mesh { up: Some(Up::Z), unit: Some(Unit::Millimetre), comments, ..Mesh::default() };
    let mut helpers = 0;
    for item in &package.build {
        helpers += package.add_item(item, &mut mesh)?;
    }
    if helpers > 0 {
        mesh.notes.push(format!("{helpers} of its volumes only steer a slicer, and are left out"));
    }
    Ok(mesh)
}
