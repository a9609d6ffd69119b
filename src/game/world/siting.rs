//! Sites from files: on which plot each one lies, and how large the world must be.

use std::array;

use anyhow::{Context, Result, bail, ensure};
use voxlife::{
    formats::{Choice, Model, ModelSize, ReadOptions},
    life::{Grid, Part, Place, Plot, Site, Size, Universe, plus},
};

use crate::game::base::Input;

/// What a file may do to the size of the world.
#[derive(Clone, Copy, PartialEq)]
pub enum Sizing {
    Keep,
    Grow,
    Fit,
}

/// Cells that a site's world cannot hold.
#[derive(Debug, thiserror::Error)]
#[error("it does not fit in {size}: it needs {}x{}x{}", .needed[0], .needed[1], .needed[2])]
pub struct TooLarge {
    size: Size,
    needed: Place,
}

/// A site that has taken a file in.
pub struct Grown {
    pub site: Site,
    /// How far the earlier cells have moved.
    pub offset: Place,
    pub notes: Vec<String>,
    pub choices: Vec<Choice>,
}

pub fn check_is_box(world: &Universe) -> Result<()> {
    ensure!(!world.is_endless(), "walls and fixed cells need a box; make it one on the Play tab");
    Ok(())
}

/// The site with a plot for a model, unless it has one, or the file is no model.
///
/// A model that lies in the box keeps its own coordinates. Any other stands on the ground, in the
/// middle.
pub fn with_plot(
    site: &Site,
    model: Option<ModelSize>,
    options: &ReadOptions,
    sizing: Sizing,
) -> Result<Site> {
    let Some(model) = model.filter(|_| site.plot().is_none()) else {
        return Ok(site.clone());
    };
    let [corner, lengths] = model.upright(options.up);
    let mut pitch = options.spacing();
    if let Some(cells) = options.fit {
        let longest = (0..3).map(|axis| lengths[axis] / pitch[axis]).fold(1e-9, f64::max);
        pitch = pitch.map(|side| side * longest / f64::from(cells));
    }
    let needed: [f64; 3] =
        array::from_fn(|axis| (lengths[axis] / pitch[axis] - 1e-6).ceil().max(1.0));
    let site = match (sizing, needed.map(|cells| cells as u64)) {
        (Sizing::Fit, [x, y, z]) => {
            let size = Size::new(if z == 1 { [x, y, 1] } else { [x, z, y.max(2)] });
            Site::open(size?)
        }
        _ => site.clone(),
    };
    let site = site.with_up(model.up_given(options.up)).with_unit(model.unit);
    let sides = site.size().upright_sides().map(f64::from);
    let own = Plot::at_origin(pitch);
    let [first, last] =
        [corner, array::from_fn(|i| corner[i] + lengths[i])].map(|at| own.cells(at));
    let lies_inside = (0..3).all(|axis| first[axis] > -1.0 && last[axis] < sides[axis]);
    if sizing != Sizing::Fit && options.fit.is_none() && lies_inside {
        return Ok(site.on(Some(own)));
    }
    let inset =
        |axis: usize| if axis < 2 { ((sides[axis] - needed[axis]) / 2.0).floor() } else { 0.0 };
    let origin = array::from_fn(|axis| corner[axis] + (0.5 - inset(axis)) * pitch[axis]);
    Ok(site.on(Some(Plot { pitch, origin })))
}

/// The site with a file's cells as its room, or among its walls or its fixed cells.
pub fn with_file(
    site: &Site,
    part: Part,
    input: &Input,
    options: &ReadOptions,
    sizing: Sizing,
) -> Result<Grown> {
    let on_plot = ReadOptions { plot: site.plot(), ..options.clone() };
    let model = input.path().and_then(|path| Model::open(path, &on_plot));
    let read = |options: &ReadOptions| match &model {
        Some(model) => model.pattern(options),
        None => input.read(options),
    };
    let mut site = with_plot(site, model.as_ref().and_then(Model::size), options, sizing)
        .context(input.name())?;
    let mut sizing =
        if sizing == Sizing::Fit && site.plot().is_some() { Sizing::Grow } else { sizing };
    if sizing == Sizing::Fit && input.path().is_some() {
        // A file that holds a whole world gives its size and its plot.
        let alone = read(options)?;
        if let Some(size) = alone.own_size() {
            (site, sizing) = (Site::open(size).on(alone.plot()), Sizing::Grow);
        }
    }
    let pattern =
        read(&ReadOptions { world: Some(site.size()), plot: site.plot(), ..options.clone() })?;
    if pattern.has_cad_axes && site.plot().is_none() && pattern.own_size().is_none() {
        site = site.on(Some(Plot::at_origin(options.spacing())));
    }
    let Some(cells) = pattern.cells().bounds() else {
        bail!(
            "{}: it has no cell inside; a smaller --in-pitch, or --fit, gives it some",
            input.name()
        );
    };
    let size = site.size();
    let at = pattern.place_in(size, None);
    let [low, high] = cells.places().map(|end| plus(at, end));
    let sides = size.sides().map(i128::from);
    // A table of cell indices keeps them, so that other tables line up with it.
    let keeps_corner = sizing != Sizing::Fit || pattern.has_coordinates() && !pattern.has_cad_axes;
    let offset = low.map(|low| if keeps_corner { (-low).max(0) } else { -low });
    let least = if sizing == Sizing::Fit { [1; 3] } else { sides };
    let needed: Place = array::from_fn(|axis| {
        if keeps_corner {
            least[axis].max(high[axis] + 1) + offset[axis]
        } else {
            high[axis] + 1 + offset[axis]
        }
    });
    let is_too_deep = sizing != Sizing::Fit && size.is_flat() && needed[2] > 1;
    if needed != sides && sizing == Sizing::Keep || is_too_deep {
        return Err(TooLarge { size, needed }).context(input.name());
    }
    let size =
        Size::new(needed.map(|side| side.try_into().unwrap_or(u64::MAX))).context(input.name())?;
    let site = site.moved(size, offset).context("the site's other parts do not fit")?;
    let earlier = site.part(part).filter(|_| part != Part::Room);
    let mut all = earlier.cloned().unwrap_or_else(|| Grid::new(size));
    all.paste(pattern.cells(), plus(at, offset));
    let site = site.with(part, &all);
    ensure!(
        site.open_cells().is_none_or(|open| !open.is_empty()),
        "{}: it leaves the site with no cell inside; check --site and --wall",
        input.name()
    );
    Ok(Grown { site, offset, notes: pattern.notes, choices: pattern.choices })
}
