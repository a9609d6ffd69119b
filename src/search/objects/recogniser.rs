//! What a cluster is. The same few shapes come up again and again, so answers are remembered.

use std::{collections::HashMap, sync::Arc};

use super::{Object, cycle::Phases, flotilla, pieces::independent_parts};
use crate::{
    formats::code,
    life::{Cell, Neighbourhood, Offset, Rule, Space, Symmetry, corners, moved, normalised},
};

pub(in crate::search) const LONGEST_PERIOD: u64 = 4096;

/// All is forgotten once the remembered shapes have this many cells.
const MOST_REMEMBERED: usize = 1 << 19;

/// A cluster that comes back when it runs alone. Places count from its corner.
pub(in crate::search) struct Periodic {
    pub period: u64,
    pub velocity: [f64; 3],
    pub envelope: [[f64; 3]; 2],
    pub parts: Vec<Part>,
}

pub(in crate::search) struct Part {
    pub object: Arc<Object>,
    pub cells: Vec<Cell>,
    /// Its move in one of its own periods.
    pub shift: Offset,
}

pub(in crate::search) struct Recogniser {
    pub rule: Rule,
    pub is_flat: bool,
    symmetries: Vec<Symmetry>,
    space: Space,
    known: HashMap<Vec<Cell>, Arc<Periodic>>,
    remembered: usize,
}

impl Recogniser {
    pub fn new(rule: Rule, is_flat: bool) -> Self {
        let symmetries = Symmetry::all_keeping(rule, is_flat);
        let space = Space::new(rule, is_flat);
        Self { rule, is_flat, symmetries, space, known: HashMap::new(), remembered: 0 }
    }

    fn parts(&mut self, cycle: &Phases, stop: &dyn Fn() -> bool) -> Option<Vec<Vec<Cell>>> {
        match self.rule.neighbourhood() {
            Neighbourhood::Wide(_, range) => {
                flotilla::loose_clumps(cycle, range, self.is_flat, &mut self.space, stop)
            }
            _ => independent_parts(cycle, self.rule, self.is_flat, stop),
        }
    }

    /// The object with exactly this code.
    pub fn of_code(&mut self, code: &str) -> Option<Arc<Object>> {
        let (cells, own_rule) = code::cells(code, Some(self.rule.states()))?;
        let is_meant = own_rule == (!self.is_flat).then_some(self.rule);
        let go_on = &|| false;
        let cycle = is_meant
            .then(|| Phases::of(&normalised(&cells), LONGEST_PERIOD, &mut self.space, go_on))??;
        // Parts that touch count as one here, since earlier releases gave codes to such flotillas.
        let is_one = self.parts(&cycle, go_on)?.len() == 1;
        let object =
            is_one.then(|| Object::new(&cycle, self.rule, self.is_flat, &self.symmetries))?;
        (object.code() == code).then(|| object.into())
    }

    /// What sorted cells are, if they come back within `longest` generations. The answer never
    /// depends on what was asked before.
    pub fn recognise(
        &mut self,
        cells: &[Cell],
        longest: u64,
        stop: &dyn Fn() -> bool,
    ) -> Option<Arc<Periodic>> {
        let shape = normalised(cells);
        if let Some(known) = self.known.get(&shape) {
            return (known.period <= longest).then(|| known.clone());
        }
        let cycle = Phases::of(&shape, longest, &mut self.space, stop)?;
        let period = cycle.phases.len() as u64;
        let mut pieces = self.parts(&cycle, stop)?;
        if pieces.len() == 1 {
            pieces = flotilla::halves(&cycle, self.is_flat, &mut self.space).unwrap_or(pieces);
        }
        let mut parts = Vec::new();
        if pieces.len() == 1 {
            let object = Object::new(&cycle, self.rule, self.is_flat, &self.symmetries).into();
            parts.push(Part { object, cells: shape.clone(), shift: cycle.shift });
        } else {
            for piece in pieces {
                let corner = corners(&piece)[0];
                parts.extend(self.recognise(&piece, period, stop)?.parts.iter().map(|part| Part {
                    object: part.object.clone(),
                    cells: moved(&part.cells, corner).collect(),
                    shift: part.shift,
                }));
            }
        }
        self.remembered += shape.len();
        if self.remembered > MOST_REMEMBERED {
            self.known.clear();
            self.remembered = 0;
        }
        let (velocity, envelope) = (cycle.velocity(), cycle.envelope());
        let found = Arc::new(Periodic { period, velocity, envelope, parts });
        self.known.insert(shape, found.clone());
        Some(found)
    }
}

impl Object {
    /// The object that a code names, once it has been seen to run under a rule.
    pub fn of_code(code: &str, rule: Rule) -> Option<Arc<Self>> {
        if rule.birth().contains(0) {
            return None;
        }
        Recogniser::new(rule, code.starts_with('x')).of_code(code)
    }
}
