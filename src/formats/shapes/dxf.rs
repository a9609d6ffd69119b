//! DXF drawings: faces are solids, and each point or insert of a small block is a cell.

use std::collections::HashMap;

use glam::{DAffine3, DVec3};

use super::{
    Mesh,
    drawing::{DxfBlock, DxfDrawing, Entity, LAYER_0, NameIndex},
    generations::{WALLS, chosen_generation, generation_named},
    groups,
    mesh::check_count,
};
use crate::formats::{
    Legend, ReadOptions, Up,
    error::{ReadError, ReadResult},
};

const DEEPEST_GROUP: usize = 16;
/// The block that voxlife writes for a cell.
const OWN_BLOCK: &str = "CELL";
const CUT_SHORT: &str = "the drawing has no EOF; it was cut short";

/// In cells. A block that is no longer than this stands for one.
const LARGEST_CELL: f64 = 1.5;

/// What the entities of a drawing come to.
#[derive(Default)]
struct Gathered {
    /// The pitch along each axis, unless the drawing is to be scaled.
    pitch: Option<DVec3>,
    cells: Vec<[f64; 3]>,
    /// Inserts of blocks that have no faces. Among solids they are symbols, and else cells.
    symbols: Vec<[f64; 3]>,
    solids: Mesh,
    /// The box round each block's own faces.
    bounds: HashMap<NameIndex, [[f64; 3]; 2]>,
}

impl Gathered {
    fn is_one_cell(&self, block: NameIndex, place: DAffine3) -> bool {
        let (Some(pitch), Some([min, max])) = (self.pitch, self.bounds.get(&block)) else {
            return false;
        };
        let sides = place.matrix3.abs() * (DVec3::from(*max) - DVec3::from(*min));
        (sides / pitch).max_element() <= LARGEST_CELL
    }

    /// The cells as points or, among solids, as cubes.
    fn into_mesh(mut self, mesh: &mut Mesh) -> ReadResult<()> {
        if self.solids.triangles.is_empty() {
            mesh.corners = [self.cells, self.symbols].concat();
            return Ok(());
        }
        let corner = |bits: u8| [0, 1, 2].map(|axis| f64::from(bits >> axis & 1) - 0.5);
        let mut cube = Mesh { corners: (0..8).map(corner).collect(), ..Mesh::default() };
        for face in
            [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]]
        {
            cube.add_fan(&face);
        }
        let scale = DAffine3::from_scale(self.pitch.unwrap_or(DVec3::ONE) * 0.98);
        for cell in self.cells {
            self.solids.add_part(&cube, DAffine3::from_translation(cell.into()) * scale)?;
        }
        (mesh.corners, mesh.triangles) = (self.solids.corners, self.solids.triangles);
        Ok(())
    }
}

impl DxfDrawing {
    /// The block of an insert, if that is a group of cells and not the shape of one.
    fn group_of(&self, entity: &Entity) -> Option<&DxfBlock> {
        self.blocks.get(&entity.block?).filter(|block| {
            let has_inserts = block.entities.iter().any(|member| member.block.is_some());
            has_inserts || block.entities.len() > 1 && !block.has_figures
        })
    }

    /// The cells of an entity, counted before any is placed. Blocks are counted once.
    fn count(
        &self,
        entity: &Entity,
        depth: usize,
        known: &mut HashMap<NameIndex, usize>,
    ) -> ReadResult<usize> {
        let (Some(group), Some(name)) = (self.group_of(entity), entity.block) else {
            return Ok(entity.count());
        };
        if depth > DEEPEST_GROUP {
            return Err(ReadError::new("the limit for blocks within blocks is 16 deep"));
        }
        if !known.contains_key(&name) {
            let mut each = 0;
            for member in &group.entities {
                each += self.count(member, depth + 1, known)?;
                check_count(each)?;
            }
            known.insert(name, each);
        }
        Ok(known[&name] * entity.count())
    }

    fn is_shown(&self, layer: NameIndex) -> bool {
        layer == LAYER_0 || !self.hidden_layers.contains(&layer)
    }

    fn gather(&self, entity: &Entity, outer: DAffine3, all: &mut Gathered) -> ReadResult<()> {
        let block = entity.block.and_then(|name| Some((name, self.blocks.get(&name)?)));
        let is_own_cell =
            entity.block.is_some() && entity.block == self.names.get(OWN_BLOCK).copied();
        for copy in entity.copies() {
            let place = outer * copy;
            let Some((name, block)) = block.filter(|_| !is_own_cell) else {
                all.cells.push(place.translation.into());
                continue;
            };
            let inner = place * DAffine3::from_translation(-DVec3::from(block.base));
            let is_group = self.group_of(entity).is_some();
            if block.faces.is_empty() && !is_group {
                all.symbols.push(place.translation.into());
            } else if all.is_one_cell(name, place) && !is_group {
                all.cells.push(place.translation.into());
            } else {
                for (_, faces) in block.faces.iter().filter(|(layer, _)| self.is_shown(**layer)) {
                    all.solids.add_part(faces, inner)?;
                }
                for member in
                    block.entities.iter().filter(|member| is_group && self.is_shown(member.layer))
                {
                    self.gather(member, inner, all)?;
                }
            }
        }
        Ok(())
    }

