//! Several kinds of unit on one map.

use super::*;

#[test]
fn every_profile_follows_the_worlds_edits() {
    let legends = [
        Legend::new().wall(1).weight(2, 3.0).weight(3, 0.5),
        Legend::new().wall(2).wall(3),
        Legend::new().wall(1).weight(3, 9.0),
    ];
    for seed in 0..28 {
        let (random, rules) = (&mut Random::new(seed), all_rules()[seed as usize % 14]);
        let value = |random: &mut Random| [1u8, 2, 3].get(random.below(30)).copied().unwrap_or(0);
        let mut world = World::from_fn(40, 33, rules, |_, _| value(random)).unwrap();
        let ids = [0, 1, 2].map(|index| {
            world
                .add(Profile::new(legends[index].clone()).agent_size(index + 1))
                .unwrap()
        });
        for round in 0..6 {
            for _ in 0..4 {
                let rect = any_rect(random, world.finder(ids[0]).grid(), 5);
                world.set_rect(rect, random.below(4) as u8).unwrap();
            }
            for (index, id) in ids.into_iter().enumerate() {
                let grid = legends[index]
                    .grid(40, 33, |x, y| world.get((x, y)).unwrap())
                    .unwrap();
                assert!(world.finder(id).grid() == &grid);
                let view = positions(&grid, index + 1);
                for ends in grid_gen::queries(&view, rules, 3, round) {
                    let cost = world
                        .finder(id)
                        .cost_in(&mut Workspace::new(), ends.0, ends.1)
                        .unwrap();
                    assert_eq!(
                        cost.map(Cost::ticks),
                        Oracle::default().cost(&view, rules, ends)
                    );
                }
            }
        }
    }
}

#[test]
fn an_edit_that_one_profile_refuses_reaches_none() {
    let mut world = World::new(&[[0u8; 4]; 4], Rules::default()).unwrap();
    let first = world.add(Profile::new(Legend::new().wall(1))).unwrap();
    world
        .add(Profile::new(Legend::new().weight(1, 2.0)).solver("jps".parse().unwrap()))
        .unwrap();
    assert!(matches!(
        world.set((1, 1), 1),
        Err(Error::Unsupported { .. })
    ));
    assert!(matches!(world.set((4, 1), 1), Err(Error::Outside { .. })));
    assert!(world.get((1, 1)) == Some(0) && !world.finder(first).grid().is_wall((1, 1)));
}

#[test]
fn a_removed_profile_has_no_say_and_the_others_keep_their_ids() {
    let mut world = World::new(&[[0u8; 4]; 4], Rules::default()).unwrap();
    let picky = world
        .add(Profile::new(Legend::new()).solver("jps".parse().unwrap()))
        .unwrap();
    let other = world.add(Profile::new(Legend::new().wall(1))).unwrap();
    assert!(world.set_barrier((0, 0), (0, 1), true).is_err());
    assert_eq!(world.remove(picky).unwrap().solver(), "jps");
    world.set_barrier((0, 0), (0, 1), true).unwrap();
    world.set((2, 2), 1).unwrap();
    assert!(world.finder(other).grid().is_wall((2, 2)));
    assert_ne!(world.add(Profile::new(Legend::new())).unwrap(), picky);
    assert!(world.remove(picky).is_none());
}
