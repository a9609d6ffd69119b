//! The flags that settle what the library reports as data.

use anyhow::anyhow;
use voxlife::{
    cad::{Export, Remedy},
    formats::{Axes, Choice, FitError, Format, Layout, Legend, ReadError, WriteError},
    life::Universe,
};

use crate::console::quoted;

fn for_choice(choice: Choice) -> &'static str {
    match choice {
        Choice::Layout(Layout::Heights) => "--in-layout heights reads heights",
        Choice::Layout(Layout::Grid) => "--in-layout grid reads a grid",
        Choice::Layout(_) => "--in-layout points reads points",
        Choice::Snap => "set --in-pitch, or round it with --snap",
        Choice::SkipBlankLines => "--blank-lines skip drops the empty lines",
        Choice::DropBoundary => "--drop-boundary opens the file without them",
        Choice::ConwaysRule => "--rule runs these cells under another rule",
        Choice::Columns { .. } => "--in-columns picks other columns",

        Choice::Sheet(_) => "--sheet picks another sheet",
        Choice::Fit => "--fit 64 scales it to 64 cells, or --in-pitch sets the size of a cell",
    }
}

pub fn for_remedy(remedy: Remedy) -> &'static str {
    match remedy {
        Remedy::Overwrite => "--force overwrites it",
        Remedy::OneFileEach => "{} in the name writes one file each",
        Remedy::Stack => "--stack piles them into one",
        Remedy::Points => "--layout points holds any",
        Remedy::Base => "--base 2 adds a plate that holds it",
        Remedy::OnePiece => "--one-piece drops loose parts and fills cavities",
        Remedy::Enlarge => "--neck 0.8 widens them, as does a --pitch of 2.5 or more",
        Remedy::Struts => "--style struts needs none, at its own layer height",
    }
}

/// Words to follow a note or an error that has these other readings.
pub fn settling(choices: &[Choice]) -> String {
    choices.iter().map(|&choice| format!("; {}", for_choice(choice))).collect()
}

pub fn explain_reading(error: anyhow::Error) -> anyhow::Error {
    match error.downcast_ref::<ReadError>() {
        Some(refusal) => anyhow!("{error:#}{}", settling(&refusal.choices)),
        None if matches!(
            error.downcast_ref(),
            Some(FitError::TooSmall { .. } | FitError::Negative(_))
        ) =>
        {
            anyhow!(
                "{error:#}; that is at its present position, which --at changes, as in --at center"
            )
        }
        None if error.is::<crate::game::TooLarge>() => {
            anyhow!("{error:#}; choose a larger --size, or scale a mesh with --fit or --in-pitch")
        }
        None => error,
    }
}

pub fn explain_writing(error: WriteError, export: &Export, start: &Universe) -> anyhow::Error {
    let remedies = export.remedies(start).into_iter();
    let flags: String = remedies.map(|remedy| format!("; {}", for_remedy(remedy))).collect();
    match error {
        WriteError::Exists(_) => anyhow!("{error}{flags}"),
        _ => anyhow!("cannot write {}: {error}{flags}", export.path.display()),
    }
}

/// Names the flag for a file that exists.
pub fn explain_guard(error: anyhow::Error) -> anyhow::Error {
    match error.downcast_ref() {
        Some(exists @ WriteError::Exists(_)) => {
            anyhow!("{exists}; {}", for_remedy(Remedy::Overwrite))
        }
        _ => error,
    }
}

/// The flags that tell a reader what a file of this export has no room for.
pub fn bringing_back(lost: Legend, export: &Export) -> String {
    let is_table = matches!(Format::of(&export.path), Some(Format::Table(_)));
    let has_lengths = !is_table || export.layout != Layout::Grid;
    let is_print = Format::of(&export.path).is_some_and(Format::is_print);
    let has_cad_axes = is_table && has_lengths && export.axes == Axes::Cad
        || is_print && lost.world.size.is_some();
    let three = |[x, y, z]: [f64; 3]| format!("{x},{y},{z}");
    let pitch = lost.pitch.filter(|&pitch| pitch != 1.0).map(|pitch| pitch.to_string());
    let layout = match export.layout {
        Layout::Heights if is_table => Some("heights"),
        Layout::Grid if is_table => Some("grid"),
        _ => None,
    };
    let flags = [
        ("at", lost.origin.map(|[x, y, z]| format!("{x},{y},{z}"))),
        ("in-layout", layout.map(String::from)),
        ("in-axes", has_cad_axes.then(|| "cad".into())),
        ("in-pitch", lost.plot.map(|plot| three(plot.pitch)).or(pitch).filter(|_| has_lengths)),
    ];
    let mut words = lost.world.flags();
    for (name, value) in flags {
        if let Some(value) = value {
            words.extend([format!("--{name}"), value]);
        }
    }
    let is_on_plot = lost.plot.is_some_and(|plot| plot.origin != [0.0; 3]);
    quoted(&words) + if is_on_plot { " and the options of its site" } else { "" }
}
