//! What objects are called: the common names of Conway's Life, and the built-in patterns' titles.

use std::{collections::HashMap, sync::LazyLock};

use super::{Object, Survey};
use crate::{
    formats::Builtin,
    life::{Neighbourhood, Rule},
};

type Names = HashMap<String, &'static str>;

static COMMON: LazyLock<Names> = LazyLock::new(|| {
    let rows = include_str!("names.txt").lines().filter_map(|line| line.split_once(' '));
    rows.map(|(code, name)| (code.into(), name)).collect()
});

static BUILT_IN: LazyLock<Names> = LazyLock::new(|| {
    let named = |builtin: &Builtin| {
        let world = builtin.pattern().universe(None, None, |_| Rule::LIFE).ok()?;
        Some((Survey::of(&world)?.lone()?.object.code().into(), builtin.title()))
    };
    Builtin::all().iter().filter_map(named).collect()
});

impl Object {
    /// Its common name, or its title among the built-in patterns.
    pub fn name(&self) -> Option<&'static str> {
        // An apgcode does not name its rule, and with other neighbours the same cells are something else.
        let is_meant = !self.is_flat() || self.rule().neighbourhood() == Neighbourhood::Moore;
        COMMON.get(self.code()).or_else(|| BUILT_IN.get(self.code())).copied().filter(|_| is_meant)
    }
}
