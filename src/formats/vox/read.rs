//! Walks a `.vox` scene, and turns it into the world's axes.

use std::{array, collections::BTreeSet};

use super::chunks::{VoxModel, VoxNode, VoxScene, parse};
use crate::{
    formats::{
        Pattern,
        canvas::Canvas,
        error::{ReadError, ReadResult},
    },
    life::{Size, Symmetry},
};

/// A scene may use a model many times, so a small file can ask for endless work.
const MOST_PLACED_VOXELS: usize = 1 << 28;
const MOST_VISITS: usize = 1 << 18;
const ANIMATED: &str = "the file is an animation; its first frame is used";
const HIDDEN: &str = "hidden objects and layers are left out";

#[derive(Clone, Copy)]
struct VoxPose {
    turn: Symmetry,
    offset: [i64; 3],
}

impl VoxPose {
    const UNMOVED: Self = Self { turn: Symmetry::IDENTITY, offset: [0; 3] };

    /// A child's pose. Its rotation packs two rows' columns, then the three rows' signs.
    fn then(&self, rotation: u8, moved: [i64; 3]) -> Option<Self> {
        let [first, second] = [rotation & 3, rotation >> 2 & 3].map(usize::from);
        let from = [first, second, 3_usize.checked_sub(first + second)?];
        let child = Symmetry::new(from, array::from_fn(|row| rotation >> (4 + row) & 1 == 1))?;
        let moved = self.turn.of_point(moved);
        let offset = array::from_fn(|axis| self.offset[axis] + moved[axis]);
        Some(Self { turn: child.then(self.turn), offset })
    }

    /// A model turns about its middle. Doubling keeps a voxel's centre a whole number.
    fn place(&self, model: &VoxModel, voxel: [i64; 3]) -> [i64; 3] {
        let centre =
            self.turn.of_point(array::from_fn(|i| 2 * (voxel[i] - model.sides[i] / 2) + 1));
        array::from_fn(|axis| centre[axis].div_euclid(2) + self.offset[axis])
    }
}

type Instance<'a> = (&'a VoxModel<'a>, VoxPose);

/// Each model that shows, and words for what was left out.
fn instances<'a>(
    scene: &'a VoxScene,
) -> Result<(Vec<Instance<'a>>, BTreeSet<&'static str>), &'static str> {
    if scene.nodes.is_empty() {
        let first = scene.models.first().ok_or("the file has no model, and so no cells")?;
        return Ok((
            vec![(first, VoxPose::UNMOVED)],
            BTreeSet::from_iter((scene.models.len() > 1).then_some(ANIMATED)),
        ));
    }
    let damaged = "the scene graph is damaged";
    let mut found = Vec::new();
    let mut notes = BTreeSet::new();
    let mut visits = 0;
    let mut waiting = vec![(0, VoxPose::UNMOVED)];
    while let Some((id, pose)) = waiting.pop() {
        visits += 1;
        if visits + waiting.len() > MOST_VISITS {
            return Err("the scene graph loops, or passes the limit of 262,144 nodes");
        }
        match scene.nodes.get(&id).ok_or(damaged)? {
            _ if scene.hidden_nodes.contains(&id) => {
                notes.insert(HIDDEN);
            }
            VoxNode::Transform { layer, .. } if scene.hidden_layers.contains(layer) => {
                notes.insert(HIDDEN);
            }
            &VoxNode::Transform { rotation, moved, child, .. } => {
                waiting.push((child, pose.then(rotation, moved).ok_or(damaged)?))
            }
            VoxNode::Group(children) => waiting.extend(children.iter().map(|&child| (child, pose))),
            VoxNode::Shape(frames) => {
                found.push((
                    frames.first().and_then(|&id| scene.models.get(id as usize)).ok_or(damaged)?,
                    pose,
                ));
                if frames.len() > 1 {
                    notes.insert(ANIMATED);
                }
            }
        }
    }
    Ok((found, notes))
}

pub(in crate::formats) fn read(bytes: &[u8]) -> ReadResult<Pattern> {
    let scene = parse(bytes).map_err(ReadError::new)?;
    let (instances, notes) = instances(&scene).map_err(ReadError::new)?;
    if instances.iter().map(|(model, _)| model.voxels.len()).sum::<usize>() > MOST_PLACED_VOXELS {
        return Err(ReadError::new("the scene is too large: the limit is 268,435,456 voxels"));
    }
    let mut corners = Vec::new();
    for (model, pose) in &instances {
        let inside =
            |voxel: &[u8; 4]| (0..3).all(|axis| i64::from(voxel[axis]) < model.sides[axis]);
        if !model.voxels.iter().all(inside)
            || model.sides.iter().any(|side| !(1..=256).contains(side))
        {
            return Err(ReadError::new(
                "a model is not 1 to 256 a side, or has a voxel outside its size",
            ));
        }
        corners.extend(
            [[0; 3], model.sides.map(|side| side - 1)].map(|corner| pose.place(model, corner)),
        );
    }
    let along = |axis: usize| corners.iter().map(move |corner| corner[axis]);
    let min: [i64; 3] = array::from_fn(|axis| along(axis).min().unwrap_or(0));
    let max: [i64; 3] = array::from_fn(|axis| along(axis).max().unwrap_or(0));
    let [across, away, up] = array::from_fn(|axis| max[axis] - min[axis] + 1);
    let legend = crate::formats::Legend::take(&mut scene.legends.clone())?.unwrap_or_default();
    let is_flat = up == 1 && legend.world.size.is_none_or(|size| size.is_flat());
    let top = if is_flat { away } else { up } - 1;
    let to_grid =
        |at: [i64; 3]| Size::from_upright(array::from_fn(|i| at[i] - min[i]), top, is_flat);
    let (cells, ()) = Canvas::draw(|canvas| {
        for (model, pose) in &instances {
            for &[x, y, z, _] in model.voxels {
                canvas.cell(to_grid(pose.place(model, [x, y, z].map(i64::from))))?;
            }
        }
        Ok(())
    })?;
    let extent = if is_flat { [across, away, 1] } else { [across, up, away] };
    let mut pattern = Pattern::block(cells, extent);
    legend.give_world(&mut pattern);
    pattern.notes.extend(notes.into_iter().map(String::from));
    Ok(pattern)
}
