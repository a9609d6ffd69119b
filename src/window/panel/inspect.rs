//! What happens to a cell next, in plain words.

use voxlife::life::{ALIVE, Counts, EMPTY, Health, Place, Universe};

fn needs(what: &str, counts: Counts) -> String {
    if counts.span().is_some() {
        format!("{what} needs {counts}")
    } else {
        format!("this rule has no {what}")
    }
}

/// A line on the cell as it is, and one on its future.
pub fn describe(whole: &Universe, place: Place) -> Option<[String; 2]> {
    let [x, y, z] = place;
    let frame =
        if whole.is_endless() { whole.tight_frame([place; 2]).ok()? } else { whole.frame() };
    let (world, cell) = (whole.cropped(frame).ok()?, frame.cell(place)?);
    let rule = world.rule();
    let count = world.neighbours(cell);
    let state = world.grid().get(cell);
    let dies = if rule.states() > 2 { "Starts dying" } else { "Dies" };
    let survival = needs("survival", rule.survival());
    let birth = needs("birth", rule.birth());
    let walls = world.walls();
    let forced = world.forced(cell);
    let (now, next) = match (state, world.health_at(cell)) {
        _ if forced == Some(ALIVE) => ("fixed", "Always lives, whatever its neighbours.".into()),
        _ if walls.is_some_and(|walls| walls.get(cell) == ALIVE) => {
            ("wall", "Never lives, whatever its neighbours.".into())
        }
        _ if forced == Some(EMPTY) => ("empty", "Never lives: it is outside the site.".into()),
        (EMPTY, _) if rule.birth().contains(count) && !world.gives_birth(cell) => {
            ("empty", "Stays empty: this shape gives no birth.".into())
        }
        (ALIVE, Health::Lonely | Health::Crowded) if rule.survival().contains(count) => {
            ("alive", format!("{dies}: this shape does not survive."))
        }
        (EMPTY, _) if rule.birth().contains(count) => ("empty", format!("Is born: {birth}.")),
        (EMPTY, _) => ("empty", format!("Stays empty: {birth}.")),
        (ALIVE, Health::Surviving) => ("alive", format!("Survives: {survival}.")),
        (ALIVE, Health::Lonely) => ("alive", format!("{dies} of too few neighbours: {survival}.")),
        (ALIVE, Health::Crowded) => {
            ("alive", format!("{dies} of too many neighbours: {survival}."))
        }
        _ => match rule.states() - u16::from(state) {
            1 => ("dying", "Is empty next, whatever its neighbours.".into()),
            left => {
                ("dying", format!("Fades for {left} more generations, whatever its neighbours."))
            }
        },
    };
    let place = if world.is_flat() { format!("{x}, {y}") } else { format!("{x}, {y}, {z}") };
    Some([
        format!(
            "Cell {place}: {now}, with {count} live neighbour{}",
            if count == 1 { "" } else { "s" }
        ),
        next,
    ])
}

#[test]
fn a_blinker_is_explained() {
    let mut blinker = voxlife::formats::read_bytes("", b"OOO", &Default::default()).unwrap();
    let world = blinker.universe(None, None, |_| voxlife::life::Rule::LIFE).unwrap();
    assert_eq!(
        describe(&world, [10, 10, 0]).unwrap(),
        [
            "Cell 10, 10: alive, with 1 live neighbour",
            "Dies of too few neighbours: survival needs 2-3."
        ]
    );
    assert_eq!(describe(&world, [11, 10, 0]).unwrap()[1], "Survives: survival needs 2-3.");
    assert_eq!(describe(&world, [11, 9, 0]).unwrap()[1], "Is born: birth needs 3.");
    assert_eq!(describe(&world, [10, 9, 0]).unwrap()[1], "Stays empty: birth needs 3.");
}

#[test]
fn a_site_has_the_last_word_on_its_cells() {
    use voxlife::life::Part;

    let mut blinker = voxlife::formats::read_bytes("", b"OOO", &Default::default()).unwrap();
    let world = blinker.universe(None, None, |_| voxlife::life::Rule::LIFE).unwrap();
    let world = world.under(world.rule(), Default::default()).unwrap();
    let cells = |cells: &[[u32; 3]]| {
        let mut grid = voxlife::life::Grid::new(world.size());
        for &cell in cells {
            grid.set(cell, ALIVE);
        }
        grid
    };
    // By the rule alone, the first would die and the other two would be born.
    let (fixed, wall, outside) = ([10, 10, 0], [11, 9, 0], [11, 11, 0]);
    let site = (world.site_or_open().with(Part::Room, &cells(&[[11, 10, 0], [12, 10, 0], wall])))
        .with(Part::Fixed, &cells(&[fixed]))
        .with(Part::Walls, &cells(&[wall]));
    let world = world.in_site(Some(site)).unwrap();
    assert_eq!(
        describe(&world, fixed.map(i128::from)).unwrap(),
        ["Cell 10, 10: fixed, with 1 live neighbour", "Always lives, whatever its neighbours."]
    );
    assert_eq!(
        describe(&world, wall.map(i128::from)).unwrap(),
        ["Cell 11, 9: wall, with 3 live neighbours", "Never lives, whatever its neighbours."]
    );
    assert_eq!(
        describe(&world, outside.map(i128::from)).unwrap()[1],
        "Never lives: it is outside the site."
    );
    assert_eq!(describe(&world, [11, 10, 0]).unwrap()[1], "Survives: survival needs 2-3.");
}
