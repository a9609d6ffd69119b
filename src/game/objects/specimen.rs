//! Objects with their pictures, for lists, and as worlds of their own.

use std::{array, sync::Arc};

use anyhow::Result;
use voxlife::{
    formats::{At, ReadOptions},
    life::{Edges, Grid, Palette, Size, Universe},
    search::{Object, Sighting},
};

use crate::{
    game::{
        base::Input,
        world::{Source, Start, state::Loaded},
    },
    thumbnail::Thumbnail,
};

#[derive(Clone)]
pub struct Specimen {
    pub object: Arc<Object>,
    pub count: u64,
    pub picture: Arc<Vec<Thumbnail>>,
    /// The code of a soup that makes it.
    pub soup: Option<String>,
    /// Where some of them lie in the world.
    pub sightings: Vec<Sighting>,
}

impl Specimen {
    /// The picture is taken from an earlier list, if the object is in it.
    pub fn new(
        object: &Arc<Object>,
        count: u64,
        palette: Palette,
        earlier: &[Self],
    ) -> Result<Self> {
        let picture = match earlier.iter().find(|other| other.object == *object) {
            Some(same) => same.picture.clone(),
            None => Arc::new(vec![picture(object, palette)?]),
        };
        Ok(Self { object: object.clone(), count, picture, soup: None, sightings: Vec::new() })
    }
}

fn picture(object: &Object, palette: Palette) -> Result<Thumbnail> {
    let cells = object.grid()?;
    let sides = cells.size().sides();
    let longest = sides.into_iter().fold(3, u32::max);
    let (frame, scale) = if object.is_flat() {
        ([longest + 4, longest + 4, 1], 70 / (longest + 4))
    } else {
        (sides.map(|side| side.max(longest - 1).max(3)), 30 / longest)
    };
    let empty = Grid::new(Size::new(frame.map(u64::from))?);
    let mut world = Universe::new(empty, object.rule(), Edges::Dead)?;
    world.paste(&cells, array::from_fn(|i| ((frame[i] - sides[i]) / 2).into()));
    Ok(Thumbnail::of(&world, palette, scale.max(1)).halved())
}

/// Its name, or else a few words for it.
pub fn title_of(object: &Object) -> String {
    let kind = || match (object.speed(), object.period()) {
        (Some(speed), _) => format!("{speed} ship"),
        (None, 1) => format!("{}-cell still life", object.population()),
        (None, period) => format!("period {period} oscillator"),
    };
    object.name().map_or_else(kind, String::from)
}

/// The object alone, or the soup with this code, which makes it.
pub fn start_of(object: &Object, soup: Option<&str>) -> Result<Start> {
    let (name, universe) = match soup {
        None => (title_of(object), object.alone()?),
        Some(code) => {
            let size = Size::new(if object.is_flat() { [1024, 1024, 1] } else { [64; 3] })?;
            let mut pattern = Input::Code(code.into()).read(&ReadOptions::default())?;
            let soup = pattern.universe(Some(size), Some(At::Centre), |_| object.rule())?;
            (format!("the soup of a {}", title_of(object)), soup)
        }
    };
    let corner = universe.grid().extent().map_or([0; 3], |cells| cells.places()[0]);
    let comments = vec![object.to_string(), object.shared_code()];
    let loaded = Loaded { name, path: None, comments, start: universe.clone(), corner, soup: None };
    Ok(Start::new(universe, Source::Loaded(Arc::new(loaded))))
}
