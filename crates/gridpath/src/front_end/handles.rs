//! Finders and worlds as objects of a language that decides for itself when to free them.

use std::sync::Arc;

use super::shared::Shared;
use crate::{Error, Hexagons, Pathfinder, ProfileId, Rules, World};

/// A world that lives as long as any of its profiles' finders.
pub struct SharedWorld(Arc<Shared<World<f64>>>);

/// A finder of its own, or that of a world's profile. Dropping that takes the profile out.
pub struct SharedFinder(Home);

enum Home {
    Own(Box<Shared<Pathfinder>>),
    Profile(SharedWorld, ProfileId),
}

impl SharedWorld {
    /// The world whose cells hold `value(x, y)`.
    pub fn new(
        (width, height): (usize, usize),
        rules: Rules,
        hexagons: Option<Hexagons>,
        value: impl FnMut(usize, usize) -> f64,
    ) -> Result<Self, Error> {
        let mut world = World::from_fn(width, height, rules, value)?;
        if let Some(layout) = hexagons {
            world = world.with_hexagons(layout)?;
        }
        Ok(Self(Arc::new(Shared::new(world))))
    }

    /// The finder of the profile that `add` adds.
    pub fn add_by(
        &self,
        add: impl FnOnce(&mut World<f64>) -> Result<ProfileId, Error>,
    ) -> Result<SharedFinder, Error> {
        let id = self.edit(add)?;
        Ok(SharedFinder(Home::Profile(Self(Arc::clone(&self.0)), id)))
    }

    /// Reads it, beside any other threads that do.
    pub fn read<T>(&self, read: impl FnOnce(&World<f64>) -> T) -> T {
        read(&self.0.read())
    }

    /// Edits it, once no other thread uses it.
    pub fn edit<T>(&self, edit: impl FnOnce(&mut World<f64>) -> T) -> T {
        edit(&mut self.0.write())
    }

    /// False in a process that was forked while another thread used it.
    pub fn is_usable(&self) -> bool {
        self.0.is_usable()
    }
}

impl From<Pathfinder> for SharedFinder {
    fn from(finder: Pathfinder) -> Self {
        Self(Home::Own(Box::new(Shared::new(finder))))
    }
}

impl SharedFinder {
    /// Queries it, beside any other threads that do.
    #[inline]
    pub fn read<T>(&self, query: impl FnOnce(&Pathfinder) -> T) -> T {
        let (finder, world);
        query(match &self.0 {
            Home::Own(shared) => {
                finder = shared.read();
                &finder
            }
            Home::Profile(shared, id) => {
                world = shared.0.read();
                world.finder(*id)
            }
        })
    }

    /// Edits it, once no other thread uses it. A profile refuses.
    pub fn edit(
        &self,
        edit: impl FnOnce(&mut Pathfinder) -> Result<(), Error>,
    ) -> Result<(), Error> {
        match &self.0 {
            Home::Own(finder) => edit(&mut finder.write()),
            Home::Profile(..) => Err(Error::Conflict {
                what: "a profile",
                why: "is edited through its world",
            }),
        }
    }

    /// As [`SharedWorld::is_usable`].
    pub fn is_usable(&self) -> bool {
        match &self.0 {
            Home::Own(finder) => finder.is_usable(),
            Home::Profile(world, _) => world.is_usable(),
        }
    }
}

impl Drop for SharedFinder {
    fn drop(&mut self) {
        if let Home::Profile(world, id) = &self.0
            && world.is_usable()
        {
            world.edit(|world| world.remove(*id));
        }
    }
}
