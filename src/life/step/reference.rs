//! The rules as the manual states them, one cell at a time. The fast stepper is tested against it.

use crate::life::{ALIVE, EMPTY, Edges, Grid, Rule, State};

pub(in crate::life) fn step(grid: &Grid, rule: Rule, edges: Edges) -> Grid {
    let [width, height, depth] = grid.size().sides();
    let index = |[x, y, z]: [u32; 3]| {
        (z as usize * height as usize + y as usize) * width as usize + x as usize
    };
    let mut states = vec![EMPTY; grid.size().cells() as usize];
    for (cell, state) in grid.cells() {
        states[index(cell)] = state;
    }
    let offsets: Vec<_> = rule.neighbourhood().offsets_in(grid.size()).collect();
    let mut next = grid.clone();
    let mut editor = next.edit();
    for z in 0..depth {
        for y in 0..height {
            for x in 0..width {
                let neighbours = offsets
                    .iter()
                    .filter_map(|&offset| edges.beside([x, y, z], offset, grid.size()));
                let count = neighbours.filter(|&cell| states[index(cell)] == ALIVE).count();
                let state = states[index([x, y, z])];
                let is_alive = |cell: i32| {
                    let beside =
                        edges.beside([x, y, z], [cell % 3 - 1, cell / 3 - 1, 0], grid.size());
                    beside.is_some_and(|cell| states[index(cell)] == ALIVE)
                };
                let lives = match rule.shapes {
                    Some(shapes) => {
                        shapes.lives((0..9).map(|cell| usize::from(is_alive(cell)) << cell).sum())
                    }
                    None if state == ALIVE => rule.survival().contains(count as u32),
                    None => rule.birth().contains(count as u32),
                };
                editor.fill([x, y, z], 1, next_state(rule, state, lives));
            }
        }
    }
    next
}

fn next_state(rule: Rule, state: State, lives: bool) -> State {
    match state {
        EMPTY => lives.into(),
        ALIVE if lives => ALIVE,
        _ => ((u16::from(state) + 1) % rule.states()) as State,
    }
}
