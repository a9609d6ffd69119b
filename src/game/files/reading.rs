//! Jobs that read files.

use std::path::PathBuf;

use anyhow::{Context, Result};
use voxlife::{
    formats::{Format, ModelSize, ReadOptions},
    life::{Part, Preset, Rule, Setup, Site},
};

use crate::game::{
    Action, FileAction, Game, WorldAction,
    base::{Import, Input, Merge, Notice, Outcome, Progress, asking, saying},
    world::{
        Play, Start, World, Worlds,
        schedule::Change,
        siting::{self, Sizing},
        starts,
    },
};

/// A failure becomes a notice that offers the other readings.
fn or_offer(result: Result<Outcome>, offer: &Action) -> Outcome {
    result.unwrap_or_else(|error| saying(Notice::of_failure(&error, offer)))
}

/// A model has no size in cells, and may lie on its side. The answer always says which way is up.
fn question(
    input: &Input,
    options: &ReadOptions,
    offer: &Action,
    is_on_plot: bool,
) -> Option<Outcome> {
    let path = input.path().filter(|_| options.up.is_none())?;
    let model = ModelSize::of_file(path, options)?;
    // A plot has settled the size, and only an OBJ that is not signed leaves a doubt about its axes.
    if is_on_plot && (Format::of(path) != Some(Format::Obj) || model.usual_up.is_some()) {
        return None;
    }
    let question = Notice::info(if is_on_plot {
        format!("Which way is up in {}?", input.name())
    } else {
        format!("How large should {} be?", input.name())
    });
    Some(asking(Notice { model: Some(model), ..question }.offering("Bring it in", offer.clone())))
}

pub fn open(input: &Input, options: &ReadOptions, deep_rule: Rule) -> Outcome {
    let offer = Action::from(FileAction::Open(input.clone(), options.clone()));
    let read = || {
        let mut pattern = input.read(&ReadOptions { may_be_vast: true, ..options.clone() })?;
        pattern.rule = options.rule.or(pattern.rule);
        let usual_rule = |size| Worlds::usual_rule(deep_rule, size);
        let start = Start::loaded(input, pattern, None, None, usual_rule)?;
        // Most rules dissolve a solid before it has been seen.
        let (may_run, path) =
            (options.up.is_none() && !start.is_paused, input.path().map(PathBuf::from));
        let notice = Notice::of_notes(&start.notes)
            .map(|notice| notice.offering_readings(&start.choices, &offer));
        Ok(Box::new(move |Game { play, files, .. }: &mut Game| {
            play.pace.running &= may_run;
            play.install(World::new(start))?;
            files.news.0.extend(path);
            play.notices.also_say(notice);
            Ok(())
        }) as Outcome)
    };
    question(input, options, &offer, false).unwrap_or_else(|| or_offer(read(), &offer))
}

pub fn import(import: &Import, world: &World, progress: &Progress) -> Outcome {
    let offer = Action::from(FileAction::Import(import.clone()));
    let is_on_plot = world.now.plot().is_some() && import.merge != Merge::Site(Part::Room);
    let question = question(&import.input, &import.options, &offer, is_on_plot);
    question.unwrap_or_else(|| {
        or_offer(
            match import.merge {
                Merge::Site(part) => into_site(import, part, world),
                _ => attempt(import, world, progress),
            },
            &offer,
        )
    })
}

/// An outcome that applies if the world is as it was. If it has been changed, the import is repeated.
fn unless_changed(
    world: &World,
    import: &Import,
    apply: impl FnOnce(&mut Play) -> Result<()> + Send + 'static,
) -> Outcome {
    let (subject, import) = (world.subject(), import.clone());
    Box::new(move |Game { play, files, jobs, .. }| {
        if subject == play.world().subject() {
            return apply(play);
        } else if subject.world == play.world().id || matches!(import.merge, Merge::Site(_)) {
            files.import(jobs, play.world(), import);
        }
        Ok(())
    })
}

/// A room makes a new random world that is fitted to it. Other parts join the world in play.
fn into_site(import: &Import, part: Part, world: &World) -> Result<Outcome> {
    let Import { input, options, .. } = import;
    let (site, sizing) = match part {
        Part::Room => (Site::open(world.now.size()), Sizing::Fit),
        _ => (world.now.site_or_open(), Sizing::Grow),
    };
    if part != Part::Room {
        siting::check_is_box(&world.now)?;
    }
    let grown = siting::with_file(&site, part, input, options, sizing)?;
    let like = world.likely_setup().boxed();
    let sited = if part == Part::Room || world.setup().is_some() {
        let mut setup = Setup { size: grown.site.size(), site: Some(grown.site), ..like };
        if setup.size.is_flat() != like.size.is_flat() {
            setup = Preset::wide(setup.size).setup(1).within(&setup);
        }
        World::new(Start::random(setup.suited_to_site())?)
    } else {
        starts::grown(world, grown.site, grown.offset)?
    };
    let notice = Notice::of_notes(&grown.notes).map(|notice| {
        notice.offering_readings(&grown.choices, &FileAction::ImportInstead(import.clone()).into())
    });
    let builds = sited.now.rule() == Preset::building().rule();
    let offers_building =
        part == Part::Room && !builds && sited.now.site().is_some_and(Site::is_building_plot);
    Ok(unless_changed(world, import, move |play| {
        play.install(sited)?;
        play.notices.also_say(notice);
        if offers_building {
            let notice = Notice::info("The plot is in, and your rule runs on it.");
            play.notices.also_say(
                notice.offering("Grow a building", WorldAction::UsePreset(Preset::building())),
            );
        }
        Ok(())
    }))
}

fn attempt(import: &Import, world: &World, progress: &Progress) -> Result<Outcome> {
    let Import { input, options, merge, generation } = import;
    let target = generation.unwrap_or(world.now.generation());
    let (change, mut pattern) = Change::read(input, options, *merge, &world.now, target, None)?;
    let mut universe = if target == world.now.generation() {
        Some(world.now.clone())
    } else {
        world.timeline.replay_while(target, progress).next()
    }
    .filter(|then| then.generation() == target)
    .with_context(|| format!("this run no longer goes back to generation {target}"))?;
    change.apply(&mut universe);
    let verb = match merge {
        Merge::Add | Merge::Site(_) => "Added the cells of",
        Merge::Replace | Merge::ReplaceLive => "Replaced the cells with those of",
    };
    pattern.notes.insert(0, format!("{verb} {} at generation {target}", input.name()));
    let again = Action::from(FileAction::ImportInstead(Import {
        generation: Some(target),
        ..import.clone()
    }));
    let notice =
        Notice::info(pattern.notes.join("; ") + ".").offering_readings(&pattern.choices, &again);
    let may_run = generation.is_none();
    Ok(unless_changed(world, import, move |play| {
        play.pace.running &= may_run;
        play.edit(universe, true);
        play.notices.also_say(notice);
        Ok(())
    }))
}
