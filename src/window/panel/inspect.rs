//! What happens to a cell next, in plain words.

use voxlife::life::{ALIVE, Counts, EMPTY, Health, Position, Universe};

fn needs(what: &str, counts: Counts) -> String {
    if counts.span().is_some() {
        format!("{what} needs {counts}")
    } else {
        format!("this rule has no {what}")
    }
}

/// A line on the cell as it is, and one on its future.
pub fn describe(world: &Universe, cell: Position) -> [String; 2] {
    let [x, y, z] = world.frame().place(cell);
    if world.frame().scale > 0 {
        return [format!("Near {x}, {y}"), "Zoom in to see single cells.".into()];
    }
    let rule = world.rule();
    let count = world.neighbours(cell);
    let state = world.grid().get(cell);
    let dies = if rule.states() > 2 { "Starts dying" } else { "Dies" };
    let survival = needs("survival", rule.survival());
    let birth = needs("birth", rule.birth());
    let (now, next) = match (state, world.health_at(cell)) {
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
    let place = if world.size().is_flat() { format!("{x}, {y}") } else { format!("{x}, {y}, {z}") };
    [
        format!(
            "Cell {place}: {now}, with {count} live neighbour{}",
            if count == 1 { "" } else { "s" }
        ),
        next,
    ]
}

#[test]
fn a_blinker_is_explained() {
    let mut blinker = voxlife::formats::read_bytes("", b"OOO", &Default::default()).unwrap();
    let world = blinker.universe(None, None, |_| voxlife::life::Rule::LIFE).unwrap();
    assert_eq!(
        describe(&world, [10, 10, 0]),
        [
            "Cell 10, 10: alive, with 1 live neighbour",
            "Dies of too few neighbours: survival needs 2-3."
        ]
    );
    assert_eq!(describe(&world, [11, 10, 0])[1], "Survives: survival needs 2-3.");
    assert_eq!(describe(&world, [11, 9, 0])[1], "Is born: birth needs 3.");
    assert_eq!(describe(&world, [10, 9, 0])[1], "Stays empty: birth needs 3.");
}
