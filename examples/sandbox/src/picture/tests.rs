use physics_core::SoftBody;
use physics_core::glam::Vec2;

use super::*;
use crate::{Backend, OpenOptions, Scene, demos};

const SIZE: Size = Size { width: 64, height: 48 };

/// A floor 2 km across, and what `add` puts on it.
fn picture(add: impl FnOnce(&mut Engine) -> Result<Entity, PhysicsError>) -> Picture {
    let mut engine = Engine::new(Backend::Rapier.physics()).unwrap();
    let floor = Collider::new_static().with_shape(ColliderShape::cuboid(Vec3::new(2000.0, 1.0, 2000.0)));
    engine.spawn(Transform::from_xyz(0.0, -0.5, 0.0), floor).unwrap();
    add(&mut engine).unwrap();
    Picture::of(&engine, SIZE).unwrap()
}

fn ball(engine: &mut Engine, collider: Collider, height: f32) -> Result<Entity, PhysicsError> {
    engine.spawn(Transform::from_xyz(300.0, height, 0.0), collider.with_shape(ColliderShape::sphere(1.0)))
}

fn share(picture: &Picture, test: impl Fn(Vec3) -> bool) -> f32 {
    picture.pixels.iter().filter(|&&color| test(color)).count() as f32 / picture.pixels.len() as f32
}

fn is_blue(color: Vec3) -> bool {
    color.z > 2.0 * color.x
}

fn is_grey(color: Vec3) -> bool {
    color.max_element() - color.min_element() < 0.1
}

#[test]
fn a_ball_on_a_huge_floor_fills_the_middle_and_is_shaded() {
    let picture = picture(|engine| ball(engine, Collider::new_kinematic(), 1.0));
    assert!((0.1..0.5).contains(&share(&picture, is_blue)), "{}", share(&picture, is_blue));
    assert!((0..SIZE.width).all(|x| !is_blue(picture.pixel(x, 0)) && !is_blue(picture.pixel(x, 47))));
    // The sun is up and to the left.
    let [lit, dark] = [picture.pixel(28, 16), picture.pixel(39, 27)];
    assert!(is_blue(lit) && is_blue(dark) && lit.z > dark.z + 0.15, "{lit} and {dark}");
}

#[test]
fn a_solid_casts_a_shadow_and_a_trigger_casts_none_and_shows_the_floor() {
    let in_shadow = |color: Vec3| is_grey(color) && color.x < 0.5;
    assert!(share(&picture(|engine| ball(engine, Collider::new_kinematic(), 1.0)), in_shadow) > 0.02);

    let zone = Collider::new_static().with_shape(ColliderShape::sphere(1.0).with_trigger(true));
    let picture = picture(|engine| engine.spawn(Transform::from_xyz(0.0, 1.0, 0.0), zone));
    assert_eq!(share(&picture, in_shadow), 0.0);
    // The trigger's yellow has next to no blue, so that comes from the floor.
    let middle = picture.pixel(32, 24);
    assert!(middle.x > middle.z + 0.2 && middle.z > 0.35, "{middle}");
}

#[test]
fn a_body_that_has_fallen_off_the_world_does_not_pull_the_camera() {
    let alone = picture(|engine| ball(engine, Collider::new_kinematic(), 1.0));
    let with_faller = picture(|engine| {
        ball(engine, Collider::new_kinematic(), 1.0)?;
        ball(engine, Collider::new_dynamic(), -400.0)
    });
    assert!(alone == with_faller);
}

#[test]
fn cloth_and_ropes_are_drawn() {
    let cloth = SoftBody::cloth_grid(Vec2::ONE, 3, 3).unwrap();
    let rope = SoftBody::rope(Vec3::ZERO, Vec3::X, 2).unwrap().with_radius(0.1);
    for body in [cloth, rope] {
        let picture = picture(|engine| engine.spawn_soft_body(Transform::from_xyz(0.0, 0.3, 0.0), body));
        assert!(share(&picture, |color| color.y > 2.0 * color.x) > 0.05);
    }
}

#[test]
fn an_empty_scene_is_sky_and_a_camera_inside_a_solid_sees_through_it() {
    let mut engine = Engine::new(Backend::Lite.physics()).unwrap();
    assert_eq!(share(&Picture::of(&engine, SIZE).unwrap(), |color| color.min_element() > 0.75), 1.0);
    ball(&mut engine, Collider::new_kinematic(), 0.0).unwrap();
    let alone = Picture::of(&engine, SIZE).unwrap();
    engine
        .spawn(Transform::IDENTITY, Collider::new_static().with_shape(ColliderShape::sphere(900.0)))
        .unwrap();
    assert!(Picture::of(&engine, SIZE).unwrap() == alone);
}

#[test]
fn both_backends_see_the_same_picture() {
    let [lite, rapier] = Backend::BOTH.map(|backend| {
        let scene = Scene::open("coins", OpenOptions { backend, ..OpenOptions::default() }).unwrap();
        Picture::of(&scene.engine, SIZE).unwrap()
    });
    assert!(lite.pixels.iter().zip(&rapier.pixels).all(|(a, &b)| a.abs_diff_eq(b, 0.01)));
}

#[test]
fn every_demo_shows_its_subject() {
    for demo in demos::ALL {
        let scene = Scene::open(demo.name, OpenOptions::default()).unwrap();
        let picture = Picture::of(&scene.engine, SIZE).unwrap();
        let colored = share(&picture, |color| color.max_element() - color.min_element() > 0.2);
        assert!((0.005..0.8).contains(&colored), "{}: {colored}", demo.name);
    }
}

#[test]
fn the_command_writes_the_same_png_every_time() {
    use clap::Parser;
    let path = std::env::temp_dir().join(format!("physics-sandbox-{}.png", std::process::id()));
    let run = |path: &Path| {
        let words = [
            "sandbox",
            "run",
            "coins",
            "--seconds",
            "0",
            "--png-size",
            "64x48",
            "--png",
            path.to_str().unwrap(),
        ];
        crate::Arguments::parse_from(words).execute(&mut std::io::empty(), &mut Vec::new())
    };
    let files = [(); 2].map(|()| run(&path).map(|()| std::fs::read(&path).unwrap()).unwrap());
    let error = run(&path.join("below.png")).unwrap_err();
    std::fs::remove_file(&path).unwrap();
    assert!(error.to_string().contains("below.png"), "{error}");
    assert!(files[0] == files[1]);

    let mut bytes = vec![0; 64 * 48 * 3];
    let frame = png::Decoder::new(std::io::Cursor::new(&files[0]))
        .read_info()
        .unwrap()
        .next_frame(&mut bytes)
        .unwrap();
    assert_eq!((frame.width, frame.height), (64, 48));
    let drawn = Picture::of(&Scene::open("coins", OpenOptions::default()).unwrap().engine, SIZE).unwrap();
    let channels = drawn.pixels.iter().flat_map(|color| color.to_array());
    assert!(channels.zip(bytes).all(|(drawn, stored)| (drawn * 255.0 - f32::from(stored)).abs() <= 0.501));
    assert!(["0x4", "64", "64x99999", "ax4"].iter().all(|text| text.parse::<Size>().is_err()));
}
