//! Counts a solid's separate parts while remembering only its latest layer.

use super::layer::Layer;

#[derive(Default)]
pub(super) struct Pieces {
    pub count: u64,
    last_layer: Layer,
    /// For each cell of the last layer, a cell of that layer in the same part.
    leaders: Vec<usize>,
}

fn root(leaders: &mut [usize], mut cell: usize) -> usize {
    while leaders[cell] != cell {
        leaders[cell] = leaders[leaders[cell]];
        cell = leaders[cell];
    }
    cell
}

impl Pieces {
    /// Cubes that share a face, an edge or a corner are one part.
    pub fn add(&mut self, layer: &Layer) {
        let leaders = &mut self.leaders;
        let old = self.last_layer.len();
        leaders.extend(old..old + layer.len());
        self.count += layer.len() as u64;
        for (index, &[y, x]) in layer.iter().enumerate() {
            for (cells, first, rows) in
                [(&self.last_layer[..], 0, -1..=1), (&layer[..index], old, -1..=0)]
            {
                for row in rows.map(|step| y + step) {
                    let from = cells.partition_point(|&cell| cell < [row, x - 1]);
                    for other in
                        (from..cells.len()).take_while(|&other| cells[other] <= [row, x + 1])
                    {
                        let ours = root(leaders, old + index);
                        let theirs = root(leaders, first + other);
                        self.count -= u64::from(ours != theirs);
                        // The later cell leads, so every part that goes on has its leader in this layer.
                        leaders[ours.min(theirs)] = ours.max(theirs);
                    }
                }
            }
        }
        self.leaders = (old..old + layer.len()).map(|cell| root(leaders, cell) - old).collect();
        self.last_layer.clone_from(layer);
    }
}
