//! Deciding that cells are nothing but separate objects, for ever.
//!
//! Each group of cells comes back when it runs alone, and stays in a box that moves with it. If no
//! two boxes will ever touch, the groups together do just what each does alone.

use std::{array, sync::Arc};

use super::{
    Object,
    clusters::{clusters, touching},
    recogniser::{Periodic, Recogniser},
};
use crate::{
    life::{Cell, Offset, corners},
    sets::Sets,
};

/// How hard to look.
#[derive(Clone, Copy)]
pub(in crate::search) struct Effort<'a> {
    pub stop: &'a dyn Fn() -> bool,
    pub longest_period: u64,
    /// Whether to try the whole world as one object, and spaceships as parts of a shuttle.
    pub is_thorough: bool,
}

/// How far a group that does not come back alone looks for partners, in turn, in ranges.
const REACHES: [f64; 4] = [4.0, 12.0, 40.0, f64::INFINITY];
/// Distances are whole numbers, and the half allows for rounding.
fn contact(recogniser: &Recogniser) -> f64 {
    f64::from(touching(recogniser.rule)) + 0.5
}

pub(in crate::search) struct Group {
    cells: Vec<Cell>,
    pub corner: Offset,
    pub periodic: Option<Arc<Periodic>>,
    envelope: [[f64; 3]; 2],
    velocity: [f64; 3],
}

impl Group {
    pub fn objects(&self) -> impl Iterator<Item = &Arc<Object>> {
        self.periodic.iter().flat_map(|periodic| &periodic.parts).map(|part| &part.object)
    }

    fn new(cells: Vec<Cell>, recogniser: &mut Recogniser, effort: Effort) -> Self {
        let [corner, last] = corners(&cells);
        let periodic = recogniser.recognise(&cells, effort.longest_period, effort.stop);
        let placed = |end: [f64; 3]| array::from_fn(|i| end[i] + f64::from(corner[i]));
        let (envelope, velocity) = match &periodic {
            Some(periodic) => (periodic.envelope.map(placed), periodic.velocity),
            None => ([corner, last].map(|end| end.map(f64::from)), [0.0; 3]),
        };
        Self { cells, corner, periodic, envelope, velocity }
    }

    fn joined<'a>(
        groups: impl Iterator<Item = &'a Self>,
        recogniser: &mut Recogniser,
        effort: Effort,
    ) -> Self {
        let mut cells: Vec<Cell> = groups.flat_map(|group| &group.cells).copied().collect();
        cells.sort_unstable();
        Self::new(cells, recogniser, effort)
    }

    fn is_within(&self, reach: f64, other: &Self) -> bool {
        let ([min, max], [from, to]) = (self.envelope, other.envelope);
        (0..3).all(|i| from[i] - max[i] <= reach && min[i] - to[i] <= reach)
    }

    /// The generations until it touches a box with another velocity, if it ever does.
    fn meets(&self, [from, to]: [[f64; 3]; 2], velocity: [f64; 3], contact: f64) -> Option<f64> {
        let [min, max] = self.envelope;
        let (mut enters, mut leaves) = (0.0_f64, f64::INFINITY);
        for i in 0..3 {
            let speed = self.velocity[i] - velocity[i];
            let [near, far] = [from[i] - max[i] - contact, to[i] - min[i] + contact];
            if speed != 0.0 {
                enters = enters.max((near / speed).min(far / speed));
                leaves = leaves.min((near / speed).max(far / speed));
            } else if near > 0.0 || far < 0.0 {
                return None;
            }
        }
        (enters <= leaves).then_some(enters)
    }
}

/// The groups of sorted cells. Otherwise, the generations in which that is sure not to change.
pub(in crate::search) fn separate(
    cells: &[Cell],
    recogniser: &mut Recogniser,
    effort: Effort,
) -> Result<Vec<Group>, u64> {
    let mut groups = Vec::new();
    for cluster in clusters(cells, touching(recogniser.rule), recogniser.is_flat) {
        // After one failure, running the others is likely to be wasted, so it is put off.
        let is_doubtful = groups.last().is_some_and(|last: &Group| last.periodic.is_none());
        let longest_period = if is_doubtful { 0 } else { effort.longest_period };
        groups.push(Group::new(cluster, recogniser, Effort { longest_period, ..effort }));
    }
    loop {
        while let Some(restless) = groups.iter().position(|group| group.periodic.is_none()) {
            if (effort.stop)() || !find_partners(&mut groups, restless, recogniser, effort) {
                return Err(0);
            }
        }
        if join_companions(&mut groups, recogniser, effort) {
            continue;
        }
        let Some((ship, wait)) = next_meeting(&groups, contact(recogniser)) else {
            return Ok(groups);
        };
        if !(effort.is_thorough && find_partners(&mut groups, ship, recogniser, effort)) {
            return Err(wait as u64);
        }
    }
}

