//! What hangs together in a pile of layers, and what is shut inside it.

use super::layer::{PrintLayer, RowRun};
use crate::sets::Sets;

/// The least that two cells share if they are joined, as the number of axes on which they differ.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Contact {
    Face = 1,
    Edge = 2,
    Corner = 3,
}

/// The part of each run, counted through all layers. A part is named by its first run.
pub(super) struct Parts(Vec<usize>);

impl Parts {
    pub fn of(layers: &[PrintLayer], contact: Contact) -> Self {
        let mut sets = Sets::new(layers.iter().map(|layer| layer.0.len()).sum());
        let nothing = PrintLayer::default();
        let mut below = &nothing;
        let mut first = 0;
        for layer in layers {
            for (drop, shift) in [(0, -1), (1, -1), (1, 0), (1, 1)] {
                let spare_axes = contact as i32 - drop - i32::abs(shift);
                let reach = spare_axes.min(1);
                let (others, offset) =
                    if drop == 0 { (layer, first) } else { (below, first - below.0.len()) };
                for (index, run) in layer.0.iter().enumerate().filter(|_| spare_axes >= 0) {
                    let near =
                        RowRun { y: run.y + shift, start: run.start - reach, end: run.end + reach };
                    others.meeting(near).for_each(|other| sets.join(first + index, offset + other));
                }
            }
            first += layer.0.len();
            below = layer;
        }
        Self((0..first).map(|run| sets.find(run)).collect())
    }

    pub fn count(&self) -> u64 {
        self.0.iter().enumerate().filter(|&(run, &part)| run == part).count() as u64
    }

    /// The layers that these parts came from, with only some parts left.
    fn keeping(&self, layers: &[PrintLayer], keeps: impl Fn(usize) -> bool) -> Vec<PrintLayer> {
        let mut parts = self.0.iter();
        let mut kept = |layer: &PrintLayer| {
            let kept = layer.0.iter().zip(&mut parts).filter(|(_, part)| keeps(**part));
            kept.map(|(run, _)| *run).collect()
        };
        layers.iter().map(&mut kept).collect()
    }
}

/// The part with the most cells.
pub(super) fn largest(layers: &[PrintLayer], contact: Contact) -> Vec<PrintLayer> {
    let parts = Parts::of(layers, contact);
    let mut sizes = vec![0; parts.0.len()];
    for (run, &part) in layers.iter().flat_map(|layer| &layer.0).zip(&parts.0) {
        sizes[part] += run.length();
    }
    let largest = (0..sizes.len()).rev().max_by_key(|&part| sizes[part]);
    parts.keeping(layers, |part| Some(part) == largest)
}

/// The empty cells that no path through faces joins to the outside.
pub(super) fn cavities(layers: &[PrintLayer]) -> Vec<PrintLayer> {
    let gaps: Vec<PrintLayer> = layers.iter().map(PrintLayer::gaps).collect();
    let parts = Parts::of(&gaps, Contact::Face);
    let mut is_open = vec![false; parts.0.len()];
    let all = gaps
        .iter()
        .enumerate()
        .flat_map(|(level, gaps)| gaps.0.iter().map(move |gap| (level, gap)));
    for ((level, gap), &part) in all.zip(&parts.0) {
        let covers = |(rise, shift): (isize, i32)| {
            let beside = layers
                .get(level.wrapping_add_signed(rise))
                .and_then(|layer| layer.span(gap.y + shift));
            beside.is_some_and(|row| row.start <= gap.start && gap.end <= row.end)
        };
        is_open[part] |= ![(0, -1), (0, 1), (-1, 0), (1, 0)].into_iter().all(covers);
    }
    parts.keeping(&gaps, |part| !is_open[part])
}

/// The body alone, with its cavities filled. On a plate, which is the first layer, that is the body.
pub(super) fn one_piece(
    layers: &[PrintLayer],
    contact: Contact,
    has_plate: bool,
) -> Vec<PrintLayer> {
    let body = if has_plate {
        Parts::of(layers, contact).keeping(layers, |part| part == 0)
    } else {
        largest(layers, contact)
    };
    body.iter().zip(cavities(&body)).map(|(layer, hollow)| layer.with(&hollow)).collect()
}
