//! Watertight solids for 3D printers: a skin round the cells, in one of three styles.

mod cubes;
mod gauge;
mod layer;
mod marching;
mod model;
mod parts;
mod sampled;
mod smooth;
pub(super) mod struts;

use std::{ops::Range, sync::atomic::Ordering};

use super::{
    Export, Solid, Style, export::USUAL_BASE, generations::Generations, report::SOUND_TILT,
};
use crate::{formats::WriteError, life::Health};
use gauge::Gauge;
use layer::{PrintLayer, extent};
use model::PrintModel;
use parts::{Contact, Parts};
use sampled::{Field, Sampled, SliceDraft};
use smooth::Smooth;
use struts::Struts;

pub(super) use model::{MOST_TRIANGLES, too_many_triangles};

/// Counter-clockwise from outside.
pub(super) type Triangle = [[f32; 3]; 3];
pub(super) type Emit<'a> = dyn FnMut(Triangle) -> Result<(), WriteError> + 'a;

pub(super) const HEALTHS: [Health; 3] = [Health::Lonely, Health::Surviving, Health::Crowded];

/// Outward, and twice the area long.
pub(super) fn normal(triangle: Triangle) -> [f64; 3] {
    let [u, v] = [1, 2].map(|to| {
        [0, 1, 2].map(|axis| f64::from(triangle[to][axis]) - f64::from(triangle[0][axis]))
    });
    [0, 1, 2].map(|i| u[(i + 1) % 3] * v[(i + 2) % 3] - u[(i + 2) % 3] * v[(i + 1) % 3])
}

/// A share of a print that has a closed skin of its own.
#[derive(Clone)]
pub(super) enum PrintBody {
    Whole,
    Plate,
    Health(Health),
    /// Some of the model's layers.
    Band(Range<usize>),
}

pub(super) struct Print<'a> {
    export: &'a Export,
    model: &'a PrintModel,
    /// In any style but cubes.
    sampled: Option<Sampled<'a>>,
    thinnest_joint: Option<f64>,
}

/// What a print is made for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum PrintUse {
    OneBody,
    /// A 3MF, whose triangles are limited.
    Bodies {
        by_health: bool,
    },
}

/// Reads the run, and hands its print to `work`. With no word on a base, one that tips gets one.
pub(super) fn with<T>(
    run: &mut Generations,
    purpose: PrintUse,
    work: impl FnOnce(&Print) -> Result<T, WriteError>,
) -> Result<T, WriteError> {
    let asked = run.export;
    let bare = PrintModel::of(run, purpose)?;
    let with_base =
        |thickness: f64| Export { base: Some(thickness).filter(|&mm| mm > 0.0), ..asked.clone() };
    let export = with_base(asked.base.unwrap_or(0.0));
    let model = bare.clone().finished(&export)?;
    let print = Print::new(&export, &model)?;
    if purpose != PrintUse::OneBody {
        print.check_triangles()?;
    }
    if asked.base.is_some() || print.gauge(&mut |_| Ok(()))?.tipping_angle() >= SOUND_TILT {
        return work(&print);
    }
    let export = with_base(USUAL_BASE);
    work(&Print::new(&export, &bare.finished(&export)?)?)
}

impl<'a> Print<'a> {
    fn new(export: &'a Export, model: &'a PrintModel) -> Result<Self, WriteError> {
        let steps = [export.pitch, export.rise()];
        let neck = export.least_joint();
        let finest = match export.style {
            Style::Cubes => neck.min(export.step() - neck) / 2.0,
            _ => Sampled::check(model).map(|_| export.step() * sampled::LID / 4.0)?,
        };
        let across = extent(&model.layers).map(|cells| f64::from(cells.end) * export.pitch);
        let height = (model.first_level + model.layers.len()) as f64 * export.rise();
        if across[0].max(across[1]).max(height) / finest.min(export.base.unwrap_or(finest))
            > f64::from(1 << 22)
        {
            return WriteError::refuse(
                "the solid is too large beside its smallest step for 32-bit numbers",
            );
        }
        let (thinnest_joint, field): (_, Box<dyn Field>) = match export.style {
            Style::Cubes => return Ok(Self { export, model, sampled: None, thinnest_joint: None }),
            Style::Smooth => {
                let smooth = Smooth::new(&model.layers, export.step(), neck);
                (smooth.thinnest, Box::new(smooth))
            }
            Style::Struts => {
                let struts = Struts::new(&model.layers, steps, neck);
                (struts.thinnest, Box::new(struts))
            }
        };
        let sampled = Sampled::new(field, model, steps, export.one_piece, || proceed(export))?;
        Ok(Self { export, model, sampled: Some(sampled), thinnest_joint: Some(thinnest_joint) })
    }

    /// The model's layers in at most this many bands, each with the world's levels that it holds.
    pub fn bands(&self, count: usize) -> impl Iterator<Item = (PrintBody, Range<usize>)> {
        let PrintModel { layers, first_level, .. } = self.model;
        let bands = (0..count)
            .map(move |band| band * layers.len() / count..(band + 1) * layers.len() / count);
        bands.filter(|band| !band.is_empty()).map(move |band| {
            (PrintBody::Band(band.clone()), first_level + band.start..first_level + band.end)
        })
    }

