//! A small colony in the terminal. Workers and carts go to and fro between their homes and their
//! work, around each other, while a road is built. `colony.rs` has the game.

mod colony;

use colony::Colony;

fn main() -> Result<(), gridpath::Error> {
    let mut colony = Colony::new(1)?;
    for frame in 1..=300 {
        colony.frame()?;
        if frame % 100 == 0 {
            println!("{colony}");
        }
    }
    println!(
        "after 300 frames, {} loads have come home",
        colony.deliveries
    );
    Ok(())
}
