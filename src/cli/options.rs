//! Flags that go straight into the library's own options, with no struct of clap's between.

use std::ops::Deref;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, error::ErrorKind};

pub trait Options: Default + 'static {
    const HEADING: &str;
    /// Each flag's name, its value's name and its help. A switch has no value.
    const FLAGS: &[[&str; 3]];

    fn set(&mut self, name: &str, value: &str) -> Result<(), String>;
}

/// Options as the command line gives them.
#[derive(Clone)]
pub struct Flags<T>(T);

impl<T> Deref for Flags<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Options> Args for Flags<T> {
    fn augment_args(command: Command) -> Command {
        command.args(T::FLAGS.iter().map(|&[name, value_name, help]| {
            let flag = Arg::new(name).long(name).help(help).help_heading(T::HEADING);
            if value_name.is_empty() {
                return flag.action(ArgAction::SetTrue);
            }
            // Trying the value here lets clap name the flag in its error.
            let tried = move |text: &str| T::default().set(name, text).map(|()| text.to_owned());
            flag.value_name(value_name).value_parser(tried)
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<T: Options> FromArgMatches for Flags<T> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut flags = Self(T::default());
        flags.update_from_arg_matches(matches)?;
        Ok(flags)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for [name, value_name, _] in T::FLAGS {
            let given = if value_name.is_empty() {
                matches.get_flag(name).then_some("")
            } else {
                matches.get_one::<String>(name).map(String::as_str)
            };
            if let Some(text) = given {
                self.0
                    .set(name, text)
                    .map_err(|cause| clap::Error::raw(ErrorKind::ValueValidation, cause))?;
            }
        }
        Ok(())
    }
}
