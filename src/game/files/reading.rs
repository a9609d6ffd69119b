//! Jobs that read files.

use anyhow::{Context, Result};
use voxlife::{
    formats::{ModelSize, ReadOptions},
    life::Rule,
};

use super::outcome::FileOutcome;
use crate::game::{
    base::{Import, Input, Merge, Notice, Offer, Progress},
    world::{Start, World, Worlds, schedule::Change},
};

/// A failure becomes a notice that offers the other readings.
fn or_offer(result: Result<FileOutcome>, offer: &Offer) -> FileOutcome {
    result.unwrap_or_else(|error| FileOutcome::Say(Notice::of_failure(&error, offer)))
}

/// A model has no size in cells, and may lie on its side. The answer always says which way is up.
fn question(input: &Input, options: &ReadOptions, offer: &Offer) -> Option<FileOutcome> {
    let model = ModelSize::of_file(input.path().filter(|_| options.up.is_none())?, options)?;
    let question = Notice::info(format!("How large should {} be?", input.name()));
    Some(FileOutcome::Ask(
        Notice { model: Some(model), ..question }.offering("Bring it in", offer.clone()),
    ))
}

pub fn open(input: &Input, options: &ReadOptions, deep_rule: Rule) -> FileOutcome {
    let offer = Offer::Open(input.clone(), options.clone());
    let read = || {
        let mut pattern = input.read(&ReadOptions { may_be_vast: true, ..options.clone() })?;
        pattern.rule = options.rule.or(pattern.rule);
        let usual_rule = |size| Worlds::usual_rule(deep_rule, size);
        let start = Start::loaded(input, pattern, None, None, usual_rule)?;
        Ok(FileOutcome::Opened(Box::new(start), input.clone(), options.clone()))
    };
    question(input, options, &offer).unwrap_or_else(|| or_offer(read(), &offer))
}

pub fn import(import: &Import, world: &World, progress: &Progress) -> FileOutcome {
    let offer = Offer::Import(import.clone());
    question(&import.input, &import.options, &offer)
        .unwrap_or_else(|| or_offer(attempt(import, world, progress), &offer))
}

fn attempt(import: &Import, world: &World, progress: &Progress) -> Result<FileOutcome> {
    let Import { input, options, merge, generation } = import;
    let target = generation.unwrap_or(world.now.generation());
    let (change, mut pattern) = Change::read(input, options, *merge, &world.now, target, None)?;
    let mut universe = match target == world.now.generation() {
        true => Some(world.now.clone()),
        false => world.timeline.replay_while(target, progress).next(),
    }
    .filter(|then| then.generation() == target)
    .with_context(|| format!("this run no longer goes back to generation {target}"))?;
    change.apply(&mut universe);
    let verb = match merge {
        Merge::Add => "Added the cells of",
        Merge::Replace | Merge::ReplaceLive => "Replaced the cells with those of",
    };
    pattern.notes.insert(0, format!("{verb} {} at generation {target}", input.name()));
    let again = Offer::ImportInstead(Import { generation: Some(target), ..import.clone() });
    let notice =
        Notice::info(pattern.notes.join("; ") + ".").offering_readings(&pattern.choices, &again);
    Ok(FileOutcome::Imported { universe, pauses: generation.is_some(), notice })
}
