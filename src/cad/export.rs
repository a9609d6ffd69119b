//! What an export asks for.

use std::{
    path::PathBuf,
    sync::{Arc, atomic::AtomicBool},
};

use super::Component;
use crate::{
    formats::{Axes, Format, Guard, Layout, Legend, Numbering, Targets, padded},
    life::{Plot, Soup, Universe},
};

/// Two widths of the usual nozzle, in millimetres.
pub(super) const SOUND_NECK: f64 = 0.8;
/// The least pitch at which cubes with such necks still look like cubes.
pub(super) const PITCH_FOR_NECKS: f64 = 2.5;

/// In millimetres.
pub(super) const USUAL_BASE: f64 = 2.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    #[default]
    Cubes,
    /// A rounded skin.
    Smooth,
    /// A time stack of round struts, which needs no support.
    Struts,
}

/// A job that writes generations to files. The extension of the path picks the format.
///
/// Nothing appears under its real name until all of it is written.
#[derive(Clone, Debug)]
pub struct Export {
    /// The file. A `{}` stands for the generation, and gives one file each, unless it is in the
    /// name of a folder that exists.
    pub path: PathBuf,
    /// Takes the path as it is, even if it has a `{}`.
    pub literal: bool,
    /// The generations to write after the first.
    pub steps: u64,
    /// Writes only each this-many-th generation.
    pub every: u64,
    /// Piles the generations of a 2D run into one solid.
    pub stack: bool,
    pub layout: Layout,
    pub axes: Axes,
    /// The distance between cells, in the file's units.
    pub pitch: f64,
    /// In place of `pitch`: one for each axis, and an origin.
    pub plot: Option<Plot>,
    /// Whether a world that stands on a plot goes back there. A print takes only its proportions.
    pub follows_world: bool,
    /// The distance between a stack's layers, if it is not the pitch, or for struts twice that.
    pub layer_height: Option<f64>,
    /// The thickness of a plate under a print, or 0 for none. By default, one that tips gets one.
    pub base: Option<f64>,
    pub style: Style,
    /// The least width of a print's joints. By default 0.8, where the pitch allows.
    pub neck: Option<f64>,
    /// Drops a print's loose parts, and fills its closed cavities.
    pub one_piece: bool,
    /// Divides a 3MF print by height into this many bodies. By default a stack has four, and any
    /// other print has one for each health.
    pub bands: Option<u32>,
    /// What stands for a cell in DXF and glTF.
    pub component: Component,
    /// Comments, for the formats that keep them.
    pub comments: Vec<String>,
    /// The random start that the run grew from, which a save file keeps.
    pub soup: Option<Soup>,
    pub guard: Guard,
    /// Set this from any thread to stop the job.
    pub cancel: Arc<AtomicBool>,
}

impl Export {
    /// The pitch that a format has by default: 1, but for prints one that gives sound joints.
    pub fn usual_pitch(format: Option<Format>) -> f64 {
        if format.is_some_and(Format::is_print) { PITCH_FOR_NECKS } else { 1.0 }
    }

    /// An export of one generation, as points at the usual pitch, that overwrites nothing.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self {
            pitch: Self::usual_pitch(Format::of(&path)),
            path,
            literal: false,
            steps: 0,
            every: 1,
            stack: false,
            layout: Layout::Points,
            axes: Axes::Grid,

