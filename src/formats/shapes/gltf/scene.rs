//! Which nodes of a glTF file show, and where.

use glam::{DAffine3, DMat4, DQuat, DVec3};

use super::{
    document::{GltfFile, GltfNode},
    numbers::damaged,
};
use crate::formats::{
    error::ReadResult,
    shapes::generations::{WALLS, generation_named},
};

impl GltfNode {
    pub fn generation(&self) -> Option<u64> {
        generation_named(self.name.as_str()?)
    }

    /// A generation that waits for its turn is scaled to nothing, unless it is the chosen one.
    fn own_place(&self, chosen: Option<u64>, has_generations: bool) -> DAffine3 {
        let is_chosen = chosen.zip(self.generation()).map(|(asked, own)| asked == own);
        let scale = match (is_chosen, self.scale) {
            _ if self.name.as_str() == Some(WALLS) && has_generations => return DAffine3::ZERO,
            (Some(false), _) => return DAffine3::ZERO,
            (Some(true), Some([0.0, 0.0, 0.0])) | (_, None) => DVec3::ONE,
            (_, Some(scale)) => scale.into(),
        };
        let turn = self.rotation.map_or(DQuat::IDENTITY, DQuat::from_array);
        let parts = DAffine3::from_scale_rotation_translation(scale, turn, self.translation.into());
        self.matrix.map_or(parts, |matrix| DAffine3::from_mat4(DMat4::from_cols_array(&matrix)))
    }
}

impl GltfFile {
    /// Some nodes and all below them, each once, with their places in the whole.
    fn below(&self, roots: &[usize], chosen: Option<u64>) -> ReadResult<Vec<(usize, DAffine3)>> {
        let mut waiting: Vec<_> = roots.iter().map(|&node| (node, DAffine3::IDENTITY)).collect();
        let mut seen = std::collections::HashSet::new();
        let mut placed = Vec::new();
        let has_generations = self.nodes.iter().any(|node| node.generation().is_some());
        while let Some((index, outer)) = waiting.pop() {
            let node = self.nodes.get(index).filter(|_| seen.insert(index)).ok_or_else(damaged)?;
            let place = outer * node.own_place(chosen, has_generations);
            waiting.extend(node.children.iter().map(|&child| (child, place)));
            placed.push((index, place));
        }
        Ok(placed)
    }

    /// Every node, in a scene or not.
    pub fn all_placed(&self, chosen: Option<u64>) -> ReadResult<Vec<(usize, DAffine3)>> {
        let children: std::collections::HashSet<_> =
            self.nodes.iter().flat_map(|node| &node.children).collect();
        self.below(
            &Vec::from_iter((0..self.nodes.len()).filter(|node| !children.contains(node))),
            chosen,
        )
    }

    /// The nodes of the default scene. If that has no mesh, those of the first that has, or else all.
    pub fn shown(&self, chosen: Option<u64>) -> ReadResult<Vec<(usize, DAffine3)>> {
        let default = self.scene.and_then(|scene| self.scenes.get(scene));
        for scene in default.into_iter().chain(self.scenes.iter().take(1000)) {
            let placed = self.below(&scene.nodes, chosen)?;
            if placed.iter().any(|&(node, _)| self.nodes[node].mesh.is_some()) {
                return Ok(placed);
            }
        }
        self.all_placed(chosen)
    }
}
