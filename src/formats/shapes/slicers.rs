//! What slicers add to a 3MF: volumes that cut an object, or only steer how it is printed.

use std::{collections::HashMap, io::BufReader, ops::RangeInclusive};

use quick_xml::events::{BytesStart, Event};

use crate::formats::{
    archive::Archive,
    error::{ReadError, ReadResult},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Matter,
    Negative,
    /// A modifier, or a blocker or an enforcer of supports.
    Helper,
}

#[derive(Default)]
pub(super) struct Roles {
    /// PrusaSlicer has one mesh for an object, and gives roles to runs of its triangles.
    runs: HashMap<String, Vec<(RangeInclusive<usize>, Role)>>,
    /// Bambu Studio and OrcaSlicer give them to components: by the object's id and the part's.
    parts: HashMap<(String, String), Role>,
}

pub(super) fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let mut attributes = tag.attributes();
    let found =
        attributes.with_checks(false).flatten().find(|it| it.key.local_name().as_ref() == name);
    found.map(|it| it.value.trim().to_owned())
}

fn role_named(name: &str) -> Role {
    match name {
        "NegativeVolume" | "negative_part" => Role::Negative,
        "ParameterModifier" | "SupportBlocker" | "SupportEnforcer" | "modifier_part"
        | "support_blocker" | "support_enforcer" => Role::Helper,
        _ => Role::Matter,
    }
}

impl Roles {
    pub fn read(archive: &mut Archive) -> ReadResult<Self> {
        let is_config = |name: &String| {
            ["slic3r_pe_model.config", "model_settings.config"]
                .iter()
                .any(|end| name.to_lowercase().ends_with(end))
        };
        let names: Vec<String> =
            archive.file_names().flatten().map(String::from).filter(is_config).collect();
        let mut roles = Self::default();
        for name in names {
            let damaged = |cause: &dyn std::fmt::Display| {
                ReadError::new(format!("it is not a whole 3MF file: in {name}, {cause}"))
            };
            let entry = archive.by_name(&name).map_err(|error| damaged(&error))?;
            let mut reader = quick_xml::Reader::from_reader(BufReader::new(entry));
            let (mut buffer, mut object) = (Vec::new(), String::new());
            loop {
                buffer.clear();
                match reader.read_event_into(&mut buffer).map_err(|error| damaged(&error))? {
                    Event::Start(tag) | Event::Empty(tag) => roles
                        .add(&tag, &mut object)
                        .ok_or_else(|| damaged(&"a volume lacks a number"))?,
                    Event::Eof => break,
                    _ => {}
                }
            }
        }
        Ok(roles)
    }

    /// `object` is the id of the one that the tag is in.
    fn add(&mut self, tag: &BytesStart, object: &mut String) -> Option<()> {
        let text = |name| attribute(tag, name).unwrap_or_default();
        match tag.local_name().as_ref() {
            "object" => *object = text("id"),
            "part" => {
                self.parts.insert((object.clone(), text("id")), role_named(&text("subtype")));
            }
            "volume" => {
                let run = text("firstid").parse().ok()?..=text("lastid").parse().ok()?;
                self.runs.entry(object.clone()).or_default().push((run, Role::Matter));
            }
            "metadata" => {
                if let Some((_, role)) = self.runs.get_mut(object).and_then(|runs| runs.last_mut())
                {
                    match (text("key").as_str(), text("value").as_str()) {
                        ("volume_type", name) => *role = role_named(name),
                        // Early releases have only this.
                        ("modifier", "1") if *role == Role::Matter => *role = Role::Helper,
                        _ => {}
                    }
                }
            }
            _ => {}
        }
        Some(())
    }

    /// The runs of an object's triangles that are no matter.
    pub fn runs_of(&self, object: &str) -> impl Iterator<Item = &(RangeInclusive<usize>, Role)> {
        self.runs.get(object).into_iter().flatten().filter(|(_, role)| *role != Role::Matter)
    }

    pub fn of_part(&self, object: &str, part: &str) -> Role {
        self.parts.get(&(object.into(), part.into())).copied().unwrap_or(Role::Matter)
    }
}
