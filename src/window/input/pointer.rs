//! The mouse and the trackpad. A drag is given to the camera or to a tool when it starts, and
//! stays there, so the two never fight.

use bevy::{
    ecs::system::SystemParam, input::mouse::MouseScrollUnit, math::I64Vec3, prelude::*,
    window::WindowEvent,
};
use voxlife::life::{Part, Place, minus};

use super::{
    keys::Modifiers,
    picking::{Board, line},
};
use crate::window::{
    draw::Lens,
    prelude::*,
    scene::{
        Aim, Explosion, Stage, drawing_plane,
        ray::{Plane, Ray},
    },
};

/// A drag of fewer pixels is a click.
const LONGEST_CLICK: f32 = 4.0;
/// Unless it points at a paused world, the pointer must rest this long for a cell to be explained.
const SECONDS_TO_REST: f32 = 0.7;
/// A running world is there to be watched, so its explanation goes away again.
const SECONDS_TO_READ: f32 = 6.0;

#[derive(Clone, Copy)]
enum Drag {
    /// A press at this pixel that has yet to move. With Shift, and in 2D, it goes on as a pan.
    Click {
        from: Vec2,
        shift: bool,
    },
    Orbit,
    Pan,
    Stroke {
        plane: Plane,
        last: IVec3,
        alive: bool,
    },
    /// From this pixel. If it ends there too, it is a click.
    Marquee(Vec2),
    Carry {
        plane: Plane,
        last: IVec3,
    },
}

#[derive(Resource, Default)]
pub struct Pointer {
    /// In physical pixels.
    at: Option<Vec2>,
    drag: Option<Drag>,
    /// Whether the left button is down, and whether the game thinks so.
    is_down: bool,
    is_holding: bool,
    /// When it last moved, unless a button has been used since.
    moved_at: Option<f32>,
}

#[derive(SystemParam)]
pub struct Picker<'w, 's> {
    lens: Res<'w, Lens>,
    packed: Res<'w, PackedSnapshot>,
    stage: Single<'w, 's, &'static Stage>,
    settings: Res<'w, Settings>,
    explosion: Single<'w, 's, &'static Explosion>,
    areas: Res<'w, WindowAreas>,
}

impl Picker<'_, '_> {
    fn ray(&self, pixel: Vec2) -> Ray {
        Ray::through(pixel, &self.lens, self.stage.world_from_cell)
    }

    pub fn is_flat(&self) -> bool {
        self.stage.mode == Mode::Flat
    }

    /// The pixels from a cell to beyond its neighbours.
    fn reach_of(&self, cell: IVec3) -> f32 {
        let range = self.packed.game.world.now.rule().range() as f32;
        let middle = self.stage.world_from_cell.transform_point3(cell.as_vec3() + 0.5);
        let side = self.stage.world_from_cell.matrix3.x_axis.length();
        let right = self.lens.view_from_world.row(0).xyz() * side * (range + 1.0);
        let ends = self.lens.pixel_of(middle).zip(self.lens.pixel_of(middle + right));
        ends.map_or(0.0, |(from, to)| from.distance(to))
    }

    /// The place in the world of a cell that is drawn.
    fn place(&self, cell: IVec3) -> Place {
        self.packed.game.world.view.area.place(cell.as_i64vec3().into())
    }

