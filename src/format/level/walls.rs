//! Which tiles of a level are walls: those that the flags name, or else the one plain choice.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::{Cover, Level, Patch, PatchCost, truth};
use crate::error::{Error, Result, bail};
use crate::format::MapOptions;
use crate::format::legend::{Ground, names};
use crate::format::marks::{census, most_common, shown, some_of};
use crate::util::words::counted;

const BLOCKING: [&str; 14] = [
    "wall",
    "obstacle",
    "solid",
    "block",
    "blocked",
    "blocking",
    "blocker",
    "barrier",
    "impassable",
    "unpassable",
    "unwalkable",
    "nonwalkable",
    "notwalkable",
    "nowalk",
];
const OPEN: [&str; 4] = ["walkable", "passable", "traversable", "canwalk"];
/// What is there to be walked on, even on a collision layer.
const WAYS: [&str; 7] = ["floor", "ladder", "stair", "bridge", "road", "path", "empty"];

/// Parts of names that are only worth a guess: walls in other languages, and what a platformer stands on.
const HINTS: [&str; 10] =
    ["colis", "kollis", "obstac", "obstác", "pared", "muro", "mauer", "стен", "platform", "plataforma"];
const SCENERY: [&str; 6] = ["back", "deco", "floor", "light", "shadow", "noncoll"];

pub(super) struct Walls {
    /// For each patch.
    pub patches: Vec<bool>,
    /// Cells that are walls for having no tile.
    pub void: Vec<u32>,
    /// Whether every cell is a wall that no tile makes floor.
    pub is_the_rest: bool,
    pub account: String,
}

/// `Is_Solid` and `solids layer` are both `solid`.
fn stem(name: &str) -> String {
    let letters: String = name.to_lowercase().chars().filter(|mark| mark.is_alphabetic()).collect();
    let core = letters.trim_start_matches("is").trim_end_matches("layer").trim_end_matches("tiles");
    core.strip_suffix('s').unwrap_or(core).into()
}

pub(in crate::format) fn is_collision(name: &str) -> bool {
    let stem = stem(name);
    ["collision", "collid", "colision"].iter().any(|word| stem.contains(word)) && !stem.starts_with("no")
        || BLOCKING.contains(&stem.as_str())
}

