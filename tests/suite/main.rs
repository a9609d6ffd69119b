//! The library and the program, tested from outside. It is one crate, since each would link Bevy.

mod blasts;
mod censuses;
mod cli;
mod coordinates;
mod downloads;
mod endless;
mod engine;
mod exploring;
mod exports;
#[cfg(target_os = "linux")]
mod interruptions;
mod layers;
mod library;
mod meshes;
mod models;
mod neighbourhoods;
mod ordinary;
mod other_programs;
mod patterns;
#[cfg(feature = "gui")]
mod pictures;
mod prints;
mod ranges;
mod replacing;
mod round_trips;
mod same_world;
mod sites;
#[cfg(feature = "gui")]
mod stage;
mod support;
mod tables;
mod terminal;
mod verdicts;
#[cfg(feature = "gui")]
mod window;
