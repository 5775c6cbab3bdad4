//! Tiled's custom properties. One of a class type has members, which are held under dotted names.

use std::collections::BTreeMap;

use crate::error::{Parsed, excerpt, refuse};

/// A project's classes may hold no more members than this, those of their members included.
const MOST_MEMBERS: usize = 1_000_000;
/// Nor may they be nested deeper, as they would be if one held itself.
const MOST_DEPTH: usize = 32;

#[derive(Clone, Default)]
pub(crate) struct Properties {
    /// Each value as text, by a name such as `solid` or `physics.solid`.
    values: BTreeMap<String, String>,
    /// The class of each property that has members, by their prefix, such as `physics.`. That of
    /// their owner has an empty prefix.
    classes: BTreeMap<String, String>,
}

impl Properties {
    /// Those of an owner of this class, which may be empty, before it sets any.
    pub(crate) fn of_class(class: String) -> Self {
        let mut properties = Self::default();
        properties.set_class(String::new(), class);
        properties
    }

    pub(crate) fn set(&mut self, name: String, value: String) {
        self.values.insert(name, value);
    }

    /// Makes the properties that begin with `prefix` the members of `class`, if that is named.
    pub(crate) fn set_class(&mut self, prefix: String, class: String) {
        if !class.is_empty() {
            self.classes.insert(prefix, class);
        }
    }

    /// These, and of `lower` those that they lack.
    pub(crate) fn over(mut self, lower: &Self) -> Self {
        self.fill_in("", lower);
        self
    }

    fn fill_in(&mut self, prefix: &str, defaults: &Self) {
        for (own, defaults) in [
            (&mut self.values, &defaults.values),
            (&mut self.classes, &defaults.classes),
        ] {
            for (name, value) in defaults {
                own.entry(format!("{prefix}{name}"))
                    .or_insert_with(|| value.clone());
            }
        }
    }

    /// The value of the property with this whole name, or else of the members whose names end so.
    pub(crate) fn get(&self, name: &str) -> Parsed<Option<&str>> {
        if let Some(value) = self.values.get(name) {
            return Ok(Some(value));
        }
        let mut members = self.iter().filter(|(whole, _)| is_named(whole, name));
        let Some((first, value)) = members.next() else {
            return Ok(None);
        };
        match members.find(|&(_, other)| other != value) {
            Some((second, _)) => refuse(format!(
                "the members {} and {} differ, so name one of them in full",
                excerpt(first),
                excerpt(second)
            )),
            None => Ok(Some(value)),
        }
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.iter().any(|(whole, _)| is_named(whole, name))
    }

    /// Each whole name with its value.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.values.iter().map(|(name, value)| (&**name, &**value))
    }

    /// The classes whose defaults count.
    pub(crate) fn classes(&self) -> impl Iterator<Item = &str> {
        self.classes.values().map(String::as_str)
    }
}

/// Whether `name` is all of `whole`, or its last parts.
pub(crate) fn is_named(whole: &str, name: &str) -> bool {
    whole
        .strip_suffix(name)
        .is_some_and(|prefix| prefix.is_empty() || prefix.ends_with('.'))
}

/// The default members of each class of a project.
#[derive(Default)]
pub(crate) struct Classes(BTreeMap<String, Properties>);

impl Classes {
    /// `own` has only what each class sets itself, and not the defaults of its members' classes.
    pub(crate) fn new(own: BTreeMap<String, Properties>) -> Parsed<Self> {
        let (mut classes, mut waiting, mut members) = (Self::default(), own, 0);
        for _ in 0..MOST_DEPTH {
            let is_ready =
                |class: &Properties| !class.classes().any(|inner| waiting.contains_key(inner));
            let ready = waiting.iter().filter(|(_, class)| is_ready(class));
            let ready: Vec<String> = ready.map(|(name, _)| name.clone()).collect();
            for (name, class) in ready.iter().filter_map(|name| waiting.remove_entry(name)) {
                let inner = class.classes().filter_map(|inner| classes.0.get(inner));
                members += inner
                    .map(|inner| inner.values.len() + inner.classes.len())
                    .sum::<usize>();
                if members > MOST_MEMBERS {
                    return refuse(format!(
                        "the classes are past the limit of {MOST_MEMBERS} members"
                    ));
                }
                classes.0.insert(name, classes.complete(class));
            }
        }
        match waiting.keys().next() {
            Some(name) => refuse(format!(
                "the class {} is nested more than {MOST_DEPTH} deep",
                excerpt(name)
            )),
            None => Ok(classes),
        }
    }

    /// `properties`, with the defaults of their classes for what they do not set.
    pub(crate) fn complete(&self, mut properties: Properties) -> Properties {
        // What an outer class sets for a member comes before that member's own defaults.
        for (prefix, class) in properties.classes.clone() {
            if let Some(defaults) = self.0.get(&class) {
                properties.fill_in(&prefix, defaults);
            }
        }
        properties
    }
}