    pub fn skin(&self, body: &PrintBody, emit: &mut Emit) -> Result<(), WriteError> {
        // The skin is built at the shorter of the two level pitches, so a joint can only widen.
        let [wide, deep, _] =
            self.export.placing().pitch.map(|side| (side / self.export.pitch) as f32);
        let emit = &mut |triangle: Triangle| {
            proceed(self.export)
                .and_then(|()| emit(triangle.map(|[x, y, z]| [x * wide, y * deep, z])))
        };
        let base = self.export.base.filter(|_| matches!(body, PrintBody::Whole | PrintBody::Plate));
        let levels = match body {
            PrintBody::Plate => 0..0,
            PrintBody::Band(levels) => levels.clone(),
            _ => 0..self.model.layers.len(),
        };
        match (&self.sampled, body) {
            (None, PrintBody::Health(health)) => {
                self.cubes(None, &self.model.of_health(*health), 0, emit)
            }
            (None, _) => self.cubes(base, &self.model.layers[levels.clone()], levels.start, emit),
            (Some(sampled), PrintBody::Health(health)) => {
                let healths = HEALTHS.map(|health| self.model.of_health(health));
                let trim = |slice, sheet: &mut SliceDraft| {
                    keep_nearest(&healths, *health as usize, slice, sheet)
                };
                sampled.skin(None, sampled.slices_of(levels), trim, emit)
            }
            (Some(sampled), PrintBody::Plate) => {
                let floor = sampled.slices_of(levels).start;
                sampled.skin(base, floor..floor, |_, _| (), emit)
            }
            (Some(sampled), _) => sampled.skin(base, sampled.slices_of(levels), |_, _| (), emit),
        }
    }

    fn cubes(
        &self,
        base: Option<f64>,
        layers: &[PrintLayer],
        first: usize,
        emit: &mut Emit,
    ) -> Result<(), WriteError> {
        let neck = self.export.least_joint();
        let floor = |level: usize| {
            ((self.model.first_level + first + level) as f64 - 0.5) * self.export.rise()
        };
        // The plate grows as cubes do, so it starts that much thinner.
        let rectangle = self.model.plate.as_ref().map(PrintLayer::rectangle);
        let plate = rectangle.zip(base.map(|thickness| floor(0) - thickness + neck));
        let pile = plate.into_iter().chain(layers.iter().cloned().zip((0..).map(floor)));
        cubes::skin(pile, floor(layers.len()), self.export.pitch, neck / 2.0, emit)
    }

    /// The level of the lowest cells.
    pub fn floor(&self) -> u32 {
        self.model.first_level as u32
    }

    /// Counting is many times quicker than writing.
    fn check_triangles(&self) -> Result<(), WriteError> {
        let mut count = 0;
        self.skin(&PrintBody::Whole, &mut |_| {
            count += 1;
            if count > MOST_TRIANGLES { too_many_triangles() } else { Ok(()) }
        })
    }

    fn gauge(&self, emit: &mut Emit) -> Result<Gauge, WriteError> {
        let mut gauge = Gauge::new(self.export.step() * sampled::LID);
        self.skin(&PrintBody::Whole, &mut |triangle| {
            gauge.add(triangle);
            emit(triangle)
        })?;
        Ok(gauge)
    }

    /// Emits the whole skin, and measures it on the way.
    pub fn measure(&self, emit: &mut Emit) -> Result<Solid, WriteError> {
        let gauge = self.gauge(emit)?;
        let cubes: Vec<PrintLayer>;
        let (pile, contact) = match &self.sampled {
            Some(sampled) => (&sampled.pile, Contact::Edge),
            None => {
                let plate = self.model.plate.iter().map(PrintLayer::rectangle);
                cubes = plate.chain(self.model.layers.iter().cloned()).collect();
                (&cubes, Contact::Corner)
            }
        };
        let pieces = Parts::of(pile, contact).count();
        let of_cubes = || {
            let hangs_on_faces = Parts::of(pile, Contact::Face).count() == pieces;
            self.export.least_joint() + if hangs_on_faces { self.export.step() } else { 0.0 }
        };
        Ok(Solid {
            size: gauge.size(),
            base: self.export.base.unwrap_or(0.0),
            pieces,
            cavities: Parts::of(&parts::cavities(pile), Contact::Face).count(),
            thinnest_joint: self.thinnest_joint.unwrap_or_else(of_cubes),
            tipping_angle: gauge.tipping_angle(),
            overhang: gauge.overhang(),
        })
    }
}

fn proceed(export: &Export) -> Result<(), WriteError> {
    if export.cancel.load(Ordering::Relaxed) { Err(WriteError::Cancelled) } else { Ok(()) }
}

/// Cuts a smooth slice back to where one kind of cell outweighs the others, and a little further.
fn keep_nearest(kinds: &[Vec<PrintLayer>; 3], kind: usize, slice: i32, sheet: &mut SliceDraft) {
    let weights = kinds.each_ref().map(|layers| {
        let mut weights = sheet.blank(0.0);
        smooth::blur(layers, slice, &mut weights);
        weights.values
    });
    for (index, value) in sheet.values.iter_mut().enumerate() {
        let others = weights[(kind + 1) % 3][index].max(weights[(kind + 2) % 3][index]);
        *value =
            value.min(1.2 * weights[kind][index] - others + if others > 0.0 { 0.0 } else { 1.0 });
    }
}
