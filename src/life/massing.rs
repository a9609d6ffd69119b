//! The figures that an architect wants of a form.

use super::Universe;

/// A form's measures, in the units of its pitch.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Massing {
    pub volume: f64,
    /// For each level, from the ground up.
    pub floor_areas: Vec<f64>,
    /// The faces that touch no live cell, no wall and not the ground.
    pub exposed_surface: f64,
}

impl Massing {
    /// Measures the live cells. `pitch` is along CAD's axes, and by default that of the world's plot.
    pub fn of(world: &Universe, pitch: Option<[f64; 3]>) -> Self {
        let [x, y, z] = pitch.or(world.plot().map(|plot| plot.pitch)).unwrap_or([1.0; 3]);
        let (live, size) = (world.grid().live(), world.size());
        let cover = live.clone().with(world.walls());
        let mut levels = vec![0; size.upright_sides()[2] as usize];
        for (row, layer) in live.occupied_rows() {
            let cells = live.row(0, row, layer).iter().map(|word| u64::from(word.count_ones()));
            levels[size.upright([0, row, layer])[2] as usize] += cells.sum::<u64>();
        }
        let areas = if size.is_flat() { [y * z, x * z, x * y] } else { [y * z, x * y, x * z] };
        let bare = |axis: usize| {
            let faces =
                [false, true].map(|higher| live.bare_faces(&cover, axis, higher).population());
            (faces[0] + faces[1]) as f64 * areas[axis]
        };
        Self {
            volume: live.population() as f64 * x * y * z,
            exposed_surface: (0..3).map(bare).sum::<f64>() - levels[0] as f64 * x * y,
            floor_areas: levels.into_iter().map(|cells| cells as f64 * x * y).collect(),
        }
    }
}
