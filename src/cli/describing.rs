//! The flags that fill a `Description`. It reads their values itself.

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, error::ErrorKind};
use voxlife::life::{Description, Rule};

/// Each flag's name, its value's name and its help. `--site` takes files too, so `SiteArgs` has it.
#[rustfmt::skip]
const FLAGS: [[&str; 3]; 8] = [
    ["size", "WxHxD", "The world's size; WxH is 2D, and N is a cube"],
    ["rule", "RULE", "The rule, such as B3/S23 or 4-5/5/2/M (survive/birth/states/neighbourhood)"],
    ["edges", "dead|wrap|endless", "What lies beyond the rim [default: endless for a pattern that names no bounds, and else dead]"],
    ["spawn", "PERCENT", "The share of cells that start alive, when there is no FILE"],
    ["seed", "N", "Picks one random start, the same on every machine"],
    ["noise", "SCALE", "Clumping: gathers the random start into clumps about this many cells wide"],
    ["region", "N", "Fills only a cube of this side in the middle; `building` stands boxes on the ground, and `shoal` places the spaceships of the preset tank"],
    ["symmetry", "none|mirror|mirrors|turn|full", "The random start's symmetry"],
];

#[derive(Clone, Default)]
pub struct DescriptionArgs {
    pub world: Description,
    /// Words for a rule whose spelling may mean something else in 3D.
    pub doubt: Option<String>,
}

impl Args for DescriptionArgs {
    fn augment_args(command: Command) -> Command {
        command.args(FLAGS.map(|[name, value_name, help]| {
            let checked =
                move |text: &str| Description::default().set(name, text).map(|()| text.to_owned());
            Arg::new(name).long(name).value_name(value_name).help(help).value_parser(checked)
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for DescriptionArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut args = Self::default();
        args.update_from_arg_matches(matches)?;
        Ok(args)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for [name, ..] in FLAGS {
            if let Some(text) = matches.get_one::<String>(name) {
                self.world
                    .set(name, text)
                    .map_err(|cause| clap::Error::raw(ErrorKind::ValueValidation, cause))?;
            }
        }
        self.doubt = matches.get_one::<String>("rule").and_then(|text| Rule::doubt_about(text));
        Ok(())
    }
}