/// The groups of sorted cells as they are now, whether or not they will last.
pub(super) fn groups_for_now(
    cells: &[Cell],
    recogniser: &mut Recogniser,
    effort: Effort,
) -> Vec<Group> {
    const MOST_SEARCHES: usize = 12;
    let clusters = clusters(cells, touching(recogniser.rule), recogniser.is_flat);
    let large = if recogniser.rule.is_wide() { 5000 } else { 1000 };
    let group = |cells: Vec<Cell>| {
        let longest = if cells.len() > large { 6 } else { effort.longest_period };
        Group::new(cells, recogniser, Effort { longest_period: longest, ..effort })
    };
    let mut groups: Vec<_> = clusters.into_iter().map(group).collect();
    let restless = groups.iter().filter(|group| group.periodic.is_none());
    let is_calm = restless.clone().count() <= MOST_SEARCHES
        && restless.map(|group| group.cells.len()).sum::<usize>() < 1000;
    let mut next = 0;
    while is_calm && next < groups.len() {
        let has_joined =
            groups[next].periodic.is_none() && find_partners(&mut groups, next, recogniser, effort);
        next = if has_joined { 0 } else { next + 1 };
    }
    groups
}

/// Joins a group with those around it, if that makes one that comes back.
fn find_partners(
    groups: &mut Vec<Group>,
    index: usize,
    recogniser: &mut Recogniser,
    effort: Effort,
) -> bool {
    let mut tried = usize::from(groups[index].periodic.is_some());
    let reaches = &REACHES[..if effort.is_thorough { 4 } else { 2 }];
    for &reach in [f64::NEG_INFINITY].iter().chain(reaches) {
        let reach = reach * f64::from(recogniser.rule.range());
        let is_near =
            |other: usize| other == index || groups[index].is_within(reach, &groups[other]);
        let near: Vec<usize> = (0..groups.len()).filter(|&other| is_near(other)).collect();
        if near.len() > std::mem::replace(&mut tried, near.len()) {
            let joined =
                Group::joined(near.iter().map(|&other| &groups[other]), recogniser, effort);
            if joined.periodic.is_some() {
                for other in near.into_iter().rev() {
                    groups.swap_remove(other);
                }
                groups.push(joined);
                return true;
            }
        }
    }
    false
}

/// Joins groups of one velocity whose boxes touch, so that they are run together.
fn join_companions(groups: &mut Vec<Group>, recogniser: &mut Recogniser, effort: Effort) -> bool {
    let contact = contact(recogniser);
    groups.sort_by(|a, b| a.envelope[0][0].total_cmp(&b.envelope[0][0]));
    let mut sets = Sets::new(groups.len());
    for (index, group) in groups.iter().enumerate() {
        let later = groups.iter().enumerate().skip(index + 1);
        for (at, other) in
            later.take_while(|(_, other)| other.envelope[0][0] - group.envelope[1][0] <= contact)
        {
            if group.is_within(contact, other) && other.velocity == group.velocity {
                sets.join(index, at);
            }
        }
    }
    if sets.count() == groups.len() {
        return false;
    }
    for mut set in sets.gather(std::mem::take(groups)) {
        groups.push(if set.len() == 1 {
            set.remove(0)
        } else {
            Group::joined(set.iter(), recogniser, effort)
        });
    }
    true
}

/// A spaceship that may touch something, and in how many generations.
fn next_meeting(groups: &[Group], contact: f64) -> Option<(usize, f64)> {
    let is_resting = |group: &Group| group.velocity == [0.0; 3];
    let (resting, ships): (Vec<_>, Vec<_>) =
        groups.iter().enumerate().partition(|(_, group)| is_resting(group));
    let ash = resting.iter().map(|(_, group)| group.envelope).reduce(|[min, max], [from, to]| {
        [array::from_fn(|i| min[i].min(from[i])), array::from_fn(|i| max[i].max(to[i]))]
    });
    ships.iter().find_map(|&(index, ship)| {
        let has_left = ash.is_none_or(|ash| ship.meets(ash, [0.0; 3], contact).is_none());
        let others = ships.iter().chain(if has_left { &[][..] } else { &resting });
        let crossing = others.filter(|(_, other)| other.velocity != ship.velocity);
        let waits =
            crossing.filter_map(|(_, other)| ship.meets(other.envelope, other.velocity, contact));
        Some((index, waits.min_by(f64::total_cmp)?))
    })
}
