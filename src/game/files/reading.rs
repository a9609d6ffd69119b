//! Jobs that read files.

use anyhow::{Context, Result};
use voxlife::{
    formats::{ModelSize, ReadOptions},
    life::Rule,
};

use crate::game::{
    base::{input::Input, jobs::Progress, notice::Notice},
    runtime::{action::Action, outcome::Outcome},
    world::{
        schedule::{Change, Merge},
        state::{Start, World, Worlds},
    },
};

/// A failure becomes a notice that offers the other readings.
fn or_offer(result: Result<Outcome>, action: &Action) -> Outcome {
    result.unwrap_or_else(|error| Outcome::Say(Notice::of_failure(&error, action)))
}

/// A model has no size in cells, and may lie on its side. The answer always says which way is up.
fn question(input: &Input, options: &ReadOptions, action: &Action) -> Option<Outcome> {
    let model = ModelSize::of_file(input.path().filter(|_| options.up.is_none())?, options)?;
    let question = Notice::info(format!("How large should {} be?", input.name()));
    Some(Outcome::Ask(
        Notice { model: Some(model), ..question }.offering("Bring it in", action.clone()),
    ))
}

pub fn open(input: &Input, options: &ReadOptions, deep_rule: Rule) -> Outcome {
    let action = Action::Open(input.clone(), options.clone());
    let read = || {
        let mut pattern = input.read(options)?;
        pattern.rule = options.rule.or(pattern.rule);
        let usual_rule = |size| Worlds::usual_rule(deep_rule, size);
        let start = Start::loaded(input, pattern, None, None, usual_rule)?;
        Ok(Outcome::Opened { start: Box::new(start), by: action.clone() })
    };
    question(input, options, &action).unwrap_or_else(|| or_offer(read(), &action))
}

#[derive(Clone)]
pub struct Import {
    pub input: Input,
    pub options: ReadOptions,
    pub merge: Merge,
    /// Without one, the present.
    pub generation: Option<u64>,
}

impl Import {
    pub fn action(&self) -> Action {
        let Self { input, options, merge, generation } = self.clone();
        Action::Import { input, options: Some(options), merge, generation }
    }

    pub fn run(&self, world: &World, progress: &Progress) -> Outcome {
        let action = self.action();
        question(&self.input, &self.options, &action)
            .unwrap_or_else(|| or_offer(self.attempt(world, progress), &action))
    }

    fn attempt(&self, world: &World, progress: &Progress) -> Result<Outcome> {
        let Self { input, options, merge, generation } = self;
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
        let again = Self { generation: Some(target), ..self.clone() }.action();
        let mut notice = Notice::info(pattern.notes.join("; ") + ".")
            .offering_readings(&pattern.choices, &again);
        notice
            .offers
            .iter_mut()
            .for_each(|(_, action)| *action = Action::Instead(Box::new(action.clone())));
        Ok(Outcome::Imported { universe, pauses: generation.is_some(), notice })
    }
}
