//! Saying how two plans differ.

use serde_json::Value;

use super::{FileRef, Plan, Workload};
use crate::format::file_name;

impl Plan {
    /// The first difference from an `earlier` plan. Where a file lies does not matter, only what it holds.
    pub fn difference_from(&self, earlier: &Self) -> Option<String> {
        if let (Workload::Files(now), Workload::Files(then)) = (&self.workload, &earlier.workload) {
            let names = |sets: &[super::MapSet]| sets.iter().map(|set| set.name.clone()).collect::<Vec<_>>();
            if names(now) != names(then) {
                return first_difference("the list of maps", &names(now).into(), &names(then).into());
            }
            let files = |set: &'_ super::MapSet| {
                [set.map.clone()].into_iter().chain(set.scenario.clone()).chain(set.parts.clone())
            };
            let has_changed = |(now, then): &(FileRef, FileRef)| now.fingerprint != then.fingerprint;
            if let Some((file, _)) =
                now.iter().flat_map(files).zip(then.iter().flat_map(files)).find(has_changed)
            {
                return Some(format!("the file {} has changed", file_name(&file.path)));
            }
        }
        let [now, then] = [self, earlier].map(|plan| {
            serde_json::to_value(Self { map_dirs: Vec::new(), ..plan.clone() }).unwrap_or_default()
        });
        first_difference("the plan", &now, &then)
    }
}

fn first_difference(name: &str, now: &Value, then: &Value) -> Option<String> {
    match (now, then) {
        _ if now == then || name == "`path`" => None,
        // A flag that is not set has no key. A workload's one key is its kind.
        (Value::Object(these), Value::Object(those)) if these.keys().any(|key| those.contains_key(key)) => {
            these.keys().chain(those.keys()).find_map(|key| {
                first_difference(&format!("`{}`", key.replace('_', "-")), &now[key], &then[key])
            })
        }
        (Value::Array(now), Value::Array(then))
            if now.len() == then.len() && now.iter().all(Value::is_object) =>
        {
            now.iter().zip(then).find_map(|(now, then)| first_difference(name, now, then))
        }
        _ => Some(format!("{name} is {} but was {}", spelled(now), spelled(then))),
    }
}

fn spelled(value: &Value) -> String {
    match value {
        Value::Null => "not set".into(),
        _ => crate::util::names::excerpt(&value.to_string().replace('"', "")),
    }
}
