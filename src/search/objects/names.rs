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

pub(super) fn of(object: &Object) -> Option<&'static str> {
    // An apgcode does not name its rule, and with other neighbours the same cells are something else.
    let is_meant = !object.is_flat() || object.rule().neighbourhood() == Neighbourhood::Moore;
    COMMON.get(object.code()).or_else(|| BUILT_IN.get(object.code())).copied().filter(|_| is_meant)
}
