//! Sites in play.

use voxlife::life::{Envelope, Part, Preset};

use super::{game, resize, rule, said};
use crate::game::{FileAction, Input, Merge, WorldAction::*, edit::EditAction};

#[test]
fn drawn_walls_outlast_a_new_rule_a_reset_and_a_preset_and_undo_takes_them_back() {
    let mut game = game("size=16 spawn=100 seed=1");
    let wall = EditAction::PaintSite { part: Part::Walls, cells: vec![[8, 15, 8]], on: true };
    assert_eq!(game.after([wall]).world.population, 16 * 16 * 16 - 1);
    assert!(game.after([Undo]).world.now.site().is_none());
    let later = game.after([Redo, rule("4555"), Reset, UsePreset(Preset::launch())]).world.now;
    assert_eq!((later.size().width(), later.forced([8, 15, 8])), (16, Some(0)));
    assert_eq!(game.after([resize("20")]).world.now.forced([10, 19, 10]), Some(0));
    assert!(said(&game.after([resize("20x20x20"), ClearSite, Undo])).is_empty());
}

#[test]
fn a_shape_is_sown_full_and_follows_the_size() {
    let mut game = game("size=12x7x10 spawn=100 seed=1 site=pyramid");
    assert_eq!(game.after([SetShape(Some(Envelope::Ball))]).world.population, 464);
    assert_eq!(game.after([resize("2")]).world.population, 8);
    assert_eq!(game.after([resize("3"), SetShape(None)]).world.population, 27);
}

#[test]
fn a_file_becomes_the_room_and_a_wall_outside_it_makes_the_world_grow() {
    let mut game = game("size=16 spawn=100 seed=1");
    let bring = |text: &str, part| FileAction::Bring(Input::Pasted(text.into()), Merge::Site(part));
    let world = game
        .after([bring("0,0,0\n1,1,1\n2,3,4\n", Part::Room), bring("1,1,1\n6,0,0\n", Part::Walls)])
        .world;
    assert_eq!((world.now.size().sides(), world.population), ([7, 4, 5], 2));
}
