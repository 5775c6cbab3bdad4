//! Which lines are tangent at a corner, and on which side they have its wall.

/// The quadrants round a lattice point, as the signs of `x` and `y`.
pub(super) const QUADRANTS: [[i64; 2]; 4] = [[-1, -1], [1, -1], [-1, 1], [1, 1]];

/// The quadrants that walls fill at a corner. Only for a square agent can there be more than one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Walls(pub(super) u8);

/// The sides of a line on which it grazes a wall. It has none if it is not tangent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sides(u8);

impl Sides {
    /// No side.
    pub const NONE: Self = Self(0);

    /// Whether it has the side toward which the cross product of a turn is positive, for 0, or
    /// negative, for 1.
    #[inline(always)]
    pub fn has(self, side: usize) -> bool {
        self.0 >> side & 1 != 0
    }
}

/// For each set of walls, and each sign of a direction's `x` and `y`.
const SIDES: [[u8; 9]; 16] = {
    let (mut sides, mut index) = ([[0; 9]; 16], 0);
    while index < 16 * 9 * 4 {
        let (walls, signs, quadrant) = (index / 36, index / 4 % 9, index % 4);
        let (x, y, [wall_x, wall_y]) = (
            signs as i64 % 3 - 1,
            signs as i64 / 3 - 1,
            QUADRANTS[quadrant],
        );
        let cross = x * wall_y - y * wall_x;
        if walls >> quadrant & 1 != 0 && cross != 0 {
            sides[walls][signs] |= if cross > 0 { 1 } else { 2 };
        }
        index += 1;
    }
    sides
};

impl Walls {
    /// The sides on which a line in this direction through the corner grazes a wall.
    #[inline(always)]
    pub fn sides(self, [x, y]: [i64; 2]) -> Sides {
        Sides(SIDES[usize::from(self.0) % 16][(x.signum() + 3 * y.signum() + 4) as usize])
    }
}