            plot: None,
            follows_world: true,
            layer_height: None,
            base: None,
            style: Style::Cubes,
            neck: None,
            one_piece: false,
            bands: None,
            component: Component::cube(),
            comments: Vec::new(),
            soup: None,
            guard: Guard::default(),
            cancel: Arc::default(),
        }
    }

    /// Sets the pitch. Cells that have a pitch for each axis keep their proportions.
    pub fn set_pitch(&mut self, pitch: f64) {
        let scale = pitch / self.pitch;
        self.plot =
            self.plot.map(|plot| Plot { pitch: plot.pitch.map(|side| side * scale), ..plot });
        self.pitch = pitch;
    }

    /// The distance between cells along Z.
    pub fn rise(&self) -> f64 {
        let is_struts =
            self.style == Style::Struts && Format::of(&self.path).is_some_and(Format::is_print);
        let usual = self.pitch * if is_struts { STRUT_LAYER_HEIGHT } else { 1.0 };
        match self.plot {
            Some(plot) if !self.stack || self.layer_height.is_none() => plot.pitch[2],
            _ if self.stack => self.layer_height.unwrap_or(usual),
            _ => self.pitch,
        }
    }

    /// Where its cells go.
    pub(super) fn placing(&self) -> Plot {
        let Plot { pitch: [x, y, _], origin } =
            self.plot.unwrap_or(Plot::at_origin([self.pitch; 3]));
        Plot { pitch: [x, y, self.rise()], origin }
    }

    /// The same export, with the plot that it has for this world.
    pub fn for_world(&self, world: &Universe) -> Self {
        let format = Format::of(&self.path);
        let is_print = format.is_some_and(Format::is_print);
        let has_cad_axes = match format {
            Some(Format::Pattern(_)) => false,
            Some(Format::Table(_) | Format::Workbook) => self.axes == Axes::Cad,
            _ => true,
        };
        let in_print = |Plot { pitch, .. }: Plot| {
            let least = pitch.into_iter().fold(f64::MAX, f64::min);
            Plot::at_origin(pitch.map(|side| (side / least * self.pitch * 1e3).round() / 1e3))
        };
        let asked = self.plot.map_or([self.pitch; 3], |plot| plot.pitch);
        let follows = |own: &Plot| {
            is_print || self.follows_world && self.plot.is_none() || own.pitch == asked
        };
        let own = world.plot().filter(|own| has_cad_axes && follows(own));
        let plot = if is_print { self.plot.or(own.map(in_print)) } else { own.or(self.plot) };
        let pitch = plot.map_or(self.pitch, |Plot { pitch: [x, y, _], .. }| x.min(y));
        Self {
            plot: plot.filter(|&plot| plot != Plot::at_origin([pitch; 3])),
            pitch,
            ..self.clone()
        }
    }

    /// The least distance between two cells.
    pub(super) fn step(&self) -> f64 {
        self.pitch.min(self.rise())
    }

    /// The neck that is asked for, or else the one that the pitch allows.
    pub(super) fn least_joint(&self) -> f64 {
        let step = self.step();
        self.neck.unwrap_or(match self.style {
            Style::Cubes if step < PITCH_FOR_NECKS - 1e-9 => step / 5.0,
            Style::Cubes => SOUND_NECK.max(step / 10.0),
            _ => SOUND_NECK.min(step * 0.6),
        })
    }

    pub(super) fn count(&self) -> u64 {
        (self.steps / self.every).saturating_add(1)
    }

    fn generation(&self, first: u64, index: u64) -> u64 {
        first.saturating_add(index.saturating_mul(self.every))
    }

    /// A generation's number, padded alike for the whole job that starts at `first`.
    pub(super) fn padded(&self, first: u64, index: u64) -> String {
        padded(self.generation(first, index), self.generation(first, self.count() - 1))
    }

    pub(super) fn numbering(&self) -> Option<Numbering> {
        Numbering::of(&self.path).filter(|_| !self.literal)
    }

    pub(super) fn targets(&self, first: u64) -> Targets {
        match self.numbering() {
            Some(numbering) => {
                Targets::Series { numbering, first, every: self.every, count: self.count() }
            }
            None => Targets::One(self.path.clone()),
        }
    }

    /// The part of a legend that says how far apart cells are.
    pub(super) fn spacing(&self) -> Legend {
        if self.plot.is_some() {
            return Legend { plot: Some(self.placing()), ..Legend::default() };
        }
        Legend {
            pitch: Some(self.pitch),
            rise: self.stack.then(|| self.rise()),
            ..Legend::default()
        }
    }
}

/// In pitches. A diagonal strut then leans by 35°, which slicers print with no support.
const STRUT_LAYER_HEIGHT: f64 = 2.0;
