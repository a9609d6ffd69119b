//! The models and scene nodes of a `.vox` file. Nothing is allocated on the word of a count.

use std::collections::{HashMap, HashSet};

use crate::formats::text::whole_numbers;

pub(super) struct VoxModel<'a> {
    pub sides: [i64; 3],
    /// x, y, z and a colour each.
    pub voxels: &'a [[u8; 4]],
}

pub(super) enum VoxNode {
    Transform {
        /// Packed.
        rotation: u8,
        moved: [i64; 3],
        child: u32,
        layer: u32,
    },
    Group(Vec<u32>),
    /// The model of each animation frame.
    Shape(Vec<u32>),
}

#[derive(Default)]
pub(super) struct VoxScene<'a> {
    pub models: Vec<VoxModel<'a>>,
    pub nodes: HashMap<u32, VoxNode>,
    pub hidden_nodes: HashSet<u32>,
    pub hidden_layers: HashSet<u32>,
    pub legends: Vec<String>,
}

/// The attribute of the root node that holds voxlife's legend.
pub(super) const LEGEND_KEY: &[u8] = b"voxlife";

/// The packed rotation that turns nothing.
const UPRIGHT: u8 = 4;

struct ChunkReader<'a>(&'a [u8]);

impl<'a> ChunkReader<'a> {
    fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        self.0.split_off(..length)
    }

    fn number(&mut self) -> Option<u32> {
        Some(u32::from_le_bytes(self.take(4)?.try_into().ok()?))
    }

    fn string(&mut self) -> Option<&'a [u8]> {
        let length = self.number()?;
        self.take(length as usize)
    }

    fn dictionary(&mut self) -> Option<HashMap<&'a [u8], &'a [u8]>> {
        (0..self.number()?).map(|_| Some((self.string()?, self.string()?))).collect()
    }

    /// A chunk's name, its content and its children.
    fn chunk(&mut self) -> Option<(&'a [u8], Self, Self)> {
        let name = self.take(4)?;
        let content = self.number()?;
        let children = self.number()?;
        Some((name, Self(self.take(content as usize)?), Self(self.take(children as usize)?)))
    }

    /// The number of a node or a layer, and whether it is hidden.
    fn identity(&mut self) -> Option<(u32, bool)> {
        let id = self.number()?;
        Some((id, self.dictionary()?.get(&b"_hidden"[..]).is_some_and(|hidden| *hidden == b"1")))
    }

    fn node(&mut self, name: &[u8]) -> Option<VoxNode> {
        let node = match name {
            b"nGRP" => {
                VoxNode::Group((0..self.number()?).map(|_| self.number()).collect::<Option<_>>()?)
            }
            b"nSHP" => {
                let frames = (0..self.number()?)
                    .map(|_| self.number().filter(|_| self.dictionary().is_some()));
                VoxNode::Shape(frames.collect::<Option<_>>()?)
            }
            _ => {
                let child = self.number()?;
                let _reserved = self.number()?;
                let layer = self.number()?;
                let frame = if self.number()? > 0 { self.dictionary()? } else { HashMap::new() };
                let text = |key: &[u8]| frame.get(key).map(|value| String::from_utf8_lossy(value));
                let rotation =
                    text(b"_r").map_or(Some(UPRIGHT), |text| text.trim().parse().ok())?;
                let moved = text(b"_t").map_or(Some([0; 3]), |text| whole_numbers(&text))?;
                moved.iter().all(|value| value.abs() < 1 << 32).then_some(VoxNode::Transform {
                    rotation,
                    moved,
                    child,
                    layer,
                })?
            }
        };
        Some(node)
    }
}

pub(super) fn parse(bytes: &[u8]) -> Result<VoxScene<'_>, String> {
    let mut file = ChunkReader(bytes);
    let main = file.take(8).and_then(|_| file.chunk()).filter(|(name, ..)| *name == b"MAIN");
    let (.., mut chunks) = main.ok_or("the file is shorter than it says; it was cut short")?;
    let mut scene = VoxScene::default();
    let mut sides = None;
    while !chunks.0.is_empty() {
        let offset = bytes.len() - file.0.len() - chunks.0.len();
        let mut next_chunk = || {
            let (name, mut content, _) = chunks.chunk()?;
            match name {
                b"SIZE" => sides = Some([content.number()?, content.number()?, content.number()?]),
                b"XYZI" => {
                    let sides = sides.take()?.map(i64::from);
                    let length = (content.number()? as usize).checked_mul(4)?;
                    let voxels = content.take(length)?.as_chunks().0;
                    scene.models.push(VoxModel { sides, voxels });
                }
                b"nTRN" | b"nGRP" | b"nSHP" => {
                    let legend = ChunkReader(content.0.get(4..)?).dictionary()?.remove(LEGEND_KEY);
                    scene.legends.extend(legend.map(|line| String::from_utf8_lossy(line).into()));
                    let (id, is_hidden) = content.identity()?;
                    if is_hidden {
                        scene.hidden_nodes.insert(id);
                    }
                    scene.nodes.insert(id, content.node(name)?);
                }
                b"LAYR" => {
                    let (id, is_hidden) = content.identity()?;
                    if is_hidden {
                        scene.hidden_layers.insert(id);
                    }
                }
                _ => {}
            }
            Some(())
        };
        next_chunk()
            .ok_or_else(|| format!("the chunk at byte {offset} is damaged or cut short"))?;
    }
    Ok(scene)
}
