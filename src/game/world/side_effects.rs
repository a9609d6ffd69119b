//! Telling the user what a control did besides its own job.

use voxlife::life::{Neighbourhood, Setup, Soup};

use super::play::Play;
use crate::game::WorldAction;
use crate::game::base::Notice;

#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    Size,
    Range,
    Survive,
    Birth,
    States,
    Neighbours,
    Edges,
    Spawn,
    /// The seed, the region, the clumping and the symmetry.
    Start,
}

/// Words for each setting that differs.
fn differences(from: &Setup, to: &Setup) -> Vec<(Setting, String)> {
    let values = |setup: &Setup| {
        let rule = setup.rule;
        [
            (Setting::Size, "Size", setup.size.to_string()),
            (Setting::Range, "Range", rule.range().to_string()),
            (Setting::Survive, "Survive", rule.survival().in_words()),
            (Setting::Birth, "Birth", rule.birth().in_words()),
            (Setting::States, "States", rule.states().to_string()),
            (Setting::Edges, "Edges", setup.edges.to_string()),
            (Setting::Spawn, "Spawn", format!("{}%", setup.soup.percent)),
            (Setting::Start, "Symmetry", setup.soup.symmetry.to_string()),
        ]
    };
    let mut found = Vec::new();
    for ((setting, name, old), (.., new)) in values(from).into_iter().zip(values(to)) {
        if old != new {
            found.push((setting, format!("{name} from {old} to {new}")));
        }
    }
    // The values of these would tell a newcomer nothing.
    let has_other_neighbours = match [from, to].map(|setup| setup.rule.neighbourhood()) {
        [Neighbourhood::Wide(old, _), Neighbourhood::Wide(new, _)] => old != new,
        [old, new] => old != new && old.range() == new.range(),
    };
    if has_other_neighbours {
        found.push((Setting::Neighbours, "the neighbours".into()));
    }
    let shape = |soup: Soup| (soup.region, soup.clumping, soup.seed);
    if shape(from.soup) != shape(to.soup) {
        found.push((Setting::Start, "the random start".into()));
    }
    found
}

/// Says what the last change did to other settings than those `asked` for, and whether it started
/// the world again. A drag is told from where it began, since that is where Undo leads.
pub fn tell(play: &mut Play, asked: &[Setting]) {
    let Some(before) = play.history().last() else { return };
    let after = play.world();
    let is_random = before.source.soup().is_some() && after.source.soup().is_some();
    let is_news = |setting: &Setting| {
        let is_of_rule =
            !matches!(setting, Setting::Size | Setting::Edges | Setting::Spawn | Setting::Start);
        !asked.contains(setting) && (is_random || is_of_rule)
    };
    let changed = differences(&before.likely_setup(), &after.likely_setup());
    let changed: Vec<String> = changed
        .into_iter()
        .filter(|(setting, _)| is_news(setting))
        .map(|(_, words)| words)
        .collect();
    let has_restarted = is_random && before.id != after.id && after.timeline.first() == 0;
    let text = match (changed.join(", "), has_restarted) {
        (changed, false) if changed.is_empty() => return,
        (changed, true) if changed.is_empty() => "Started again.".into(),
        (changed, false) => format!("Changed {changed}."),
        (changed, true) => format!("Changed {changed}, and started again."),
    };
    play.notices.also_say(Notice::info(text).offering("Undo", WorldAction::UndoChange));
}
