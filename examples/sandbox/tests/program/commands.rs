//! Each command's output, errors and exit status.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::Desk;

#[test]
fn without_arguments_it_prints_two_equal_logs() {
    let text = Desk::new("default").answer("", "");
    let rows: Vec<_> = text
        .lines()
        .filter(|line| line.contains("trigger_"))
        .filter_map(|line| line.split_once('|'))
        .collect();
    assert_eq!(rows.len(), 17);
    assert!(rows.iter().all(|(lite, rapier)| lite.trim() == rapier.trim()));
}

#[test]
fn run_reports_nodes_world_poses_and_events() {
    let report = Desk::new("run").run("level.GLTF --seconds 1.995");
    assert_eq!(
        (&report["backend"], &report["steps"], &report["warnings"]),
        (&json!("rapier"), &json!(120), &json!([]))
    );
    assert_eq!(report["entities"][2]["node"], 2);
    assert!((report["entities"][2]["position"][1].as_f64().unwrap() - 0.5).abs() < 0.01);

    // The box falls 1 m to the trigger, 3 m to leave it and 3.5 m to the floor.
    let expected =
        [("trigger_enter", [3, 2], 1.0), ("trigger_exit", [3, 2], 3.0), ("collision_enter", [0, 2], 3.5)];
    assert_eq!(report["events"].as_array().unwrap().len(), 3);
    for (index, (kind, nodes, fall)) in expected.into_iter().enumerate() {
        let event = &report["events"][index];
        assert_eq!((&event["kind"], &event["nodes"]), (&json!(kind), &json!(nodes)));
        assert!((event["step"].as_f64().unwrap() - 60.0 * f64::sqrt(2.0 * fall / 9.81)).abs() < 2.0);
    }
}

#[test]
fn names_are_printed_without_control_characters() {
    let desk = Desk::new("names");
    assert!(desk.answer("run level.GLTF", "").contains(r"Box\u{1b}[2J\u{9b} (node 1)"));
    assert!(desk.answer("run level.GLTF --json", "").contains(r"Box\u001b[2J\u009b"));
}

#[test]
fn raycast_takes_lines_as_people_write_them_and_skips_triggers() {
    let rays =
        "\u{feff}# down, up and sideways\r\n0 3 0 0 -2 0\r\n\r\n0, 3, 0,\t0, 1, 0 // up\r9;9;9;\"1\";0;0";
    for backend in ["lite", "rapier"] {
        let text =
            Desk::new("raycast").answer(&format!("raycast level.GLTF --freeze --backend {backend}"), rays);
        let hits: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let floor = json!({"node": 0, "distance": 3.0, "point": [0.0, 0.0, 0.0], "normal": [0.0, 1.0, 0.0]});
        let cube = json!({"node": 2, "distance": 0.5, "point": [0.0, 3.5, 0.0], "normal": [0.0, -1.0, 0.0]});
        assert_eq!(hits, [floor, cube, Value::Null]);
    }
}

#[test]
fn raycast_answers_each_ray_at_once_and_ends_quietly_on_a_closed_pipe() {
    let mut child = Desk::new("pipe").command("raycast coins").spawn().unwrap();
    let (mut input, mut answer) = (child.stdin.take().unwrap(), String::new());
    writeln!(input, "0 9 0 0 1 0").unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut answer).unwrap();
    assert_eq!(answer, "null\n");
    // The program cannot end before it has read this, so the write succeeds.
    writeln!(input, "0 9 0 0 1 0").unwrap();
    drop(input);
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn errors_name_their_cause_with_status_1_or_2() {
    let desk = Desk::new("errors");
    desk.fails("run gone.glb", "", 1, "gone.glb: ");
    desk.fails("run gone.json", "", 1, "gone.json: ");
    desk.fails("run coinz", "", 1, "coinz: no such file or demo");
    desk.fails("run level.GLTF --backend lite", "", 1, "physics-rapier does (--freeze");
    desk.fails("run level.GLTF --png level.GLTF", "", 1, "level.GLTF: --png writes a picture");
    desk.fails("run coins --png gone/coins.png", "", 1, "its folder does not exist");
    desk.fails("compare level.GLTF --freeze --gltf-scene 7", "", 1, "7");
    desk.fails("run coins --seconds -1", "", 2, "--seconds");
    desk.fails("run coins --backend jolt", "", 2, "lite, rapier");
    desk.fails("raycast coins", "\n1 2 3 4 5\n", 1, "line 2: expected the 6 numbers");
    desk.fails("raycast coins", "1 2 3 4 5 nan\n", 1, "line 1: \"nan\" is not a finite number");
    desk.fails("raycast coins", "#DIV/0!,2,3,4,5,6\n", 1, "line 1: \"#DIV/0!\" is not");
    desk.fails("raycast coins", "1 2 3 0 0 0\n", 1, "line 1: ");
}

#[test]
fn compare_prints_both_times_and_the_verdict() {
    let text = Desk::new("compare").answer("compare coins --seconds 1", "");
    assert!(text.starts_with("lite    60 steps in ") && text.contains("\nrapier  60 steps in "), "{text}");
    assert!(text.ends_with("The backends agree: 4 events.\n"), "{text}");
}

#[test]
fn flags_choose_what_a_models_meshes_become() {
    let desk = Desk::new("model");
    let model = r#"{
        "asset": {"version": "2.0"},
        "nodes": [
            {"mesh": 0, "translation": [0, 3, 0], "extras": {"collider": "nothing"}},
            {"mesh": 0, "translation": [0, 2, 0], "extras": {"collider": "cube"}},
            {"mesh": 0, "translation": [0, 1, 0], "name": "Floor-col"}
        ],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5121, "type": "VEC3", "count": 3}],
        "bufferViews": [{"buffer": 0, "byteLength": 9}],
        "buffers": [{"byteLength": 9, "uri": "data:,%00%00%00%00%00%09%09%00%00"}]
    }"#;
    std::fs::write(desk.0.join("model.gltf"), model).unwrap();
    for (flags, node, warning) in [
        ("", Some(2), ""),
        ("--names off", None, "`--solid-meshes`"),
        ("--solid-meshes", Some(0), ""),
        ("--solid-meshes --collider-extras", Some(1), "node 1 \"\": its property `collider` is \"cube\""),
    ] {
        let output = desk.call(&format!("raycast model.gltf {flags}"), "1 9 1 0 -1 0");
        assert_eq!(
            serde_json::from_slice::<Value>(&output.stdout).unwrap()["node"].as_u64(),
            node,
            "{flags}"
        );
        let warnings = String::from_utf8_lossy(&output.stderr);
        assert!(
            warnings.contains(warning) && warnings.is_empty() == warning.is_empty(),
            "{flags}: {warnings}"
        );
    }
    assert_eq!(desk.run("model.gltf --solid-meshes --continuous")["warnings"], serde_json::json!([]));
    desk.answer("compare model.gltf --solid-meshes", "");
}
