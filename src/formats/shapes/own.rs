//! Reading a solid or a drawing by its legend, so that one of voxlife's comes back as it went out.

use super::Mesh;
use crate::{
    formats::{Axes, Legend, ReadOptions},
    life::Plot,
};

/// Whether every corner lies at a cell of the legend's world. The mesh has Z up.
fn lies_in_world(mesh: &Mesh, legend: &Legend, pitch: f64) -> bool {
    let (Some(size), Some([min, max])) = (legend.world.size, mesh.bounds()) else {
        return legend.world.size.is_some();
    };
    let sides = size.upright_sides().map(f64::from);
    (0..3).all(|axis| min[axis] / pitch > -1.0 && max[axis] / pitch < sides[axis])
}

/// Turns Z up, and evens out a time stack. Returns the options that the legend stands for, and
/// whether the cells go where they were. Options that were given beat the legend.
pub(super) fn settle(
    mesh: &mut Mesh,
    legend: &Legend,
    options: &ReadOptions,
) -> (ReadOptions, bool) {
    let own = legend.plot.filter(|plot| {
        options.fit.is_none() && options.pitch.is_none_or(|told| told == plot.pitch)
    });
    // A print, and a model that was written with no plot, have coordinates of their own.
    let is_apart = legend.floor.is_some() || legend.pitch.is_some() && legend.world.size.is_some();
    let of_world = options.plot.filter(|_| !is_apart);
    let own = own.filter(|&own| of_world.is_none_or(|plot| plot == own));
    let Some(plot) = own.or(of_world).or(options.pitch.and_then(Plot::if_uneven)) else {
        return settle_evenly(mesh, legend, options);
    };
    let up = mesh.up.replace(Default::default()).or(options.up).unwrap_or_default();
    mesh.move_corners(&|corner| plot.cells(up.to_z(corner)));
    let mut in_cells = ReadOptions { pitch: None, plot: None, ..options.clone() };
    if own.or(of_world).is_some() {
        (in_cells.fit, in_cells.axes) = (None, Axes::Cad);
    }
    let legend = if own.is_some() {
        Legend { pitch: None, rise: None, ..*legend }
    } else {
        Legend::default()
    };
    settle_evenly(mesh, &legend, &in_cells)
}

/// The same where all axes have one pitch.
fn settle_evenly(mesh: &mut Mesh, legend: &Legend, options: &ReadOptions) -> (ReadOptions, bool) {
    let mut settled = options.clone();
    if let Some(up) = mesh.up {
        mesh.move_corners(&|corner| up.to_z(corner));
        mesh.up = Some(Default::default());
    }
    if let (Some(pitch), Some(rise)) = (legend.pitch, legend.rise) {
        mesh.move_corners(&|[x, y, z]| [x, y, z * (pitch / rise)]);
    }
    let own_pitch = legend.pitch.map(|pitch| [pitch; 3]);
    settled.pitch = options.pitch.or(own_pitch);
    let [pitch, ..] = settled.spacing();
    let [min, max] = mesh.bounds().unwrap_or_default();
    let is_flat = options.world.or(legend.world.size).is_none_or(|size| size.is_flat());
    if mesh.may_be_stack_layer && is_flat && (max[2] == min[2] || legend.rise.is_some()) {
        mesh.move_corners(&|[x, y, z]| [x, y, z - min[2].midpoint(max[2])]);
    }
    let is_as_written = options.fit.is_none() && settled.pitch == own_pitch;
    mesh.floor = legend.floor.filter(|_| is_as_written);
    // A print's base may stick out of its box.
    let is_in_box = options.world.is_none_or(|world| Some(world) == legend.world.size)
        && (lies_in_world(mesh, legend, pitch)
            || legend.floor.is_some() && legend.world.size.is_some());
    let is_in_place = is_as_written && (legend.placement().is_some() || is_in_box);
    if is_in_place {
        settled.world = legend.world.size;
        settled.axes = Axes::Cad;
    }
    (settled, is_in_place)
}