    fn board(&self) -> Board<'_> {
        let world = &self.packed.game.world.view.cells;
        let paints_walls = matches!(self.settings.tool, Tool::Draw | Tool::Erase)
            && self.settings.brush == Some(Part::Walls);
        let walls = world.walls().filter(|_| paints_walls);
        let grid = walls.unwrap_or(world.grid());
        let keeps_to_plane = grid.size().is_flat() || self.settings.cut.slice().is_some();
        let plane = drawing_plane(&self.packed, &self.settings);
        Board { grid, shown: self.stage.shown, plane, keeps_to_plane }
    }

    /// A stack or an explosion can only be looked at.
    fn has_cells_in_place(&self) -> bool {
        self.packed.game.world.stack.is_none() && !self.explosion.is_under_way()
    }

    fn target(&self, pixel: Vec2) -> Option<(IVec3, Plane)> {
        if !(self.has_cells_in_place() && self.areas.shows_scene_at(pixel)) {
            return None;
        }
        self.board().target(self.ray(pixel), self.settings.tool)
    }

    fn paint(&self, from: IVec3, to: IVec3, alive: bool) -> Intent {
        let board = self.board();
        let cells = line(from, to).filter(|&cell| board.holds(cell));
        match self.settings.brush {
            Some(part) => {
                let cells = cells.map(|cell| cell.as_uvec3().into()).collect();
                EditAction::PaintSite { part, cells, on: alive }.into()
            }
            None => {
                EditAction::Paint { cells: cells.map(|cell| self.place(cell)).collect(), alive }
                    .into()
            }
        }
    }

    fn press(
        &self,
        button: MouseButton,
        pixel: Vec2,
        shift: bool,
    ) -> (Option<Drag>, Option<Intent>) {
        let tool = if self.has_cells_in_place() { self.settings.tool } else { Tool::View };
        match (button, tool, self.target(pixel)) {
            (MouseButton::Left, Tool::View | Tool::Blast, _) => {
                (Some(Drag::Click { from: pixel, shift }), None)
            }
            _ if shift => (Some(Drag::Pan), None),
            (MouseButton::Right, ..) if self.is_flat() || !tool.orbits() => {
                (Some(Drag::Orbit), None)
            }
            (MouseButton::Left, Tool::Select, _) => {
                (Some(self.grab(pixel).unwrap_or(Drag::Marquee(pixel))), None)
            }
            (MouseButton::Left, _, None) => (None, None),
            (MouseButton::Left, Tool::Stamp, Some((cell, _))) => {
                let WorldView { now, view, .. } = &self.packed.game.world;
                let put = |stamp: &Stamp| EditAction::Stamp {
                    cells: stamp.cells.clone(),
                    corner: view.area.place(stamp.offset(cell, now)),
                };
                (None, self.settings.stamp.as_ref().map(put).map(Intent::from))
            }
            (MouseButton::Left, _, Some((last, plane))) => {
                let alive = tool == Tool::Draw;
                (Some(Drag::Stroke { plane, last, alive }), Some(self.paint(last, last, alive)))
            }
            _ => (Some(Drag::Pan), None),
        }
    }

    /// The blast that a click at this pixel makes, if it makes one.
    pub fn blast(&self, pixel: Vec2, is_mirrored: bool) -> Option<Intent> {
        let (cell, _) =
            self.target(pixel).filter(|_| self.settings.tool.blasts(&self.packed.game))?;
        Some(EditAction::Blast { cell: self.place(cell), is_mirrored }.into())
    }

    pub fn is_click(&self, from: Vec2, to: Vec2) -> bool {
        (to - from).abs().max_element() < LONGEST_CLICK * self.areas.scale
    }

    /// Takes hold of the selection, if it is under the pointer.
    fn grab(&self, pixel: Vec2) -> Option<Drag> {
        let (cell, mut plane) = self.target(pixel)?;
        let area = self.packed.game.world.view.area;
        let corners = self.packed.game.edit.selection.as_ref()?.corners;
        let [first, last] = corners.map(|end| I64Vec3::from(area.cell(end)).as_ivec3());
        if cell != cell.clamp(first, last) {
            return None;
        }
        let ray = self.ray(pixel);
        if !self.board().keeps_to_plane {
            let axis = ray.direction.abs().max_position();
            plane = Plane { axis, layer: cell[axis], surface: cell[axis] as f32 + 0.5 };
        }
        Some(Drag::Carry { plane, last: ray.on_plane(plane)? })
    }

    fn select(&self, from: Vec2, to: Vec2) -> Selecting {
        let board = self.board();
        let marquee = Rect::from_corners(from, to);
        if self.is_click(from, to) {
            let cell = self.target(from).map(|(cell, _)| self.place(cell));
            return cell.map_or(Selecting::Nothing, Selecting::At);
        }
        let corners = [from, to].map(|pixel| self.ray(pixel).on_plane(board.plane));
        if let ([Some(a), Some(b)], true) = (corners, board.grid.size().is_flat()) {
            let [x, y, _] = self.place(a.max(b) + 1).map(|beyond| beyond - 1);
            return Selecting::Box([self.place(a.min(b)), [x, y, 0]]);
        }
        let is_inside = |&cell: &IVec3| {
            let middle = self.stage.world_from_cell.transform_point3(cell.as_vec3() + 0.5);
            board.holds(cell)
                && self.lens.pixel_of(middle).is_some_and(|pixel| marquee.contains(pixel))
        };
        let cells = board.grid.cells().map(|(cell, _)| UVec3::from(cell).as_ivec3());
        Selecting::Cells(cells.filter(is_inside).map(|cell| self.place(cell)).collect())
    }

    fn drag(&self, drag: &mut Drag, from: Vec2, to: Vec2) -> Option<Intent> {
        match drag {
            &mut Drag::Click { from, .. } if self.is_click(from, to) => None,
            &mut Drag::Click { from, shift } => {
                *drag = if shift || self.is_flat() { Drag::Pan } else { Drag::Orbit };
                self.drag(drag, from, to)
            }
            Drag::Orbit => Some(Intent::Orbit(to - from)),
            Drag::Pan => Some(Intent::Pan(to - from)),
            Drag::Marquee(_) => None,
            Drag::Carry { plane, last } => {
                let cell = self.ray(to).on_plane(*plane).filter(|cell| cell != last)?;
                let by = minus(self.place(cell), self.place(std::mem::replace(last, cell)));
                Some(EditAction::EditSelection(SelectionEdit::Move(by)).into())
            }
            Drag::Stroke { plane, last, alive } => {
                let cell = self.ray(to).on_plane(*plane).filter(|cell| cell != last)?;
                Some(self.paint(std::mem::replace(last, cell), cell, *alive))
            }
        }
    }
}

