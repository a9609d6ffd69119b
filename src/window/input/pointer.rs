//! The mouse and the trackpad. A drag is given to the camera or to a tool when it starts, and
//! stays there, so the two never fight.

use bevy::{
    ecs::system::SystemParam, input::mouse::MouseScrollUnit, prelude::*, window::WindowEvent,
};
use voxlife::life::{Bounds, Part, Position};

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

#[derive(Clone, Copy)]
enum Drag {
    /// A press at this pixel that has yet to move. With Shift it goes on as a pan.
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

    fn board(&self) -> Board<'_> {
        let world = &self.packed.game.world.now;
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
        (self.has_cells_in_place() && self.areas.shows_scene_at(pixel)).then_some(())?;
        self.board().target(self.ray(pixel), self.settings.tool)
    }

    fn paint(&self, from: IVec3, to: IVec3, alive: bool) -> Intent {
        let board = self.board();
        let cells =
            line(from, to).filter(|&cell| board.holds(cell)).map(|cell| cell.as_uvec3().into());
        match self.settings.brush {
            Some(part) => EditAction::PaintSite { part, cells: cells.collect(), on: alive }.into(),
            None => EditAction::Paint { cells: cells.collect(), alive }.into(),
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
            (MouseButton::Right, Tool::Draw | Tool::Erase | Tool::Stamp | Tool::Select, _) => {
                (Some(Drag::Orbit), None)
            }
            (MouseButton::Left, Tool::Select, _) => {
                (Some(self.grab(pixel).unwrap_or(Drag::Marquee(pixel))), None)
            }
            (MouseButton::Left, _, None) => (None, None),
            (MouseButton::Left, Tool::Stamp, Some((cell, _))) => {
                let size = self.packed.game.world.now.size();
                let put = |stamp: &Stamp| EditAction::Stamp {
                    cells: stamp.cells.clone(),
                    offset: stamp.offset(cell, size),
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
        Some(EditAction::Blast { cell: cell.as_uvec3().into(), is_mirrored }.into())
    }

    pub fn is_click(&self, from: Vec2, to: Vec2) -> bool {
        (to - from).abs().max_element() < LONGEST_CLICK * self.areas.scale
    }

    /// Takes hold of the selection, if it is under the pointer.
    fn grab(&self, pixel: Vec2) -> Option<Drag> {
        let (cell, mut plane) = self.target(pixel)?;
        self.packed.game.edit.selection.as_ref()?.holds(cell.as_uvec3().into()).then_some(())?;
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
            let cell = self.target(from).map(|(cell, _)| cell.as_uvec3().into());
            return cell.map_or(Selecting::Nothing, Selecting::At);
        }
        let corners = [from, to].map(|pixel| self.ray(pixel).on_plane(board.plane));
        if let ([Some(a), Some(b)], true) = (corners, board.grid.size().is_flat()) {
            let [min, max] =
                [a.min(b), a.max(b)].map(|cell| cell.max(IVec3::ZERO).as_uvec3().into());
            return Selecting::Box(Bounds { min, max });
        }
        let is_inside = |&cell: &Position| {
            let cell = UVec3::from(cell).as_ivec3();
            let middle = self.stage.world_from_cell.transform_point3(cell.as_vec3() + 0.5);
            board.holds(cell)
                && self.lens.pixel_of(middle).is_some_and(|pixel| marquee.contains(pixel))
        };
        Selecting::Cells(board.grid.cells().map(|(cell, _)| cell).filter(is_inside).collect())
    }

    fn drag(&self, drag: &mut Drag, from: Vec2, to: Vec2) -> Option<Intent> {
        match drag {
            &mut Drag::Click { from, .. } if self.is_click(from, to) => None,
            &mut Drag::Click { from, shift } => {
                *drag = if shift { Drag::Pan } else { Drag::Orbit };
                self.drag(drag, from, to)
            }
            Drag::Orbit => Some(Intent::Orbit(to - from)),
            Drag::Pan => Some(Intent::Pan(to - from)),
            Drag::Marquee(_) => None,
            Drag::Carry { plane, last } => {
                let cell = self.ray(to).on_plane(*plane).filter(|cell| cell != last)?;
                let by = (cell - std::mem::replace(last, cell)).as_i64vec3().into();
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
    picker: Picker,
) {
    for event in events.read() {
        let over_scene = pointer.at.filter(|&pixel| picker.areas.shows_scene_at(pixel));
        match event {
            WindowEvent::CursorMoved(moved) => {
                let to = moved.position * picker.areas.scale;
                if let (Some(from), Some(drag)) = (pointer.at.replace(to), &mut pointer.drag) {
                    intents.write_batch(picker.drag(drag, from, to));
                }
            }
            WindowEvent::CursorLeft(_) if pointer.drag.is_none() => pointer.at = None,
            WindowEvent::MouseButtonInput(input) => {
                let pressed = input.state.is_pressed();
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
                _ = intents.write(Intent::Zoom(pinch.0.exp(), over_scene))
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
    aim.set_if_neq(Aim { cell, marquee });
}

/// The panel acts on a release later in the frame, so the gesture ends only after that.
pub fn end_gesture(mut pointer: ResMut<Pointer>, mut intents: MessageWriter<Intent>) {
    if pointer.is_holding && !pointer.is_down {
        pointer.is_holding = false;
        intents.write(WorldAction::Release.into());
    }
}
