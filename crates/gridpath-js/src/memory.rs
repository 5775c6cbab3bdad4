//! An allocation that fails traps, and leaves the finder that made it unusable. So a call that
//! takes memory in proportion to the map first tries for that much.

use wasm_bindgen::JsError;

/// The widest array that is kept for a map has a cost in each cell.
const BYTES_A_CELL: usize = 8;

/// Makes sure of room for this many `arrays` of a map, and for those that a search on it takes.
pub(crate) fn make_room(cells: usize, arrays: usize) -> Result<(), JsError> {
    const ARRAYS_OF_A_SEARCH: usize = 2;
    try_for(
        cells.saturating_mul(BYTES_A_CELL),
        arrays + ARRAYS_OF_A_SEARCH,
    )
}

/// Makes sure of room for about what `block`'s tables would take on a map.
///
/// That also grows the memory in one step. The allocator would grow it by 64 kB at a time, and the
/// engine's work for each step makes a large map four times as slow to prepare.
pub(crate) fn make_room_for_tables(cells: usize) -> Result<(), JsError> {
    try_for(gridpath::front_end::expected_table_bytes(cells), 1)
}

/// Pages that stay untouched take no real memory, so this costs little.
fn try_for(bytes: usize, count: usize) -> Result<(), JsError> {
    let mut held = vec![Vec::<u8>::new(); count];
    let reserved = held
        .iter_mut()
        .try_for_each(|room| room.try_reserve_exact(bytes));
    std::hint::black_box(held);
    reserved.map_err(|_| JsError::new("out of memory: call free() on the fields, searches and finders that you no longer need"))
}
