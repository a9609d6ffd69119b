//! From a ray in the grid's own space to a cell.

use bevy::prelude::*;
use voxlife::life::Grid;

use crate::window::{
    scene::ray::{Plane, Ray},
    state::{Tool, Uncut},
};

/// What there is to aim at.
pub struct Board<'a> {
    pub grid: &'a Grid,
    pub shown: Uncut,
    pub plane: Plane,
    /// Whether drawing keeps to the plane, as in 2D and on a cut.
    pub keeps_to_plane: bool,
}

impl Board<'_> {
    pub fn holds(&self, cell: IVec3) -> bool {
        self.shown.holds(cell)
    }

    /// The cell that a tool would act on, and the plane in which a drag from it would go on.
    pub fn target(&self, ray: Ray, tool: Tool) -> Option<(IVec3, Plane)> {
        let on_plane =
            || Some((ray.on_plane(self.plane).filter(|&cell| self.holds(cell))?, self.plane));
        let adds = matches!(tool, Tool::Draw | Tool::Stamp);
        let hit = ray.first_cube(self.grid, self.shown);
        match hit {
            Some((cell, _))
                if self.keeps_to_plane && !adds && cell[self.plane.axis] == self.plane.layer =>
            {
                Some((cell, self.plane))
            }
            _ if self.keeps_to_plane => on_plane(),
            None => on_plane().filter(|_| !tool.orbits()),
            Some((mut cell, axis)) => {
                let outward = -ray.direction[axis].signum();
                let surface = cell[axis] as f32 + 0.5 + outward / 2.0;
                cell[axis] += if adds { outward as i32 } else { 0 };
                self.holds(cell).then_some((cell, Plane { axis, layer: cell[axis], surface }))
            }
        }
    }
}

/// The cells from one to another, each touching the one before.
pub fn line(from: IVec3, to: IVec3) -> impl Iterator<Item = IVec3> {
    let steps = (to - from).abs().max_element().max(1);
    (0..=steps).map(move |step| {
        from + ((to - from).as_vec3() * step as f32 / steps as f32).round().as_ivec3()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drawing_lands_on_a_face_erasing_on_the_cube_and_a_miss_on_the_plane() {
        let mut grid = Grid::new("9".parse().unwrap());
        grid.set([4, 2, 7], 1);
        let plane = Plane { axis: 2, layer: 4, surface: 4.5 };
        let mut board = Board {
            grid: &grid,
            shown: Uncut { ends: [IVec3::ZERO, IVec3::splat(8)], corner: None },
            plane,
            keeps_to_plane: false,
        };
        let from_right = Ray { origin: Vec3::new(30.0, 2.5, 7.5), direction: Vec3::NEG_X };
        let from_front = Ray { origin: Vec3::new(1.5, 1.5, -9.0), direction: Vec3::Z };
        let cell =
            |board: &Board, ray, tool| board.target(ray, tool).map(|(cell, _)| cell.to_array());
        assert_eq!(cell(&board, from_right, Tool::Draw), Some([5, 2, 7]));
        assert_eq!(cell(&board, from_right, Tool::Erase), Some([4, 2, 7]));
        assert_eq!(cell(&board, from_front, Tool::Draw), Some([1, 1, 4]));
        assert_eq!(cell(&board, from_front, Tool::View), None);
        board.shown.ends[1].x = 3;
        assert_eq!(
            cell(&board, from_right, Tool::Erase),
            None,
            "a cube that is cut away cannot be hit"
        );
    }

    #[test]
    fn a_fast_stroke_leaves_no_gap() {
        let cells: Vec<IVec3> = line(IVec3::new(40, -3, 2), IVec3::new(-7, 18, 2)).collect();
        assert_eq!((cells[0], cells[47]), (IVec3::new(40, -3, 2), IVec3::new(-7, 18, 2)));
        assert!(cells.windows(2).all(|pair| (pair[1] - pair[0]).abs().max_element() == 1));
    }
}
