use grid_core::Rules;
use grid_gen::Kind;
use grid_io::Source;

/// Where a map comes from.
#[derive(Clone)]
pub(crate) enum Supply {
    Generated(Kind, Rules),
    Found(Source),
}

/// A workload that is not read yet.
#[derive(Clone)]
pub(crate) struct Item {
    pub(crate) name: String,
    pub(crate) supply: Supply,
    pub(crate) has_added_edits: bool,
}

impl Item {
    pub(crate) fn new(name: &str, supply: Supply) -> Self {
        Self {
            name: name.to_owned(),
            supply,
            has_added_edits: false,
        }
    }

    /// The same map and queries, with edits between them.
    pub(crate) fn with_edits(self) -> Self {
        Self {
            name: format!("{}+edits", self.name),
            has_added_edits: true,
            ..self
        }
    }

    pub(crate) fn source(&self) -> Option<&Source> {
        if let Supply::Found(source) = &self.supply {
            Some(source)
        } else {
            None
        }
    }
}
