//! How the scene looks, as plain data. The flags, the panel and the store all follow from it.

mod background;
mod colouring;
mod rgb;

use serde::{Deserialize, Serialize};
use voxlife::life::{Palette, Rule};

pub use background::Background;
pub use colouring::{ColourMap, Colouring};

/// Each lasts from one launch to the next, unless it is skipped.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Look {
    pub hud: bool,
    #[serde(skip)]
    pub key_list: bool,
    pub terrain: bool,
    pub outline: bool,
    pub growth: bool,
    pub follow: bool,
    #[serde(skip)]
    pub turntable: bool,
    pub colour_blind: bool,
    pub colouring: Colouring,
    /// Without one, dying cells are pink under health colours.
    pub colour_map: Option<ColourMap>,
    pub background: Background,
    /// Azimuth and elevation, in degrees. Without them, the sun follows the camera.
    pub sun: Option<[f32; 2]>,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            hud: true,
            key_list: false,
            terrain: true,
            outline: true,
            growth: true,
            follow: false,
            turntable: false,
            colour_blind: false,
            colouring: Colouring::Health,
            colour_map: None,
            background: Background::Night,
            sun: None,
        }
    }
}

pub struct Switch {
    pub of: fn(&mut Look) -> &mut bool,
    /// The Look tab's row, the checkbox's label, and its hint.
    pub checkbox: Option<[&'static str; 3]>,
    /// The flag that turns it from its default, and that flag's help.
    pub flag: Option<[&'static str; 2]>,
}

#[rustfmt::skip]
pub static SWITCHES: [Switch; 8] = [
    Switch { of: |look| &mut look.hud, checkbox: Some(["Show", "HUD", "X"]),
        flag: Some(["no-hud", "Hides the HUD"]) },
    Switch { of: |look| &mut look.key_list, checkbox: Some(["Show", "Keys", "H"]), flag: None },
    Switch { of: |look| &mut look.terrain, checkbox: Some(["Show", "Terrain", "The pyramid"]),
        flag: Some(["no-terrain", "Hides the terrain"]) },
    Switch { of: |look| &mut look.outline, checkbox: Some(["Show", "Box", "The grid's edges"]),
        flag: Some(["no-box", "Hides the box around the grid"]) },
    Switch { of: |look| &mut look.growth,
        checkbox: Some(["Motion", "Grow", "Cubes grow in and shrink away, where a generation lasts several frames"]),
        flag: Some(["no-growth", "Shows each generation at once, with no cubes growing in and shrinking away"]) },
    Switch { of: |look| &mut look.follow, checkbox: Some(["Motion", "Follow", "Keeps the live cells framed"]),
        flag: Some(["follow", "Keeps the live cells framed as they grow"]) },
    Switch { of: |look| &mut look.turntable,
        checkbox: Some(["Motion", "Turntable", "Circles the grid slowly"]), flag: None },
    Switch { of: |look| &mut look.colour_blind, checkbox: None,
        flag: Some(["colour-blind", "Uses the colour-blind palette: blue, white and orange"]) },
];

/// What the command line says of the look.
#[derive(Clone, Default)]
pub struct LookFlags {
    pub switches: Vec<&'static Switch>,
    pub colouring: Option<Colouring>,
    pub background: Option<Background>,
    pub sun: Option<[f32; 2]>,
    pub colour_map: Option<ColourMap>,
}

impl Look {
    pub fn palette(&self) -> Palette {
        if self.colour_blind { Palette::ColourBlind } else { Palette::Classic }
    }

    pub fn map(&self) -> &ColourMap {
        self.colour_map.as_ref().unwrap_or(&ColourMap::Sunset)
    }

    /// A dying cell cools down the colour map, if there is one.
    pub fn of_dying(&self, rule: Rule, state: u8) -> [u8; 3] {
        if self.colouring == Colouring::Health && self.colour_map.is_none() {
            return self.palette().of_dying(rule, state);
        }
        self.map().at(1.0 - (f32::from(state) - 1.5) / f32::from(rule.states().max(3) - 2))
    }

    pub fn with(mut self, flags: &LookFlags) -> Self {
        for Switch { of, .. } in &flags.switches {
            *of(&mut self) = !*of(&mut Self::default());
        }
        self.colouring = flags.colouring.unwrap_or(self.colouring);
        self.colour_map = flags.colour_map.clone().or(self.colour_map);
        self.background = flags.background.unwrap_or(self.background);
        self.sun = flags.sun.or(self.sun);
        self
    }

    /// The flags that give this look.
    pub fn flags(mut self) -> Vec<String> {
        let is_coloured = self.colouring != Colouring::Health || self.colour_map.is_some();
        let choices = [
            is_coloured.then(|| format!("--colour {}", Colouring::ALL[self.colouring as usize].1)),
            self.colour_map.as_ref().map(|map| format!("--colour-map \"{map}\"")),
            (self.background != Background::Night)
                .then(|| format!("--background \"{}\"", self.background)),
            self.sun.map(|[azimuth, elevation]| format!("--sun {azimuth},{elevation}")),
        ];
        let turned =
            SWITCHES.iter().filter(|it| (it.of)(&mut self) != (it.of)(&mut Self::default()));
        choices
            .into_iter()
            .flatten()
            .chain(turned.filter_map(|it| Some(format!("--{}", it.flag?[0]))))
            .collect()
    }
}
