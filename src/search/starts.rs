//! Starts to try in place of one that may not live: other seeds, finer clumps, and presets.

use super::{fate::Fate, living::first_start, standing::standing_start};
use crate::life::{Preset, Setup, Site, Soup, Symmetries};

const MOST_SEEDS: u64 = 50;
/// The launch is looked at in these generations.
const LOOKS: [u64; 4] = [200, 600, 1200, 3000];

fn suits_the_launch(start: &Setup) -> bool {
    let (is_open, is_colourful) = rayon::join(
        || start.stays_open() && start.takes_any_spawn(),
        || start.keeps_three_colours(&LOOKS),
    );
    is_open && is_colourful
}

impl Setup {
    /// The preset that this is, if that lives on from most seeds.
    fn living_preset(&self) -> Option<&'static Preset> {
        let is_same =
            |preset: &&Preset| preset.rule() == self.rule && preset.setup(self.soup.seed) == *self;
        Preset::all().iter().filter(|preset| preset.lives_on()).find(is_same)
    }

    /// The same from this seed. A preset that does not live from it takes the next that it does.
    pub fn with_lucky_seed(&self, seed: u64) -> Self {
        let setup = self.with_seed(seed);
        let suits: fn(&Self) -> bool = match self.living_preset() {
            None => return setup,
            Some(preset) if preset == Preset::launch() => suits_the_launch,
            Some(preset) if preset == Preset::classic(Preset::launch().size()) => {
                |start| start.thrives() && start.keeps_three_colours(&LOOKS[1..3])
            }
            Some(_) => Self::thrives,
        };
        first_start(setup.next_seeds(MOST_SEEDS), suits).unwrap_or(setup)
    }

    /// Words for a seed from which a preset that usually lives on does not.
    pub fn doubt_about_seed(&self) -> Option<String> {
        let (name, seed) = (self.living_preset()?.name(), self.soup.seed);
        let fate = Fate::of(self.universe().ok()?);
        (fate != Fate::Living).then(|| {
            format!(
                "from seed {seed}, {name} {}; it lives on from most other seeds",
                fate.in_words()
            )
        })
    }

    /// A start that stands on its plot, or the nearest that lives on in its site, or else the same.
    pub fn suited_to_site(self) -> Self {
        if self.site.as_ref().is_some_and(Site::is_building_plot)
            && let Some(standing) = standing_start(&self)
        {
            return standing;
        }
        // Large or symmetric clumps often miss a narrow site.
        let clumping = self.soup.clumping.map(|width| (width / 2.0).round());
        let finer = Self {
            soup: Soup { clumping, symmetry: Symmetries::None, ..self.soup },
            ..self.clone()
        };
        first_start(self.next_seeds(4).chain(finer.next_seeds(4)), Self::thrives).unwrap_or(self)
    }

    /// The start most like this one that thrives in its world and at its range, and that `is_wanted`.
    pub fn stand_in(&self, is_wanted: impl Fn(&Self) -> bool) -> Option<Self> {
        let range = self.rule.range();
        // A form with less symmetry seldom dies all at once.
        let turned =
            Self { soup: Soup { symmetry: Symmetries::Turn, ..self.soup }, ..self.clone() };
        let mut starts: Vec<Self> = self.next_seeds(2).chain(turned.next_seeds(2)).collect();
        if range == 1 {
            starts.extend(self.starts_of(Preset::classic(self.size), range, 8));
        } else {
            for preset in
                Preset::in_menu_order().filter(|preset| preset.lives_on() && self.is_like(preset))
            {
                starts.extend(self.starts_of(preset, range, 2));
            }
        }
        first_start(starts.into_iter().filter(is_wanted), Self::thrives)
    }

    /// Whether a preset has as many axes, and like this one has a range or has none.
    pub(super) fn is_like(&self, preset: &Preset) -> bool {
        preset.size().is_flat() == self.size.is_flat()
            && preset.rule().is_wide() == self.rule.is_wide()
    }

    /// A preset in this one's world and at this range, from some seeds.
    pub(super) fn starts_of(&self, preset: &Preset, range: u32, seeds: u64) -> Vec<Self> {
        let fitted = preset.setup(self.soup.seed).within(self).at_range(range);
        fitted.map_or(Vec::new(), |fitted| fitted.next_seeds(seeds).collect())
    }
}
