//! DXF drawings: each insert of a block, and each point, is a cell.

use std::collections::HashMap;

use glam::{DAffine3, DVec3};

use super::{
    Mesh,
    drawing::{Block, Drawing, Entity, LAYER_0, Name},
    generations::{WALLS, chosen_generation, generation_named},
    groups,
    mesh::check_count,
};
use crate::formats::{
    ReadOptions, Up,
    error::{ReadError, ReadResult},
};

const DEEPEST_GROUP: usize = 16;
const CUT_SHORT: &str = "the drawing has no EOF; it was cut short";

impl Drawing {
    /// The block of an insert, if that is a group of cells and not the shape of one.
    fn group_of(&self, entity: &Entity) -> Option<&Block> {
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
        known: &mut HashMap<Name, usize>,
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

    fn gather(&self, entity: &Entity, outer: DAffine3, points: &mut Vec<[f64; 3]>) {
        let group = self.group_of(entity);
        for mut place in entity.copies().map(|copy| outer * copy) {
            let Some(group) = group else {
                points.push(place.translation.into());
                continue;
            };
            place.translation = place.transform_point3(-DVec3::from(group.base));
            let shows = |member: &&Entity| {
                member.layer == LAYER_0 || !self.hidden_layers.contains(&member.layer)
            };
            let shown = group.entities.iter().filter(shows);
            shown.for_each(|member| self.gather(member, place, points));
        }
    }

    fn cells(mut self, options: &ReadOptions) -> ReadResult<Mesh> {
        let mut mesh = Mesh { up: options.up.or(Some(Up::Z)), ..Mesh::default() };
        let decoded = |line: String| html_escape::decode_html_entities(&line).into();
        mesh.comments = self.comments.drain(..).map(decoded).collect();
        let named =
            self.names.iter().filter_map(|(text, &name)| Some((name, generation_named(text)?)));
        let generations: HashMap<Name, u64> = named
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
        let is_of_other = |layer: Name| {
            Some(layer) == walls || generations.get(&layer).is_some_and(|&own| Some(own) != chosen)
        };
        // A generation that is asked for is read even if its layer is off.
        let is_hidden =
            |layer: Name| self.hidden_layers.contains(&layer) && !generations.contains_key(&layer);
        let own = self.entities.iter().filter(|entity| !is_of_other(entity.layer));
        let (hidden, cells): (Vec<&Entity>, Vec<&Entity>) =
            own.partition(|entity| is_hidden(entity.layer));
        let hidden = hidden.len() + self.invisible;
        let figures =
            self.figures.iter().filter(|&&layer| !is_of_other(layer) && !is_hidden(layer)).count();
        if cells.is_empty() && hidden + figures > 0 {
            return Err(ReadError::new(match hidden {
                0 => {
                    "the drawing has no inserts or points; export solids as .stl, .obj, .ply or .glb"
                }
                _ => {
                    "all of the drawing's inserts and points are invisible, or on layers that are off or frozen"
                }
            }));
        }
        mesh.notes.extend((figures > 0).then(|| {
            format!("{figures} of the entities are no inserts or points, and are left out")
        }));
        mesh.notes.extend(
            (hidden > 0).then(|| format!("{hidden} of the entities are hidden, and are left out")),
        );
        let (mut count, mut known) = (0, HashMap::new());
        for entity in &cells {
            count += self.count(entity, 0, &mut known)?;
            check_count(count)?;
        }
        cells.iter().for_each(|entity| self.gather(entity, DAffine3::IDENTITY, &mut mesh.corners));
        mesh.may_be_stack_layer = held.len() > 1;
        Ok(mesh)
    }
}

pub(super) fn read_text(text: &str, options: &ReadOptions) -> ReadResult<Mesh> {
    let drawing = Drawing::read(groups::of_text(text))?;
    drawing.ok_or_else(|| ReadError::at(text.lines().count(), CUT_SHORT))?.cells(options)
}

/// `bytes` follow the mark.
pub(super) fn read_binary(bytes: &[u8], options: &ReadOptions) -> ReadResult<Mesh> {
    Drawing::read(groups::of_binary(bytes))?
        .ok_or_else(|| ReadError::new(CUT_SHORT))?
        .cells(options)
}