pub fn read_pointer(
    mut events: MessageReader<WindowEvent>,
    mut intents: MessageWriter<Intent>,
    mut pointer: ResMut<Pointer>,
    mut aim: ResMut<Aim>,
    modifiers: Res<Modifiers>,
    time: Res<Time<Real>>,
    picker: Picker,
) {
    for event in events.read() {
        let over_scene = pointer.at.filter(|&pixel| picker.areas.shows_scene_at(pixel));
        match event {
            WindowEvent::CursorMoved(moved) => {
                let to = moved.position * picker.areas.scale;
                // A window that opens under the pointer is not being pointed at.
                if pointer.at.is_some_and(|from| from != to) {
                    pointer.moved_at = Some(time.elapsed_secs());
                }
                if let (Some(from), Some(drag)) = (pointer.at.replace(to), &mut pointer.drag) {
                    intents.write_batch(picker.drag(drag, from, to));
                }
            }
            WindowEvent::CursorLeft(_) if pointer.drag.is_none() => pointer.at = None,
            WindowEvent::MouseButtonInput(input) => {
                let pressed = input.state.is_pressed();
                pointer.moved_at = None;
                match (pointer.drag.take(), pointer.at) {
                    (Some(Drag::Marquee(from)), Some(to)) => {
                        intents.write(EditAction::Select(picker.select(from, to)).into());
                    }
                    (Some(Drag::Click { from, shift }), _) if !pressed => {
                        intents.write_batch(picker.blast(from, !shift));
                    }
                    _ => {}
                }
                if input.button == MouseButton::Left {
                    pointer.is_down = pressed;
                    pointer.is_holding = true;
                    intents.write_batch(pressed.then_some(WorldAction::Hold.into()));
                }
                if let Some(pixel) = over_scene.filter(|_| pressed) {
                    let (drag, intent) = picker.press(input.button, pixel, modifiers.shift);
                    pointer.drag = drag;
                    intents.write_batch(intent);
                }
            }
            WindowEvent::MouseWheel(wheel) if over_scene.is_some() => {
                let pixels = Vec2::new(wheel.x, wheel.y)
                    * if wheel.unit == MouseScrollUnit::Line { 40.0 } else { 1.0 };
                intents.write(if modifiers.shift {
                    Intent::Pan(pixels)
                } else {
                    Intent::Zoom((pixels.y * 0.0035).exp(), over_scene)
                });
            }
            WindowEvent::PinchGesture(pinch) if over_scene.is_some() => {
                intents.write(Intent::Zoom(pinch.0.exp(), over_scene));
            }
            _ => {}
        }
    }
    let marquee = match (pointer.drag, pointer.at) {
        (Some(Drag::Marquee(from)), Some(to)) => Some(Rect::from_corners(from, to)),
        _ => None,
    };
    let cell = match pointer.drag {
        None => pointer.at.and_then(|pixel| picker.target(pixel)).map(|(cell, _)| cell),
        Some(Drag::Stroke { last, .. }) => Some(last).filter(|&cell| picker.board().holds(cell)),
        Some(_) => None,
    };
    let world = &picker.packed.game.world;
    let rested = pointer.moved_at.map(|then| time.elapsed_secs() - then);
    let is_studied = match (world.pace.running, rested) {
        (_, None) => false,
        (true, Some(seconds)) => (SECONDS_TO_REST..SECONDS_TO_READ).contains(&seconds),
        (false, Some(seconds)) => picker.settings.tool.orbits() || seconds >= SECONDS_TO_REST,
    };
    let is_waiting = cell.is_some() && rested.is_some_and(|seconds| seconds < SECONDS_TO_REST);
    let is_editing =
        pointer.drag.is_some() || matches!(picker.settings.tool, Tool::Stamp | Tool::Select);
    let explained = cell.filter(|_| is_studied && !is_editing && world.view.area.scale == 0);
    aim.set_if_neq(Aim {
        cell,
        marquee,
        is_waiting,
        explained: explained.map(|cell| picker.reach_of(cell)),
    });
}

/// The panel acts on a release later in the frame, so the gesture ends only after that.
pub fn end_gesture(mut pointer: ResMut<Pointer>, mut intents: MessageWriter<Intent>) {
    if pointer.is_holding && !pointer.is_down {
        pointer.is_holding = false;
        intents.write(WorldAction::Release.into());
    }
}