/// A flag and its value.
type Choice = (&'static str, String);

fn with(options: &MapOptions, (flag, value): &Choice) -> MapOptions {
    let mut options = options.clone();
    match *flag {
        "--layer" => options.layer.push(value.clone()),
        "--property" => options.property = Some(value.clone()),
        _ => options.wall.push(value.clone()),
    }
    options
}

fn spelt(choices: &[Choice]) -> String {
    some_of(choices.iter().map(|(flag, value)| format!("{flag} {}", shown(value))))
}

fn words(choices: impl IntoIterator<Item = Choice>) -> impl Iterator<Item = String> {
    choices.into_iter().flat_map(|(flag, value)| [flag.into(), value])
}

impl Level {
    pub(super) fn walls(
        &self,
        options: &MapOptions,
        costs: &[PatchCost],
        warnings: &mut Vec<String>,
    ) -> Result<Walls> {
        let mut walls = self.named_walls(options)?;
        let plain = self.plain_choices();
        if !options.layer.is_empty()
            || options.property.is_some()
            || options.wall_marks().any(|wall| wall != "0")
        {
            let bare = MapOptions { wall: Vec::new(), layer: Vec::new(), property: None, ..options.clone() };
            if let ([choice], [], None) = (&plain[..], &options.layer[..], &options.property) {
                let theirs = self.named_walls(&with(&bare, choice))?.patches;
                if theirs.iter().zip(&walls.patches).any(|(&theirs, &ours)| theirs && !ours) {
                    warnings.push(format!(
                        "only what --wall names is wall; to add {0}, pass --wall {0} too",
                        shown(&choice.1)
                    ));
                }
            }
            return Ok(walls);
        }
        let bare = MapOptions { wall: Vec::new(), ..options.clone() };
        let mut found: Vec<Walls> =
            plain.iter().map(|choice| self.named_walls(&with(&bare, choice))).collect::<Result<_>>()?;
        if found.windows(2).any(|pair| pair[0].patches != pair[1].patches) {
            let message = format!("{} may each give the walls; choose. {}", spelt(&plain), self.choices());
            return Err(Error::new(message).proposing(words(self.likeliest(&plain, &found))));
        }
        found.truncate(1);
        if let Some(mut only) = found.pop() {
            let (mut ways, mut named) = (BTreeSet::new(), BTreeSet::new());
            for (patch, is_wall) in
                self.patches.iter().zip(&mut only.patches).filter(|patch| *patch.1 && plain[0].0 == "--layer")
            {
                let Some(name) = patch.tile.names.first() else { continue };
                *is_wall = !WAYS.contains(&stem(name).as_str());
                if *is_wall { &mut named } else { &mut ways }.insert(patch.tile.label());
            }
            if named.len() > 1 {
                warnings.push(format!(
                    "{} are all walls; name those that are not with --floor or --cost",
                    some_of(named)
                ));
            }
            if plain[0].0 == "--wall" {
                warnings.extend(self.doubtful_floor(&only.patches, costs));
            }
            if !ways.is_empty() {
                only.account += &format!(" but {}", some_of(ways));
            }
            let void = if walls.void.is_empty() { "" } else { " and the empty cells" };
            let account =
                format!("{}{void}, as the name suggests (see --layer, --property and --wall)", only.account);
            return Ok(Walls { account, void: walls.void, ..only });
        }
        let all_have_costs =
            self.patches.iter().zip(costs).all(|(patch, cost)| cost.is_some() || patch.tile.number.is_none());
        if !options.floor.is_empty() && options.wall.is_empty() {
            (walls.is_the_rest, walls.account) =
                (true, "the walls are the cells with no tile that --floor or --cost names".into());
        } else if options.wall.is_empty()
            && !options.weights
            && !(all_have_costs && costs.iter().any(Option::is_some))
        {
            let message = format!(
                "nothing plainly says which tiles are walls; name them with --layer, --property or --wall. {}",
                self.choices()
            );
            return Err(Error::new(message).proposing(words([self.guess()])));
        }
        Ok(walls)
    }

    /// Where a tile is a wall by its name, the other names on its layer, such as `pit`, may block too.
    fn doubtful_floor(&self, is_wall: &[bool], costs: &[PatchCost]) -> Option<String> {
        let tiles =
            || self.patches.iter().zip(is_wall).zip(costs).filter(|tile| tile.0.0.tile.number.is_some());
        let layers: HashSet<usize> = tiles().filter(|tile| *tile.0.1).map(|tile| tile.0.0.layer).collect();
        let doubtful: BTreeSet<String> = tiles()
            .filter(|((patch, is_wall), cost)| !**is_wall && cost.is_none() && layers.contains(&patch.layer))
            .map(|((patch, _), _)| &patch.tile)
            .filter(|tile| tile.names.first().is_some_and(|name| !WAYS.contains(&stem(name).as_str())))
            .map(|tile| tile.label())
            .collect();
        (!doubtful.is_empty())
            .then(|| format!("read as floor: {}; name all that block with --wall", some_of(doubtful)))
    }

    /// Among `choices`, each with the `walls` that it gives. One that leaves no floor is not likely.
    fn likeliest(&self, choices: &[Choice], walls: &[Walls]) -> Vec<Choice> {
        let leaves_floor = |walls: &Walls| {
            let patches = self.patches.iter().zip(&walls.patches).filter(|patch| *patch.1);
            patches.map(|patch| patch.0.len()).sum::<usize>() < self.size.cells()
        };
        let choices = choices.iter().zip(walls).filter(|choice| leaves_floor(choice.1));
        let (layers, others): (Vec<Choice>, Vec<Choice>) =
            choices.map(|choice| choice.0.clone()).partition(|choice| choice.0 == "--layer");
        let surest = Vec::from_iter(layers.iter().filter(|layer| stem(&layer.1).contains("coll")).cloned());
        let objects = self.patches.iter().filter(|patch| patch.tile.number.is_none());
        let object = objects.flat_map(|patch| &patch.tile.names).find(|name| is_collision(name));
        let object = Vec::from_iter(object.map(|name| ("--wall", name.clone())));
        let other = others.into_iter().take(1).collect();
        [surest, object, other, layers].into_iter().find(|guess| !guess.is_empty()).unwrap_or_default()
    }

    /// `--layer` says where the walls are. Alone, it makes all that is there wall.
    fn named_walls(&self, options: &MapOptions) -> Result<Walls> {
        if let Some(name) =
            options.layer.iter().find(|name| !self.layers.iter().any(|layer| layer.is_named(name)))
        {
            bail!("there is no layer {}. {}", shown(name), self.choices());
        }
        let is_chosen = |layer: &super::Layer| {
            options.layer.is_empty() || options.layer.iter().any(|name| layer.is_named(name))
        };
        let chosen: Vec<bool> = self.layers.iter().map(is_chosen).collect();
        let property = options.property.as_deref().map(|text| text.split_once('=').unwrap_or((text, "true")));
        if let Some((name, _)) = property
            .filter(|(name, _)| !self.patches.iter().any(|patch| self.property(patch, name).is_some()))
        {
            bail!("no tile has the property {}. {}", shown(name), self.choices());
        }
        let has_property = |patch: &Patch| {
            property.is_some_and(|(name, wanted)| {
                let is_wanted = |value: &str| {
                    value.eq_ignore_ascii_case(wanted)
                        || truth(value).is_some() && truth(value) == truth(wanted)
                };
                self.property(patch, name).is_some_and(is_wanted)
            })
        };
        let is_whole_layer =
            !options.layer.is_empty() && property.is_none() && options.wall_marks().next().is_none();
        let elsewhere: HashSet<u32> = self
            .patches
            .iter()
            .filter(|patch| !chosen[patch.layer])
            .filter_map(|patch| patch.tile.number)
            .collect();
        let is_wall = |patch: &Patch| {
            let is_end =
                [&options.start, &options.goal].into_iter().flatten().any(|end| patch.tile.is_named(end));
            // A collision layer is often painted with any tile at hand, whose cost is meant for the ground.
            let is_borrowed = self.layers[patch.layer].names.iter().any(|name| is_collision(name))
                && patch.tile.number.is_some_and(|number| elsewhere.contains(&number))
                && !patch
                    .tile
                    .names
                    .iter()
                    .any(|name| options.marks().any(|mark| super::is_listed(mark, name)));
            Ok(match self.flagged(patch, options)? {
                _ if !chosen[patch.layer] || is_end => false,
                Some(Ground::Wall) => true,
                Some(Ground::Floor(_)) => is_whole_layer && is_borrowed,
                None => is_whole_layer && !options.weights || has_property(patch),
            })
        };
        let has_void = options.weights || options.wall_marks().any(|value| names(value, "0"));
        let mut sources = Vec::from_iter(
            options
                .wall_marks()
                .map(|value| if value == "0" { "the empty cells".into() } else { shown(value) }),
        );
        sources.extend(property.map(|(name, value)| {
            format!("the tiles whose {} is {}", shown(name), crate::util::names::excerpt(value))
        }));
        sources.extend(options.weights.then(|| "the empty cells".into()));
        let place = (!options.layer.is_empty()).then(|| {
            format!(
                " on the layer{} {}",
                if options.layer.len() > 1 { "s" } else { "" },
                some_of(options.layer.iter().map(|name| shown(name)))
            )
        });
        Ok(Walls {
            patches: self.patches.iter().map(is_wall).collect::<Result<_>>()?,
            void: if has_void { self.void(&chosen) } else { Vec::new() },
            is_the_rest: false,
            account: match place {
                None if sources.is_empty() => "nothing is wall".into(),
                Some(place) if sources.is_empty() => format!("the walls are all{place}"),
                place => format!("the walls are {}{}", some_of(sources), place.unwrap_or_default()),
            },
        })
    }

    /// The cells with no numbered tile on the `chosen` layers.
    fn void(&self, chosen: &[bool]) -> Vec<u32> {
        let mut is_empty = vec![true; self.size.cells()];
        for patch in self.patches.iter().filter(|patch| chosen[patch.layer] && patch.tile.number.is_some()) {
            if let Cover::Cells(cells) = &patch.cover {
                cells.iter().for_each(|&cell| is_empty[cell as usize] = false);
            }
        }
        (0..).zip(is_empty).filter(|cell| cell.1).map(|cell| cell.0).collect()
    }

    /// Layers, properties and objects whose names say that they block. Failing those, tiles whose names do.
    fn plain_choices(&self) -> Vec<Choice> {
        let layers = |patch: &Patch| -> Vec<Choice> {
            let name = self.layers[patch.layer].names.iter().rfind(|name| is_collision(name));
            Vec::from_iter(name.map(|name| ("--layer", name.clone())))
        };
        let property = |(name, value): &(String, String)| match truth(value)? {
            true => is_collision(name).then(|| ("--property", name.clone())),
            false => OPEN.contains(&stem(name).as_str()).then(|| ("--property", format!("{name}=false"))),
        };
        let by_layer =
            self.patches.chunk_by(|a, b| a.layer == b.layer).flat_map(|patches| layers(&patches[0]));
        let mut choices: BTreeSet<Choice> = by_layer.collect();
        choices.extend(self.patches.iter().flat_map(|patch| self.properties(patch)).filter_map(property));
        // Where objects say that they block, a layer of walls may be only what is drawn.
        let has_others = !choices.is_empty();
        let is_apart = |patch: &Patch| matches!(patch.cover, Cover::Shape(_)) && layers(patch).is_empty();
        let patches = self.patches.iter().filter(|patch| !has_others || is_apart(patch));
        let names = patches.flat_map(|patch| &patch.tile.names);
        choices.extend(names.filter(|name| is_collision(name)).map(|name| ("--wall", name.clone())));
        if choices.is_empty() {
            let empty_layer = self.layers.iter().find(|layer| is_collision(&layer.names[0]));
            choices.extend(empty_layer.map(|layer| ("--layer", layer.names[0].clone())));
        }
        // Each is tried on every patch.
        choices.into_iter().take(16).collect()
    }

    /// For the user to check.
    fn guess(&self) -> Choice {
        let properties = || self.patches.iter().flat_map(|patch| self.properties(patch));
        let tiles = || self.patches.iter().filter(|patch| patch.tile.number.is_some());
        let hints = |name: &str| BLOCKING.iter().chain(&HINTS).any(|word| stem(name).contains(word));
        if let Some((name, _)) = properties()
            .find(|(name, value)| OPEN.contains(&stem(name).as_str()) && truth(value) == Some(true))
        {
            return ("--floor", name.clone());
        }
        if let Some((name, value)) = properties()
            .find(|(name, value)| (is_collision(name) || name == "shape") && truth(value) != Some(false))
        {
            return (
                "--property",
                if truth(value).is_some() { name.clone() } else { format!("{name}={value}") },
            );
        }
        if let Some(layer) = self.layers.iter().find(|layer| hints(&layer.names[0])) {
            return ("--layer", layer.names[0].clone());
        }
        if let Some(layer) = self.fullest_layer() {
            return ("--layer", layer.into());
        }
        if tiles().next().is_none_or(|first| tiles().any(|other| other.layer != first.layer)) {
            return ("--layer", "NAME".into());
        }
        let on_edge = tiles().flat_map(|patch| {
            let cells = if let Cover::Cells(cells) = &patch.cover { &cells[..] } else { &[] };
            cells
                .iter()
                .filter(|&&cell| self.size.is_on_edge(self.size.point(cell as usize)))
                .filter_map(|_| patch.tile.number)
        });
        (
            "--wall",
            most_common(Vec::from_iter(on_edge).into_iter())
                .map_or("TILE".into(), |number| number.to_string()),
        )
    }

    /// The name of the one with the most tiles, among those that leave room to walk and are not named as scenery.
    fn fullest_layer(&self) -> Option<&str> {
        let mut counts = vec![0; self.layers.len()];
        for patch in self.patches.iter().filter(|patch| matches!(patch.cover, Cover::Cells(_))) {
            counts[patch.layer] += patch.len();
        }
        let is_scenery = |name: &str| SCENERY.iter().any(|word| stem(name).contains(word));
        let layers = self.layers.iter().map(|layer| layer.names[0].as_str()).zip(counts);
        let fit = layers
            .filter(|&(name, count)| count > 0 && 10 * count < 9 * self.size.cells() && !is_scenery(name));
        fit.max_by_key(|layer| layer.1).map(|layer| layer.0)
    }

    /// All that the flags can name, with how many cells or objects have it.
    pub(super) fn choices(&self) -> String {
        let mut counts: [BTreeMap<String, usize>; 3] = Default::default();
        counts[0].extend(self.layers.iter().map(|layer| (shown(&layer.names[0]), 0)));
        for patch in &self.patches {
            let set = self
                .properties(patch)
                .filter(|(name, value)| truth(value) != Some(false) || OPEN.contains(&stem(name).as_str()));
            let properties = set.map(|(name, value)| {
                if truth(value) == Some(true) { shown(name) } else { shown(&format!("{name}={value}")) }
            });
            let labels = [(0, shown(&self.layers[patch.layer].names[0])), (2, patch.tile.label())];
            for (kind, label) in labels.into_iter().chain(properties.map(|label| (1, label))) {
                *counts[kind].entry(label).or_default() += patch.len();
            }
        }
        let lists =
            ["Layers", "Properties", "Tiles"].into_iter().zip(counts).filter(|list| !list.1.is_empty());
        let lists: String =
            lists.map(|(title, counts)| format!("\n  {title}: {}", census(counts.into_iter()))).collect();
        format!("It has {}, and these, with their counts:{lists}", counted(self.size.cells(), "cell"))
    }
}

impl Patch {
    fn len(&self) -> usize {
        if let Cover::Cells(cells) = &self.cover { cells.len() } else { 1 }
    }
}