    fn gathering(&self, legend: Option<Legend>, options: &ReadOptions) -> Gathered {
        let own = legend
            .and_then(|it| it.plot.map(|plot| plot.pitch).or(it.pitch.map(|pitch| [pitch; 3])));
        let pitch =
            options.plot.map(|plot| plot.pitch).or(options.pitch).or(own).unwrap_or([1.0; 3]);
        let bounds = |block: &DxfBlock| {
            Mesh {
                corners: block.faces.values().filter_map(Mesh::bounds).flatten().collect(),
                ..Mesh::default()
            }
            .bounds()
        };
        Gathered {
            pitch: options.fit.is_none().then_some(pitch.into()),
            bounds: self
                .blocks
                .iter()
                .filter_map(|(&name, block)| Some((name, bounds(block)?)))
                .collect(),
            ..Gathered::default()
        }
    }

    fn cells(mut self, options: &ReadOptions) -> ReadResult<Mesh> {
        let mut mesh = Mesh { up: options.up.or(Some(Up::Z)), ..Mesh::default() };
        let decoded = |line: String| html_escape::decode_html_entities(&line).into();
        mesh.comments = self.comments.drain(..).map(decoded).collect();
        let named =
            self.names.iter().filter_map(|(text, &name)| Some((name, generation_named(text)?)));
        let generations: HashMap<NameIndex, u64> = named
            .filter(|(name, _)| self.layers.contains(name) || !self.blocks.contains_key(name))
            .collect();
        let held: Vec<u64> = generations.values().copied().collect();
        let asked = chosen_generation(&held, options)?;
        let shown = generations.iter().filter(|(layer, _)| !self.hidden_layers.contains(layer));
        let chosen = asked.or(shown.map(|(_, &generation)| generation).min());
        if let Some(first) = chosen.filter(|_| asked.is_none() && held.len() > 1) {
            mesh.notes.push(format!(
                "the drawing holds many generations, and this is generation {first}"
            ));
        }
        mesh.generation = chosen;
        let walls = self.names.get(WALLS).copied().filter(|_| !held.is_empty());
        let is_of_other = |layer: NameIndex| {
            Some(layer) == walls || generations.get(&layer).is_some_and(|&own| Some(own) != chosen)
        };
        // A generation that is asked for is read even if its layer is off.
        let is_hidden = |layer: NameIndex| {
            self.hidden_layers.contains(&layer) && !generations.contains_key(&layer)
        };
        // Dimensions leave their points on this layer.
        let construction = self.names.get("DEFPOINTS").copied();
        let own = self
            .entities
            .iter()
            .filter(|entity| !is_of_other(entity.layer) && Some(entity.layer) != construction);
        let (hidden, cells): (Vec<&Entity>, Vec<&Entity>) =
            own.partition(|entity| is_hidden(entity.layer));
        let own_faces = self.faces.iter().filter(|(layer, _)| !is_of_other(**layer));
        let (hidden_faces, faces): (Vec<_>, Vec<_>) =
            own_faces.partition(|(layer, _)| is_hidden(**layer));
        let hidden = hidden.len() + hidden_faces.len() + self.invisible;
        if self.has_closed_solids && !self.names.contains_key(OWN_BLOCK) {
            return Err(ReadError::new(
                "it has ACIS solids, which only CAD programs read; turn them into meshes, or export them as .stl",
            ));
        }
        let figures =
            self.figures.iter().filter(|&&layer| !is_of_other(layer) && !is_hidden(layer)).count();
        if cells.is_empty() && faces.is_empty() && hidden + figures > 0 {
            return Err(ReadError::new(match hidden {
                0 => {
                    "the drawing has only lines, and no faces, inserts or points; export solids as .stl, .obj, .ply or .glb"
                }
                _ => {
                    "all of the drawing's faces, inserts and points are invisible, or on layers that are off or frozen"
                }
            }));
        }
        if hidden > 0 {
            mesh.notes.push(format!("{hidden} of the entities are hidden, and are left out"));
        }
        let (mut count, mut known) = (0, HashMap::new());
        for entity in &cells {
            count += self.count(entity, 0, &mut known)?;
            check_count(count)?;
        }
        let mut all = self.gathering(Legend::take(&mut mesh.comments.clone())?, options);
        for (_, faces) in faces {
            all.solids.add_part(faces, DAffine3::IDENTITY)?;
        }
        for entity in cells {
            self.gather(entity, DAffine3::IDENTITY, &mut all)?;
        }
        let figures = figures + if all.solids.triangles.is_empty() { 0 } else { all.symbols.len() };
        if figures > 0 {
            mesh.notes.push(format!(
                "{figures} of the entities are no faces, inserts or points, and are left out"
            ));
        }
        all.into_mesh(&mut mesh)?;
        mesh.may_be_stack_layer = held.len() > 1;
        Ok(mesh)
    }
}

pub(super) fn read_text(text: &str, options: &ReadOptions) -> ReadResult<Mesh> {
    let drawing = DxfDrawing::read(groups::of_text(text))?;
    drawing.ok_or_else(|| ReadError::at(text.lines().count(), CUT_SHORT))?.cells(options)
}

/// `bytes` follow the mark.
pub(super) fn read_binary(bytes: &[u8], options: &ReadOptions) -> ReadResult<Mesh> {
    DxfDrawing::read(groups::of_binary(bytes))?
        .ok_or_else(|| ReadError::new(CUT_SHORT))?
        .cells(options)
}
