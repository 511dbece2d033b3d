//! How an object is told of the grid and the ends: through its constructor, its setters and its fields.

use super::outline::{Class, Function, Kind, Variable};
use super::reach::Reach;
use super::slots::{self, Slot};
use crate::glue::roles::{Role, has_word, words_of};

/// The first words of the names of setters.
const SETS: &[&str] = &["set", "init", "initialize", "initialise", "setup", "load", "read", "add", "place"];

#[derive(Clone)]
pub(super) struct Object<'a> {
    pub class: &'a Class,
    pub constructor: Vec<Slot<'a>>,
    pub setters: Vec<Setter<'a>>,
    pub fields: Vec<Slot<'a>>,
}

#[derive(Clone)]
pub(super) struct Setter<'a> {
    pub name: &'a str,
    pub slots: Vec<Slot<'a>>,
    /// For a method such as `add_wall`, which is called for each wall, how many parameters the wall takes.
    pub wall_parameters: Option<usize>,
}

impl<'a> Object<'a> {
    /// `arguments` are those of the search, if that is one of the object's methods. Nothing is given twice.
    pub fn new(class: &'a Class, constructor: Vec<Slot<'a>>, arguments: &[Slot<'a>], reach: &Reach) -> Self {
        let mut object = Self { class, constructor, setters: Vec::new(), fields: Vec::new() };
        for setter in class.methods.iter().filter(|method| !reach.includes(method)).filter_map(Setter::of) {
            let is_new = |slot: &Slot| object.slots().chain(arguments).all(|given| !given.overlaps(slot));
            if setter.slots.iter().any(is_new) {
                object.setters.push(setter);
            }
        }
        object.fields = open_fields(class, &object.slots().chain(arguments).collect::<Vec<_>>(), reach);
        object
    }

    pub fn slots(&self) -> impl Iterator<Item = &Slot<'a>> + Clone {
        self.constructor
            .iter()
            .chain(self.setters.iter().flat_map(|setter| &setter.slots))
            .chain(&self.fields)
    }
}

impl<'a> Setter<'a> {
    fn of(method: &'a Function) -> Option<Self> {
        let (name, count) = (method.name.as_str(), method.required);
        let mut slots = slots::of_parameters(method);
        slots.truncate(count);
        if count == 0 || !SETS.contains(&words_of(name).first()?.as_str()) {
            return None;
        }
        match (Role::of(name), &mut slots[..]) {
            (Some(Role::Walls), [_] | [_, _])
                if has_word(name, &["wall", "obstacle", "barrier", "blocked"]) =>
            {
                let slots = vec![Slot { name: "walls", role: Some(Role::Walls), ..slots.remove(0) }];
                return Some(Self { name, slots, wall_parameters: Some(count) });
            }
            // As in `set_goal(x, y)`.
            (Some(Role::Cell(end)), [first, second]) => {
                for slot in [first, second] {
                    let Some(Role::Coordinate(_, axis)) = slot.role else { return None };
                    slot.role = Some(Role::Coordinate(end, axis));
                }
            }
            (Some(role), [only]) if !only.is_file() => only.role = Some(role),
            _ => {}
        }
        let is_known = |slot: &Slot| slot.is_world() || slot.is_size() || slot.end().is_some();
        let adds_one_thing = has_word(name, &["add", "place"]);
        (slots.iter().all(is_known) && !adds_one_thing).then_some(Self { name, slots, wall_parameters: None })
    }
}

/// The fields that the glue must set, since the object does not work them out from what it is `given`.
fn open_fields<'a>(class: &'a Class, given: &[&Slot], reach: &Reach) -> Vec<Slot<'a>> {
    let is_derived = |field: &Variable| {
        field.uses.iter().any(|name| class.parameters().contains(name))
            || field.attributes.iter().any(|name| class.fields.iter().any(|other| other.name == *name))
    };
    let is_open = |field: &&Variable| reach.attributes.contains(&field.name.as_str()) && !is_derived(field);
    let is_wanted = |slot: &Slot| match slot.end() {
        // An object that reads a file finds its ends in it.
        Some(_) => given.iter().all(|other| !other.overlaps(slot) && !other.is_file()),
        None => !given.iter().any(|other| other.is_world()) || slot.kind == Kind::Number,
    };
    slots::of_variables(class.fields.iter().filter(is_open)).into_iter().filter(is_wanted).collect()
}
