//! `--save`, and running what it wrote.

use std::fs;

use crate::{Desk, LEVEL, assert_same_places};

#[test]
fn a_saved_level_keeps_its_nodes_and_raises_no_event_twice() {
    let desk = Desk::new("nodes");
    desk.run("level.GLTF --seconds 0.6 --save half.JSON");
    let (resumed, unbroken) = (desk.run("half.JSON --seconds 1"), desk.run("level.GLTF --seconds 1.6"));
    assert_same_places(&resumed, &unbroken, 1e-3);
    let mut later = unbroken["events"].as_array().unwrap()[1..].to_vec();
    later.iter_mut().for_each(|event| event["step"] = (event["step"].as_u64().unwrap() - 36).into());
    assert_eq!(resumed["events"].as_array().unwrap(), &later);
    assert!(desk.answer("raycast half.JSON", "5 1 0 0 -1 0").starts_with("{\"node\":0,"));
}

#[test]
fn swinging_joints_resume_within_two_centimetres() {
    let desk = Desk::new("swing");
    desk.run("joints --seconds 1 --save joints.json");
    assert_same_places(&desk.run("joints.json --seconds 1"), &desk.run("joints --seconds 2"), 0.02);
}

#[test]
fn a_demo_plays_on_after_a_change_of_backend() {
    let desk = Desk::new("switch");
    desk.run("coins --seconds 2 --backend lite --save coins.json");
    assert_same_places(&desk.run("coins.json --seconds 3"), &desk.run("coins --seconds 5"), 0.0);
}

#[test]
fn saving_replaces_a_file_whole_and_never_a_level() {
    let desk = Desk::new("replace");
    desk.run("coins --seconds 0 --save scene.json");
    fs::hard_link(desk.0.join("scene.json"), desk.0.join("old.json")).unwrap();
    desk.run("scene.json --seconds 1 --save scene.json");
    // Writing in place would have changed the other name of the old file too.
    assert_same_places(&desk.run("old.json --seconds 1"), &desk.run("scene.json --seconds 0"), 0.0);

    desk.fails("run coins --save level.GLTF", "", 1, "not glTF");
    desk.fails("run coins --save gone/scene.json", "", 1, "gone/scene.json: its folder does not exist");
    assert_eq!(fs::read_to_string(desk.0.join("level.GLTF")).unwrap(), LEVEL);
    assert_eq!(fs::read_dir(&desk.0).unwrap().count(), 3);
}
