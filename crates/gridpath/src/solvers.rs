use grid_core::{AnySolver, LoadError, Map, Rules, Setup, Solver, Unsupported};

type Prepared<E> = Result<Box<dyn AnySolver>, E>;

/// Every solver. The command line, the conformance suite, the benchmarks and the reports all read
/// this list.
pub const SOLVERS: &[SolverInfo] = &[
    #[cfg(feature = "reference")]
    SolverInfo {
        reference: true,
        slow: true,
        ..SolverInfo::of::<solver_naive::Naive>("naive")
    },
    #[cfg(feature = "reference")]
    SolverInfo {
        reference: true,
        ..SolverInfo::of::<solver_heap::Heap>("heap")
    },
    SolverInfo::of::<solver_array::Array>("array"),
    SolverInfo::of::<solver_block::Block>("block"),
    SolverInfo::of::<solver_jps::Jps>("jps"),
    SolverInfo::of::<solver_flood::Flood>("flood"),
    SolverInfo::of::<solver_hub::Hub>("hub"),
];

/// One entry in the list of solvers.
#[derive(Clone, Copy, Debug)]
pub struct SolverInfo {
    /// Its name on the command line and in results.
    pub name: &'static str,
    /// Whether it follows edits.
    pub editable: bool,
    /// Whether it is a yardstick and not for shipping. These need the `reference` feature.
    pub reference: bool,
    /// Whether a query can take minutes, so that a harness should give it only a few.
    pub slow: bool,
    /// What may follow its name after a colon, such as a heuristic.
    pub variants: &'static [&'static str],
    pub(crate) is_exact: fn(Option<&str>, Rules) -> bool,
    pub(crate) prepare: fn(&Map, &mut Setup) -> Prepared<Unsupported>,
    pub(crate) load: fn(&[u8], &Map) -> Prepared<LoadError>,
}

impl SolverInfo {
    /// All that `S` declares about itself.
    pub(crate) const fn of<S: Solver>(name: &'static str) -> Self {
        Self {
            name,
            editable: S::ABILITIES.follows_edits,
            reference: false,
            slow: false,
            variants: S::VARIANTS,
            is_exact: S::is_exact,
            prepare: |map, setup| {
                S::ABILITIES.check(map)?;
                Ok(Box::new(S::prepare_with(map, setup)?))
            },
            load: |bytes, map| Ok(Box::new(S::load(bytes, map)?)),
        }
    }

    pub(crate) fn named(name: &str) -> Option<&'static Self> {
        SOLVERS.iter().find(|info| info.name == name)
    }
}
