//! One line that says what a format has no place for, in a comment that other programs skip.

use std::{fmt, str::FromStr};

use crate::life::{Description, Frame, Place, Plot, Size, Universe, parse_place};

pub(super) const MARK: &str = "voxlife-legend ";
const VERSION: u32 = 1;

/// What a file of voxlife's needs to come back as the same world. It displays as, and parses from,
/// a line such as `voxlife-legend 1 size=9x8x7 rule=B3/S23 edges=dead generation=0 pitch=4`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Legend {
    pub world: Description,
    /// The first generation in the file.
    pub generation: Option<u64>,
    /// Where in endless space the file's first cell lies.
    pub origin: Option<Place>,
    pub pitch: Option<f64>,
    /// In place of a pitch, where the axes differ or the cells lie on a plot.
    pub plot: Option<Plot>,
    /// The distance between the layers of a time stack.
    pub rise: Option<f64>,
    /// A print's lowest level of cells. What lies below is its base.
    pub floor: Option<u32>,
}

impl Legend {
    /// All that a world is beside its cells.
    pub fn of(world: &Universe) -> Self {
        Self::of_frame(world, world.frame())
    }

    /// The same for a file whose coordinates count from a frame.
    pub(crate) fn of_frame(world: &Universe, frame: Frame) -> Self {
        Self {
            world: Description { size: Some(frame.size), ..Description::of(world) },
            generation: Some(world.generation()),
            origin: world.is_endless().then_some(frame.origin),
            ..Self::default()
        }
    }

    /// For a format that has all but the place of an endless world's cells.
    pub(super) fn of_place(world: &Universe) -> Self {
        let [origin, _] = world.extent().unwrap_or_default();
        let world = Description { size: Some(world.size()), ..Description::default() };
        Self { world, origin: Some(origin), ..Self::default() }
    }

    /// The box that an endless world's start was placed in, and the origin.
    pub(super) fn placement(&self) -> Option<(Size, Place)> {
        self.world.size.zip(self.origin)
    }
}

/// Whether a comment is meant as a legend, and does not only speak of one.
pub(super) fn is_legend(comment: &str) -> bool {
    let version = comment.strip_prefix(MARK).and_then(|rest| rest.split_whitespace().next());
    version.is_some_and(|version| version.parse::<u32>().is_ok())
}

impl fmt::Display for Legend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let own = [
            self.generation.map(|generation| format!("generation={generation}")),
            self.origin.map(|[x, y, z]| format!("origin={x},{y},{z}")),
            self.pitch.map(|pitch| format!("pitch={pitch}")),
            self.plot.map(|plot| format!("plot={plot}")),
            self.rise.map(|rise| format!("rise={rise}")),
            self.floor.map(|floor| format!("floor={floor}")),
        ];
        write!(f, "{MARK}{VERSION}")?;
        for pair in self.world.pairs().into_iter().chain(own.into_iter().flatten()) {
            write!(f, " {pair}")?;
        }
        Ok(())
    }
}

impl FromStr for Legend {
    type Err = String;

    fn from_str(line: &str) -> Result<Self, String> {
        let mut words = line.strip_prefix(MARK).unwrap_or(line).split_whitespace();
        if words.next().and_then(|version| version.parse().ok()) != Some(VERSION) {
            return Err("its voxlife-legend line is from a newer voxlife, which opens it".into());
        }
        let length = |text: &str| text.parse().ok().filter(|length| (1e-6..=1e7).contains(length));
        let mut legend = Self::default();
        for word in words {
            let mut take = || {
                match word.split_once('=')? {
                    ("generation", value) => legend.generation = Some(value.parse().ok()?),
                    ("origin", value) => legend.origin = Some(parse_place(value)?),
                    ("pitch", value) => legend.pitch = Some(length(value)?),
                    ("plot", value) => legend.plot = Some(value.parse().ok()?),
                    ("rise", value) => legend.rise = Some(length(value)?),
                    ("floor", value) => legend.floor = Some(value.parse().ok()?),
                    (name @ ("size" | "rule" | "edges"), value) => {
                        legend.world.set(name, value).ok()?
                    }
                    _ => return None,
                }
                Some(())
            };
            take().ok_or_else(|| {
                format!("{word:.60} in its voxlife-legend line is not understood")
            })?;
        }
        if legend.placement().is_some_and(|(size, [.., z])| size.is_flat() && z != 0) {
            return Err("the origin in its voxlife-legend line has a z, but its world is 2D".into());
        }
        Ok(legend)
    }
}

#[test]
fn a_setting_that_a_legend_would_not_honour_is_refused() {
    assert!("voxlife-legend 1 size=9 rule=4555 edges=wrap".parse::<Legend>().is_ok());
    for word in ["site=ball", "seed=1"] {
        let error = format!("voxlife-legend 1 size=9 {word}").parse::<Legend>().unwrap_err();
        assert!(error.contains(word), "{error}");
    }
}
