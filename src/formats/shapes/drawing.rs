//! What voxlife needs of a DXF drawing: its layers, blocks, inserts, points and faces.

use std::collections::{BTreeMap, HashMap, HashSet};

use glam::{DAffine3, DMat3, DVec3};

use super::{
    faces::{self, Polyline},
    groups::Group,
    mesh::{Mesh, check_count},
};
use crate::formats::error::ReadResult;

/// A name of a layer or a block, by its place in [`DxfDrawing::names`].
pub(super) type NameIndex = u32;

/// The layer whose entities, inside a block, take the layer of the insert.
pub(super) const LAYER_0: NameIndex = 0;

/// How an insert is turned, scaled and repeated. Most are not.
#[derive(Clone, Copy, PartialEq)]
struct InsertPose {
    scale: [f64; 3],
    degrees: f64,
    normal: [f64; 3],
    /// Columns and rows.
    counts: [u16; 2],
    spacing: [f64; 2],
}

const PLAIN: InsertPose = InsertPose {
    scale: [1.0; 3],
    degrees: 0.0,
    normal: [0.0, 0.0, 1.0],
    counts: [1; 2],
    spacing: [0.0; 2],
};

/// An insert of a block, or with no block a point.
pub(super) struct Entity {
    pub block: Option<NameIndex>,
    pub layer: NameIndex,
    pub at: [f64; 3],
    pose: Option<Box<InsertPose>>,
}

/// The axes of an entity that lies in a tilted or mirrored plane: DXF's arbitrary axis algorithm.
fn plane(normal: [f64; 3]) -> DAffine3 {
    let z = DVec3::from(normal).normalize();
    let is_level = z.x.abs().max(z.y.abs()) < 1.0 / 64.0;
    let x = if is_level { DVec3::Y } else { DVec3::Z }.cross(z).normalize();
    DAffine3::from_mat3(DMat3::from_cols(x, z.cross(x), z))
}

impl Entity {
    pub fn count(&self) -> usize {
        self.pose.as_ref().map_or(1, |pose| pose.counts.map(usize::from).iter().product())
    }

    /// The place of each copy of an insert, which may be an array.
    pub fn copies(&self) -> impl Iterator<Item = DAffine3> {
        let InsertPose { scale, degrees, normal, counts, spacing } =
            *self.pose.as_deref().unwrap_or(&PLAIN);
        let first = plane(normal)
            * DAffine3::from_translation(self.at.into())
            * DAffine3::from_rotation_z(degrees.to_radians());
        let places =
            (0..counts[1]).flat_map(move |row| (0..counts[0]).map(move |column| [column, row]));
        places.map(move |place| {
            let [across, down] = [0, 1].map(|i| f64::from(place[i]) * spacing[i]);
            first
                * DAffine3::from_translation(DVec3::new(across, down, 0.0))
                * DAffine3::from_scale(scale.into())
        })
    }
}

/// The faces on each layer.
pub(super) type Faces = BTreeMap<NameIndex, Mesh>;

#[derive(Default)]
pub(super) struct DxfBlock {
    pub base: [f64; 3],
    pub entities: Vec<Entity>,
    /// Whether it has lines, faces or the like too.
    pub has_figures: bool,
    pub faces: Faces,
}

#[derive(Default)]
pub(super) struct DxfDrawing {
    /// In upper case, since DXF ignores it.
    pub names: HashMap<String, NameIndex>,
    pub layers: HashSet<NameIndex>,
    /// Those that are off or frozen.
    pub hidden_layers: HashSet<NameIndex>,
    pub blocks: HashMap<NameIndex, DxfBlock>,
    pub entities: Vec<Entity>,
    pub faces: Faces,
    /// Whether it has solids in a form that only the large CAD kernels read.
    pub has_closed_solids: bool,
    /// The mesh whose vertices come next, and its layer.
    polyline: Option<(NameIndex, Polyline)>,
    /// The layer of each other entity.
    pub figures: Vec<NameIndex>,
    /// Inserts and points that are marked invisible.
    pub invisible: usize,
    pub comments: Vec<String>,
}

/// The groups from one code 0 to the next.
pub(super) struct DxfRecord<'a, 'b>(pub &'b [Group<'a>]);

impl DxfRecord<'_, '_> {
    fn text(&self, code: i32) -> &str {
        self.0.iter().find(|group| group.code == code).map_or("", Group::text)
    }

    pub fn number(&self, code: i32, usual: f64) -> ReadResult<f64> {
        self.0.iter().find(|group| group.code == code).map_or(Ok(usual), Group::number)
    }

    pub fn numbers<const N: usize>(
        &self,
        codes: [i32; N],
        mut usual: [f64; N],
    ) -> ReadResult<[f64; N]> {
        for (value, code) in usual.iter_mut().zip(codes) {
            *value = self.number(code, *value)?;
        }
        Ok(usual)
    }

    fn pose(&self) -> ReadResult<InsertPose> {
        Ok(InsertPose {
            scale: self.numbers([41, 42, 43], PLAIN.scale)?,
            degrees: self.number(50, 0.0)?,
            normal: self.numbers([210, 220, 230], PLAIN.normal)?,
            counts: self.numbers([70, 71], [1.0; 2])?.map(|count| (count as u16).max(1)),
            spacing: self.numbers([44, 45], PLAIN.spacing)?,
        })
    }
}

