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
                editor.fill([x, y, z], 1, next_state(rule, states[index([x, y, z])], count as u32));
            }
        }
    }
    next
}

fn next_state(rule: Rule, state: State, count: u32) -> State {
    match state {
        EMPTY => rule.birth().contains(count).into(),
        ALIVE if rule.survival().contains(count) => ALIVE,
        _ => ((u16::from(state) + 1) % rule.states()) as State,
    }
}
