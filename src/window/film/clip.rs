//! The film that one button makes.

use std::time::Duration;

use crate::window::prelude::*;

const LENGTH: Duration = Duration::from_secs(6);
/// A faster run would only flicker.
const SHORTEST_INTERVAL: Duration = Duration::from_millis(35);

/// The plan and the resolution of a clip of what is on screen. A running world goes on, from just
/// before a blast if there has just been one. The camera circles a paused form.
pub fn plan(game: &Snapshot, format: FilmFormat, is_software: bool) -> (FilmPlan, [u32; 2]) {
    let world = &game.world;
    let (now, is_flat) = (world.now.generation(), Mode::of(game) == Mode::Flat);
    let (fps, resolution) = match format {
        FilmFormat::Mp4 if is_software => (24, [960, 540]),
        FilmFormat::Mp4 => (30, [1920, 1080]),
        _ => (20, [640, 360]),
    };
    let still = FilmPlan {
        first: now,
        steps: 0,
        interval: LENGTH,
        fps: Some(fps),
        turns: 1.0,
        explodes: false,
    };
    if !world.pace.running && !is_flat {
        return (still, resolution);
    }
    let interval = world.pace.interval.clamp(SHORTEST_INTERVAL, LENGTH / 6);
    let generations = (LENGTH.as_millis() / interval.as_millis()) as u64;
    let blasted = world.craters.iter().map(Crater::generation).rfind(|&then| then <= now);
    let first = match blasted.filter(|then| now - then <= generations) {
        Some(then) => then.saturating_sub(generations / 6).max(world.timeline.first()),
        None => now,
    };
    let turns = if is_flat { 0.0 } else { 0.25 };
    (FilmPlan { first, steps: generations - 1, interval, turns, ..still }, resolution)
}

#[test]
fn a_clip_lasts_six_seconds_and_shows_a_recent_blast() {
    let mut game = crate::game::tests::game("preset=bloom size=32 seed=1 blast=16,16,4,4@20");
    for (generation, running, first) in
        [(10, true, 10), (30, true, 10), (99, true, 99), (30, false, 30)]
    {
        let shown = game.after([WorldAction::GoTo(generation), WorldAction::SetRunning(running)]);
        let (plan, _) = plan(&shown, FilmFormat::Mp4, false);
        assert_eq!((plan.first, plan.frames(), plan.steps > 0), (first, 180, running));
    }
}
