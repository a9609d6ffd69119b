//! Where the grid stands: centred on the origin, scaled to fit a ball of radius 1, and turned.
//! A canvas is scaled so that the view is 2 units high.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use bevy::{math::Affine3A, prelude::*};

use crate::window::{draw::Lens, prelude::*};

pub fn plugin(app: &mut App) {
    let mut stage = Stage::default();
    stage.set_turn(app.world().resource::<SceneOptions>().turn());
    app.world_mut().spawn((Name::new("Grid"), stage));
    app.add_systems(Update, place_grid.in_set(Phase::Stage));
}

const TURN_SECONDS: f64 = 0.3;

#[derive(Clone, Copy, Default, PartialEq)]
struct Turn {
    from: Quat,
    /// Presses add to this and not to what shows, so quick ones lose nothing.
    to: Quat,
    started: f64,
}

impl Turn {
    fn at(self, now: f64) -> Quat {
        match (now - self.started) / TURN_SECONDS {
            1.0.. => self.to,
            part => self.from.slerp(self.to, EaseFunction::CubicOut.sample_clamped(part as f32)),
        }
    }

    fn aim(&mut self, to: Quat, now: f64) {
        let to = if to.w.abs() > 1.0 - 1e-6 { Quat::IDENTITY } else { to.normalize() };
        *self = Self { from: self.at(now), to, started: now };
    }
}

#[derive(Component, Clone, Default, PartialEq)]
pub struct Stage {
    pub mode: Mode,
    pub sides: UVec3,
    /// How much longer than a cube's each side of a cell is, as a share.
    stretch: Vec3,
    /// From the grid's own space, where x is right, y down and z away, and a cell is a unit cube.
    pub world_from_cell: Affine3A,
    pub shown: Uncut,
    /// Whether it is an endless 2D world, which fills the view with no frame and no terrain.
    pub is_canvas: bool,
    /// The cells that the viewport spans from top to bottom.
    pub rows_in_view: f32,
    pub has_terrain: bool,
    pub is_turning: bool,
    turn: Quat,
    turns: [Turn; 3],
}

impl Stage {
    /// The turn that the user has given the grid.
    pub fn turn(&self) -> Quat {
        self.turn
    }

    /// Turns the grid at once, in every mode.
    pub fn set_turn(&mut self, to: Quat) {
        self.turns = [Turn { from: to, to, started: -TURN_SECONDS }; 3];
    }

    /// Half the room that the turned grid takes along each of the world's axes.
    pub fn half_extent(&self) -> Vec3 {
        (self.world_from_cell.matrix3.abs() * self.sides.as_vec3a() / 2.0).into()
    }

    /// Half the grid's own sides, in the world's units.
    pub fn half_sides(&self) -> Vec3 {
        self.stretched_sides().normalize_or_zero()
    }

    /// The grid's sides, in the shortest side of a cell.
    pub fn stretched_sides(&self) -> Vec3 {
        self.sides.as_vec3() * (1.0 + self.stretch)
    }
}

fn place_grid(
    mut intents: MessageReader<Intent>,
    mut current: Single<&mut Stage>,
    packed: Res<PackedSnapshot>,
    settings: Res<Settings>,
    lens: Res<Lens>,
    time: Res<Time<Real>>,
) {
    let mut stage = current.clone();
    let now = time.elapsed_secs_f64();
    stage.mode = Mode::of(&packed.game);
    // A stack's newest generation, which is layer 0, goes on top.
    let tilt = Quat::from_rotation_x(if stage.mode == Mode::Stack { -FRAC_PI_2 } else { 0.0 });
    let turn = &mut stage.turns[stage.mode as usize];
    for intent in intents.read() {
        match intent {
            Intent::Turn(axis) => turn.aim(turn.to * Quat::from_axis_angle(*axis, FRAC_PI_4), now),
            Intent::FaceCamera => turn.aim(Quat::from_mat4(&lens.view_from_world).inverse(), now),
            Intent::Home => turn.aim(Quat::IDENTITY, now),
            _ => {}
        }
    }
    stage.is_turning = turn.at(now) != turn.to;
    stage.turn = turn.at(now);
    stage.sides = packed.volume.sides;
    let world = &packed.game.world.view.cells;
    let cell = world.plot().map_or([1.0; 3], |plot| plot.proportions(world.size()));
    stage.stretch = Vec3::from(cell.map(|side| side.min(100.0) as f32)) - 1.0;
    stage.is_canvas = stage.mode == Mode::Flat && packed.game.world.now.is_endless();
    stage.has_terrain = settings.look.terrain && !stage.is_canvas;
    let (middle, across) = if stage.is_canvas {
        let ([x, y, _], rows) = packed.game.world.viewport.exact();
        stage.rows_in_view = rows as f32;
        (Vec3::new(x as f32, y as f32, 0.5), stage.rows_in_view)
    } else {
        stage.rows_in_view = stage.sides.y as f32;
        (stage.sides.as_vec3() / 2.0, stage.stretched_sides().length())
    };
    let rotation = stage.turn * tilt * Quat::from_rotation_x(PI);
    let scale = (1.0 + stage.stretch) * 2.0 / across;
    stage.world_from_cell = Affine3A::from_scale_rotation_translation(scale, rotation, Vec3::ZERO)
        * Affine3A::from_translation(-middle);
    stage.shown.ends = match settings.cut.slice().filter(|_| stage.mode == Mode::Deep) {
        Some(slice) => slice.ends(world.size()),
        None => [IVec3::ZERO, stage.sides.as_ivec3() - 1],
    };
    current.set_if_neq(stage);
}

#[test]
fn quick_turns_add_up_exactly_and_ease() {
    let mut turn = Turn::default();
    let eighth = Quat::from_rotation_y(FRAC_PI_4);
    turn.aim(eighth, 1.0);
    let halfway = turn.at(1.0 + TURN_SECONDS / 2.0).angle_between(Quat::IDENTITY);
    assert!(halfway > FRAC_PI_4 / 2.0 && halfway < FRAC_PI_4);
    for press in 1..8 {
        turn.aim(turn.to * eighth, 1.0 + f64::from(press) * 0.01);
    }
    assert_eq!(turn.at(2.0), Quat::IDENTITY);
}
