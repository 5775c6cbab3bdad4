use grid_core::SolverInfo;

/// Every solver that this build has. The command line, the conformance suite, the benchmarks and
/// the reports all read this list.
pub(crate) const SOLVERS: &[SolverInfo] = &[
    #[cfg(feature = "reference")]
    solver_naive::NAIVE,
    #[cfg(feature = "reference")]
    solver_heap::HEAP,
    #[cfg(feature = "array")]
    solver_array::ARRAY,
    #[cfg(feature = "block")]
    solver_block::BLOCK,
    #[cfg(feature = "jps")]
    solver_jps::JPS,
    #[cfg(feature = "flood")]
    solver_flood::FLOOD,
    #[cfg(feature = "hub")]
    solver_hub::HUB,
    #[cfg(feature = "reference")]
    solver_theta::THETA,
    #[cfg(feature = "taut")]
    solver_taut::TAUT,
];

pub(crate) fn named(name: &str) -> Option<&'static SolverInfo> {
    SOLVERS.iter().find(|info| info.name == name)
}
