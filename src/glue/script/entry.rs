//! The functions and methods that could be the search.

use super::outline::{Class, Function, Outline};
use super::reach::Reach;
use super::slots::{self, Slot};
use crate::glue::roles::{End, Role, rank_as_search};

/// Following the calls of every function in a large file would take long.
const MOST_CANDIDATES: usize = 40;

pub(crate) struct Entry<'a> {
    pub(super) outline: &'a Outline,
    pub(super) class: Option<&'a Class>,
    pub(super) function: &'a Function,
    pub(super) reach: Reach<'a>,
    pub(super) arguments: Vec<Slot<'a>>,
    pub(super) constructor: Vec<Slot<'a>>,
    pub(super) fields: Vec<Slot<'a>>,
    pub(super) globals: Vec<Slot<'a>>,
}

impl<'a> Entry<'a> {
    /// Likeliest first. With a `name`, only the function, the method or the methods of the class that is so named.
    pub fn all(outline: &'a Outline, name: Option<&str>) -> Vec<Self> {
        let functions = outline.functions.iter().map(|function| (None, function));
        let methods = |class: &'a Class| class.methods.iter().map(move |method| (Some(class), method));
        let is_wanted = |&(class, function): &(Option<&Class>, &Function)| match name {
            Some(name) => {
                [full_name(class, function).as_str(), &function.name].contains(&name)
                    || class.is_some_and(|class| class.name == name)
            }
            None => !function.is_imported,
        };
        let mut candidates: Vec<_> =
            functions.chain(outline.classes.iter().flat_map(methods)).filter(is_wanted).collect();
        candidates.sort_by_key(|&(class, function)| rank(class, function));
        let entries = candidates
            .into_iter()
            .take(MOST_CANDIDATES)
            .map(|(class, function)| Self::new(outline, class, function));
        let mut entries: Vec<Self> = entries.filter(|entry| name.is_some() || entry.could_search()).collect();
        entries.sort_by_key(|entry| (!entry.has_a_queue(), !entry.slots().any(Slot::is_world)));
        entries
    }

    fn new(outline: &'a Outline, class: Option<&'a Class>, function: &'a Function) -> Self {
        let built = class.filter(|_| !function.is_static);
        let reach = Reach::of(
            outline,
            built.and_then(|class| class.constructor.as_ref()).into_iter().chain([function]),
        );
        let mut entry = Self {
            outline,
            class,
            function,
            arguments: slots::of_parameters(function),
            constructor: built.map(slots::of_constructor).unwrap_or_default(),
            fields: Vec::new(),
            globals: slots::of_variables(
                outline.globals.iter().filter(|global| reach.uses.contains(&&*global.name)),
            ),
            reach,
        };
        entry.find_a_grid_by_its_use();
        if let Some(class) = built {
            let given: Vec<&Slot> = entry.constructor.iter().chain(&entry.arguments).collect();
            entry.fields = slots::of_fields(class, &given, &entry.reach);
        }
        entry.give_out_missing_roles();
        entry
    }

    /// As in `solve(m, a, b)`, where `m` would otherwise be a size.
    fn find_a_grid_by_its_use(&mut self) {
        if !self.constructor.iter().chain(&self.arguments).any(Slot::is_world) {
            let mut parameters = self.constructor.iter_mut().chain(&mut self.arguments);
            if let Some(slot) = parameters.find(|slot| self.reach.indexes_twice(slot.name)) {
                slot.role = Some(Role::Grid);
            }
        }
    }

    /// The parameters whose names say nothing get, in order, what nothing else takes.
    fn give_out_missing_roles(&mut self) {
        let has_world = self.slots().any(Slot::is_world);
        let is_parameter =
            |end| self.constructor.iter().chain(&self.arguments).any(|slot| slot.end() == Some(end));
        let ends = [End::Start, End::Goal].into_iter().filter(|&end| !is_parameter(end)).map(Role::Cell);
        let missing: Vec<Role> = (!has_world).then_some(Role::Grid).into_iter().chain(ends).collect();
        let parameters = self.constructor.iter_mut().chain(&mut self.arguments);
        let unknown: Vec<&mut Slot> =
            parameters.filter(|slot| slot.is_required && slot.role.is_none()).collect();
        // Two are likelier to be the two ends than a grid and one end.
        let skipped = usize::from(missing.len() == 3 && unknown.len() == 2);
        for (slot, &role) in unknown.into_iter().zip(&missing[skipped..]) {
            slot.role = Some(role);
        }
    }

    fn could_search(&self) -> bool {
        let loops = ["while", "for"].iter().any(|word| self.reach.has_word(word));
        loops && (self.has_a_queue() || rank_as_search(&self.function.name).is_some())
    }

    fn has_a_queue(&self) -> bool {
        let takes = [
            "pop", "popleft", "heappop", "shift", "splice", "remove", "get", "dequeue", "min", "poll", "del",
        ];
        self.reach.has_word("while") && takes.iter().any(|word| self.reach.has_word(word))
    }

    /// `function` or `Class.method`.
    pub fn name(&self) -> String {
        full_name(self.class, self.function)
    }

    /// The global names that it may use.
    pub fn uses(&self) -> &[&str] {
        &self.reach.uses
    }

    /// Whether it takes the grid or its size from a global, so that a plain call would be unfair to it.
    pub fn has_grid_in_globals(&self) -> bool {
        self.globals.iter().any(|slot| slot.is_world() || slot.is_size())
    }

    pub(super) fn slots(&self) -> impl Iterator<Item = &Slot<'a>> + Clone {
        self.constructor.iter().chain(&self.arguments).chain(&self.fields).chain(&self.globals)
    }
}

fn full_name(class: Option<&Class>, function: &Function) -> String {
    class.map_or(function.name.clone(), |class| format!("{}.{}", class.name, function.name))
}

/// A method is as likely as the better of its own name and its class's, if its own says anything.
fn rank(class: Option<&Class>, function: &Function) -> (bool, usize, usize) {
    let own = rank_as_search(&function.name);
    let of_class = class.and_then(|class| rank_as_search(&class.name));
    (own.is_none(), own.into_iter().chain(of_class).min().unwrap_or(usize::MAX), own.unwrap_or(usize::MAX))
}
