//! The functions and methods that could be the search.

use super::object::Object;
use super::outline::{Class, Function, Outline, Variable};
use super::reach::Reach;
use super::slots::{self, Slot};
use crate::glue::roles::{End, Role, has_word, rank_as_search};

/// Following the calls of every function in a large file would take long.
const MOST_CANDIDATES: usize = 40;
const OF_A_QUEUE: &[&str] =
    &["append", "push", "heappush", "add", "put", "enqueue", "pop", "shift", "remove", "min"];
const SHOWS: &[&str] = &["draw", "show", "print", "plot", "display", "visualize", "animate", "reconstruct"];
const WRITES: &[&str] =
    &["write", "save", "savefig", "imwrite", "dump", "writeFile", "writeFileSync", "unlink", "rmtree"];

pub(crate) struct Entry<'a> {
    pub(super) outline: &'a Outline,
    class: Option<&'a Class>,
    pub(super) function: &'a Function,
    pub(super) reach: Reach<'a>,
    pub(super) arguments: Vec<Slot<'a>>,
    /// For a method that is not static, the object on which it is called.
    pub(super) solver: Option<Object<'a>>,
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
        // The glue may also make the file's objects and call their methods, and those may read the grid and its size.
        let of_objects = Reach::of(
            outline,
            outline.classes.iter().flat_map(|class| class.constructor.iter().chain(&class.methods)),
        );
        let is_used = |global: &&Variable| {
            let is_an_end = matches!(Role::of(&global.name), Some(Role::Cell(_)));
            reach.mentions(global) || of_objects.mentions(global) && !is_an_end
        };
        let globals = slots::of_variables(outline.globals.iter().filter(is_used));
        let mut parameters = built.map(slots::of_constructor).unwrap_or_default();
        let in_constructor = parameters.len();
        parameters.extend(slots::of_parameters(function));
        find_a_grid_by_its_use(&mut parameters, &reach);
        give_out_missing_roles(
            &mut parameters,
            globals.iter().any(|slot| slot.is_world() && reach.has_word(slot.name)),
        );
        let arguments = parameters.split_off(in_constructor);
        let solver = built.map(|class| Object::new(class, parameters, &arguments, &reach));
        Self { outline, class, function, reach, arguments, solver, globals }
    }

    /// It will be called many times, so a test or a demonstration that may write files is left alone.
    fn could_search(&self) -> bool {
        let Function { name, code, .. } = self.function;
        let is_named_so = rank_as_search(name).is_some()
            && Role::of(name).is_none_or(|role| !matches!(role, Role::Cell(_)));
        let only_calls_others = !code.contains("while");
        let may_write = only_calls_others && WRITES.iter().any(|word| self.reach.has_word(word));
        (self.has_a_queue() || is_named_so)
            && !code.is_empty()
            && !may_write
            && !has_word(name, &["test", "should"])
    }

    fn has_a_queue(&self) -> bool {
        self.reach.has_word("while") && OF_A_QUEUE.iter().any(|word| self.reach.has_word(word))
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
        let is_own = |slot: &&Slot| self.reach.has_word(slot.name);
        self.globals.iter().filter(is_own).any(|slot| slot.is_world() || slot.is_size())
    }

    /// A line that compares something with a number that could be its size. Glue cannot change that.
    pub fn line_with_a_size(&self) -> Option<&str> {
        let number = |rest: &str| {
            rest.trim_start_matches(['=', ' ']).split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
        };
        // A loop over the moves counts to 4 or to 8.
        let is_a_size = |number: u32| (5..500).contains(&number) && number != 8;
        self.reach
            .code
            .lines()
            .map(str::trim)
            .find(|line| line.split(['<', '>']).skip(1).filter_map(number).any(is_a_size))
    }

    /// Whether both its name and its code say so.
    pub fn is_surely_a_search(&self) -> bool {
        rank_as_search(&self.function.name).is_some()
            && self.has_a_queue()
            && !has_word(&self.function.name, SHOWS)
    }

    pub(super) fn slots(&self) -> impl Iterator<Item = &Slot<'a>> + Clone {
        self.arguments.iter().chain(self.solver.iter().flat_map(Object::slots)).chain(&self.globals)
    }

    /// Whether it takes a list to put the path in.
    pub(super) fn takes_a_path(&self) -> bool {
        self.arguments.iter().any(|slot| slot.role == Some(Role::Path) && slot.is_required)
    }
}

/// As in `solve(m, a, b)`, where `m` would otherwise be a size.
fn find_a_grid_by_its_use(parameters: &mut [Slot], reach: &Reach) {
    if !parameters.iter().any(Slot::is_world)
        && let Some(slot) =
            parameters.iter_mut().find(|slot| slot.end().is_none() && reach.indexes_twice(slot.name))
    {
        slot.role = Some(Role::Grid);
    }
}

/// The parameters whose names say nothing get, in order, what nothing else takes.
fn give_out_missing_roles(parameters: &mut [Slot], has_a_global_grid: bool) {
    let has_world = has_a_global_grid || parameters.iter().any(Slot::is_world);
    let ends = [End::Start, End::Goal]
        .into_iter()
        .filter(|&end| parameters.iter().all(|slot| slot.end() != Some(end)));
    let missing: Vec<Role> =
        (!has_world).then_some(Role::Grid).into_iter().chain(ends.map(Role::Cell)).collect();
    let is_unknown =
        |slot: &&mut Slot| slot.is_required && slot.role.is_none() && slot.usual_value().is_none();
    let unknown: Vec<&mut Slot> = parameters.iter_mut().filter(is_unknown).collect();
    // Two are likelier to be the two ends than a grid and one end.
    let skipped = usize::from(missing.len() == 3 && unknown.len() == 2);
    for (slot, &role) in unknown.into_iter().zip(&missing[skipped..]) {
        slot.role = Some(role);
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
