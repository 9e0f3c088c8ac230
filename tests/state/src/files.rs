//! Scene files as people write, edit and damage them.

use crate::golden::{SCENE_1, SCENE_2};
use crate::scenes::{at, body, cube, named};
use crate::support::*;

fn scene(version: u32, fields: &str) -> String {
    format!(r#"{{"format": "physics-scene", "version": {version}, {fields}}}"#)
}

fn refusal(text: impl AsRef<[u8]>) -> String {
    Snapshot::from_json(text).unwrap_err().to_string()
}

#[test]
fn omitted_fields_are_the_defaults_of_the_api() -> TestResult {
    let body_text =
        r#"{"collider": {"kind": "dynamic", "shapes": [{"geometry": {"cuboid": {"size": [1, 1, 1]}}}]}}"#;
    let text = scene(
        2,
        &format!(
            r#""entities": [{body_text}, {{"parent": 0, "position": [3, 0, 0]}}],
        "subsystems": {{"characters": {{"list": [{{"entity": 1}}]}}, "joints": {{"list": [{{"kind": "ball", "entity": 0}}]}}}}"#
        ),
    );
    let mut built = rapier();
    let cube = built.spawn(Transform::IDENTITY, body(cube()))?;
    // The one exception: a file that does not say so is from before characters yielded.
    let child =
        built.spawn_character(at(3.0, 0.0, 0.0), physics_core::Character::default().with_yields(false))?;
    built.set_parent(child, Some(cube))?;
    built.add_joint(cube, None, Joint::ball())?;
    assert_eq!(Snapshot::from_json(text)?.to_json(), built.snapshot().to_json());
    assert_eq!(lite().snapshot().to_json(), "{\n  \"format\": \"physics-scene\",\n  \"version\": 2\n}\n");
    Ok(())
}

#[test]
fn a_negative_zero_survives_a_file() -> TestResult {
    let mut engine = lite();
    let entity = engine.spawn(Transform::IDENTITY, Collider::new_kinematic().with_shape(cube()))?;
    engine.collider_mut(entity)?.set_linear_velocity(Vec3::ZERO * -1.0)?;
    assert_eq!(through_json(&engine.snapshot())?.state_hash(), engine.state_hash());
    Ok(())
}

#[test]
fn a_whole_number_may_have_a_point() -> TestResult {
    let entity = |id| scene(2, &format!(r#""entities": [{{"id": {id}}}]"#));
    assert_eq!(
        Snapshot::from_json(entity("3.0"))?.state_hash(),
        Snapshot::from_json(entity("3"))?.state_hash()
    );
    assert!(refusal(entity("3.5")).starts_with("entities[0].id: "));
    Ok(())
}

#[test]
fn a_shared_mesh_is_stored_once() {
    assert_eq!(SCENE_2.matches("triangle_mesh").count(), 1);
}

#[test]
fn errors_give_the_path() {
    let shape = |fields| format!(r#""entities": [{{}}, {{"collider": {{"shapes": [{{{fields}}}]}}}}]"#);
    let hull =
        r#"{"convex_hull": {"vertices": [[0,0,0], [1,0,0], [0,1,0], [0,0,1]], "triangles": [[0,1,2]]}}"#;
    let cases = [
        (r#""entities": [{"positon": [0, 0, 0]}]"#.to_owned(), "entities[0].positon: unknown field"),
        (r#""entities": [{"position": [0, "1", 0]}]"#.into(), "entities[0].position[1]: invalid type"),
        (r#""entities": [{"rotation": [0, 0, 0, 0]}]"#.into(), "entities[0].rotation: rotation is"),
        (r#""entities": [{"parent": 4}]"#.into(), "entities[0].parent: no entity has the id 4"),
        (
            r#""entities": [{"parent": 1}, {"parent": 0}]"#.into(),
            "entities[0].parent: its ancestors make a cycle",
        ),
        (r#""entities": [{"id": 3}, {"id": 3}]"#.into(), "entities[1].id: 3 is used twice"),
        (r#""entities": [{"id": 4000000000}]"#.into(), "entities[0].id: 4000000000 is too high"),
        (r#""entities": [{"collider": {"mass": -2}}]"#.into(), "entities[0].collider.mass: mass is -2.0"),
        (r#""settings": {"step_length": 0}"#.into(), "settings.step_length: "),
        (r#""settings": {"layers_apart": [[0, 32]]}"#.into(), "settings.layers_apart[0]: layer is 32"),
        (format!(r#""meshes": [{hull}]"#), "meshes[0].convex_hull.triangles: "),
        (shape(""), "entities[1].collider.shapes[0]: missing field `geometry`"),
        (
            shape(r#""geometry": {"mesh": {"index": 0}}"#),
            "entities[1].collider.shapes[0].geometry.mesh.index: ",
        ),
        (
            shape(r#""geometry": "plane", "material": {"restitution": 2}"#),
            "entities[1].collider.shapes[0].material.restitution: ",
        ),
    ];
    for ((fields, start), version) in cases.iter().flat_map(|case| [(case, 1), (case, 2)]) {
        let message = refusal(scene(version, fields));
        assert!(message.starts_with(start), "version {version}: {fields} gave: {message}");
    }
}

#[test]
fn errors_in_features_give_the_path_of_the_version() {
    let section =
        |name, entry| format!(r#""entities": [{{}}], "subsystems": {{"{name}": {{"list": [{entry}]}}}}"#);
    let cases = [
        (1, r#""entities": [{}, {"character": {"height": 0.1}}]"#.to_owned(), "entities[1].character.height: "),
        (1, r#""entities": [{}], "joints": [{"kind": "ball", "entity": 0}]"#.into(), "joints[0]: Entity(0v0) has no collider"),
        (1, r#""run": {"trails": [{"entity": 0, "from": {"rotation": [0, 0, 0, 0]}}], "last_step_length": 1}"#.into(), "run.trails[0].from: "),
        (2, section("characters", r#"{"entity": 0, "height": 0.1}"#), "subsystems.characters.list[0].height: "),
        (2, section("characters", r#"{"entity": 3}"#), "subsystems.characters.list[0].entity: no entity has the id 3"),
        (2, section("characters", r#"{"entity": [0, 1]}"#), "subsystems.characters.list[0].entity: the entity with this id is"),
        (2, section("characters", r#"{"entity": 0}, {"entity": 0}"#), "subsystems.characters.list[1].entity: it is listed twice"),
        (2, section("grabs", r#"{"entity": 0, "target": [0, 0]}"#), "subsystems.grabs.list[0].target: invalid length 2"),
        (2, section("joints", r#"{"kind": "ball", "entity": 0}"#), "subsystems.joints.list[0]: Entity(0v0) has no collider"),
        (2, section("joints", r#"{"kind": "clutch", "entity": 0}"#), "subsystems.joints.list[0].kind: unknown variant `clutch`"),
        (2, r#""entities": [{"name": "a", "name": "b"}]"#.into(), "entities[0]: duplicate field `name`"),
        (2, r#""scripts": {}"#.into(), "scripts: unknown field"),
    ];
    for (version, fields, start) in cases {
        let message = refusal(scene(version, &fields));
        assert!(message.starts_with(start), "{fields} gave: {message}");
    }
}

#[test]
fn what_a_later_release_may_add_is_refused_and_named() {
    let message = refusal(scene(2, r#""entities": [{"collider": {"buoyancy": 1}}]"#));
    assert!(
        message.starts_with("entities[0].collider.buoyancy: ") && message.contains("later release"),
        "{message}"
    );
    let error = Snapshot::from_json(scene(2, r#""subsystems": {"water": {}}"#)).unwrap_err();
    assert!(matches!(&error, PhysicsError::MissingSubsystem { name, .. } if name == "water"));
    assert!(error.to_string().contains("later release"), "{error}");
}

#[test]
fn foreign_newer_and_truncated_files_are_named_as_such() {
    assert!(refusal(r#"{"asset": {"version": "2.0"}}"#).contains("not a scene"));
    assert!(refusal(b"glTF\x02\0\0\0\xff").contains("not UTF-8"));
    assert!(refusal(&SCENE_1.as_bytes()[..200]).contains("truncated"));
    assert!(
        refusal(r#"{"portals": [], "format": "physics-scene", "version": 3}"#)
            .contains("version 3, which is newer")
    );
    assert!(!refusal(scene(2, r#""\u001b[2J": 1"#)).contains('\u{1b}'));
}

#[test]
fn files_load_as_editors_save_them() -> TestResult {
    for text in [SCENE_1, SCENE_2] {
        let hash = Snapshot::from_json(text)?.state_hash();
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
        for bytes in [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), marked.clone().into_bytes()] {
            assert_eq!(Snapshot::from_json(bytes)?.state_hash(), hash);
        }
    }
    Ok(())
}

#[test]
fn moving_a_parent_in_a_saved_file_takes_its_simulated_child_along() -> TestResult {
    let mut engine = rapier();
    let parent = engine.create_entity(at(7.25, 0.0, 0.0).with_rotation(Quat::from_rotation_z(0.7)))?;
    let child = engine.spawn(at(1.0, 2.0, 3.0), body(cube()).with_angular_velocity(Vec3::ONE))?;
    engine.set_parent(child, Some(parent))?;
    steps(&mut engine, 10)?;
    let edited =
        restored(rapier(), &Snapshot::from_json(engine.snapshot().to_json().replacen("7.25", "17.25", 1))?)?;
    let shift = edited.world_transform(child)?.position - engine.world_transform(child)?.position;
    assert!(shift.abs_diff_eq(Vec3::X * 10.0, 1e-4), "{shift}");
    Ok(())
}

#[test]
fn a_hierarchy_that_is_too_deep_is_refused() {
    let chain: Vec<String> = (0..5000).map(|parent| format!(r#"{{"parent": {parent}}}"#)).collect();
    assert!(
        refusal(scene(2, &format!(r#""entities": [{{}}, {}]"#, chain.join(","))))
            .contains("levels of hierarchy")
    );
}

#[test]
fn a_swinging_chain_resumes_within_two_centimetres() -> TestResult {
    let mut engine = rapier();
    let mut above = None;
    for (x, joint) in [(0.5, Joint::hinge(Vec3::Z)), (1.5, Joint::ball()), (2.5, Joint::hinge(Vec3::Z))] {
        let link = engine.spawn(at(x, 0.0, 0.0), body(ColliderShape::cuboid(Vec3::new(0.9, 0.2, 0.2))))?;
        engine.set_name(link, x.to_string())?;
        engine.add_joint(link, above.replace(link), joint.with_anchor(Vec3::X * -0.5))?;
    }
    steps(&mut engine, 60)?;
    let mut resumed = restored(rapier(), &through_json(&engine.snapshot())?)?;
    let tip = named(&resumed, "2.5");
    let saved_at = engine.world_transform(tip)?.position;
    steps(&mut engine, 60)?;
    steps(&mut resumed, 60)?;
    assert!(engine.world_transform(tip)?.position.distance(saved_at) > 1.0);
    for link in engine.entities() {
        let gap = resumed.world_transform(link)?.position.distance(engine.world_transform(link)?.position);
        assert!(gap < 0.02, "{link:?} is {gap} m off");
    }
    Ok(())
}