/// Where in the file the next record lies.
#[derive(Default)]
struct Section {
    section: String,
    block: Option<NameIndex>,
}

impl DxfDrawing {
    fn name(&mut self, text: &str) -> NameIndex {
        let next = self.names.len() as NameIndex;
        *self.names.entry(if text.is_empty() { "0" } else { text }.to_uppercase()).or_insert(next)
    }

    fn add_entity(&mut self, record: &DxfRecord, block: Option<NameIndex>) -> ReadResult<()> {
        let kind = record.text(0).to_uppercase();
        let layer = self.name(record.text(8));
        let is_in_paper_space = record.number(67, 0.0)? != 0.0;
        let is_shown = !is_in_paper_space && record.number(60, 0.0)? == 0.0;
        self.has_closed_solids |= is_shown && ["3DSOLID", "BODY"].contains(&kind.as_str());
        let faces = match (kind.as_str(), &mut self.polyline) {
            ("VERTEX", Some((_, polyline))) => return polyline.add_vertex(record),
            ("SEQEND", polyline) => {
                polyline.take().map(|(layer, polyline)| (layer, polyline.end()))
            }
            ("POLYLINE", polyline) if is_shown => {
                *polyline = Polyline::begin(record)?.map(|begun| (layer, begun));
                if polyline.is_some() {
                    return Ok(());
                }
                None
            }
            ("3DFACE", _) if is_shown => Some((layer, faces::of_face(record)?)),
            ("MESH", _) if is_shown => Some((layer, faces::of_mesh(record)?)),
            _ => None,
        };
        if let Some((layer, faces)) = faces {
            let all = match block.and_then(|block| self.blocks.get_mut(&block)) {
                Some(block) => {
                    block.has_figures = true;
                    &mut block.faces
                }
                None => &mut self.faces,
            };
            return all.entry(layer).or_default().add_part(&faces, DAffine3::IDENTITY);
        }
        match (kind.as_str(), block.and_then(|block| self.blocks.get_mut(&block))) {
            // These belong to the entity before them.
            ("ATTRIB" | "ATTDEF" | "SEQEND" | "VERTEX", _) => {}
            _ if is_in_paper_space => {}
            ("INSERT" | "POINT", _) if record.number(60, 0.0)? != 0.0 => self.invisible += 1,
            ("INSERT" | "POINT", _) => {
                let is_insert = kind == "INSERT";
                let pose = if is_insert { record.pose()? } else { PLAIN };
                let entity = Entity {
                    block: is_insert.then(|| self.name(record.text(2))),
                    layer,
                    at: record.numbers([10, 20, 30], [0.0; 3])?,
                    pose: (pose != PLAIN).then(|| pose.into()),
                };
                let list = block.and_then(|block| self.blocks.get_mut(&block));
                let list = list.map_or(&mut self.entities, |block| &mut block.entities);
                list.push(entity);
                check_count(list.len())?;
            }
            (_, Some(block)) => block.has_figures = true,
            (_, None) => self.figures.push(layer),
        }
        Ok(())
    }

    fn add(&mut self, record: &DxfRecord, place: &mut Section) -> ReadResult<()> {
        match (place.section.as_str(), record.text(0)) {
            (_, "SECTION") => *place = Section { section: record.text(2).into(), block: None },
            (_, "ENDSEC") => *place = Section::default(),
            ("TABLES", "LAYER") => {
                let layer = self.name(record.text(2));
                let [colour, flags] = record.numbers([62, 70], [7.0, 0.0])?;
                self.layers.insert(layer);
                if colour < 0.0 || flags as i64 & 1 == 1 {
                    self.hidden_layers.insert(layer);
                }
            }
            ("BLOCKS", "BLOCK") => {
                let name = *place.block.insert(self.name(record.text(2)));
                let base = record.numbers([10, 20, 30], [0.0; 3])?;
                self.blocks.insert(name, DxfBlock { base, ..DxfBlock::default() });
            }
            ("BLOCKS", "ENDBLK") => place.block = None,
            ("BLOCKS", _) if place.block.is_some() => self.add_entity(record, place.block)?,
            ("ENTITIES", _) => self.add_entity(record, None)?,
            _ => {}
        }
        Ok(())
    }

    /// `None` if the groups end before the drawing does.
    pub fn read<'a>(
        groups: impl Iterator<Item = ReadResult<Group<'a>>>,
    ) -> ReadResult<Option<Self>> {
        let mut drawing = Self { names: [("0".into(), LAYER_0)].into(), ..Self::default() };
        let mut place = Section::default();
        let mut record: Vec<Group> = Vec::new();
        for group in groups {
            let group = group?;
            if group.code == 0 {
                drawing.add(&DxfRecord(&record), &mut place)?;
                record.clear();
            }
            match group.code {
                0 if group.text() == "EOF" => return Ok(Some(drawing)),
                999 => drawing.comments.extend(group.text().strip_prefix("# ").map(String::from)),
                10..=93 if record.first().is_some_and(|first| first.text() == "MESH") => {
                    check_count(record.len())?;
                    record.push(group)
                }
                // Of other records, only the first of each code is ever asked for.
                code @ ..=230 if record.iter().all(|earlier| earlier.code != code) && code >= 0 => {
                    record.push(group)
                }
                _ => {}
            }
        }
        Ok(None)
    }
}
