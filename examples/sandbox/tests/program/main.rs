//! The program as a user runs it.

mod commands;
mod demos;
#[cfg(target_os = "linux")]
mod limits;
mod saving;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;

/// A floor (node 0), a box that falls on it (node 1, with its shape on node 2), and a trigger on the way (node 3).
const LEVEL: &str = r#"{
    "asset": {"version": "2.0"},
    "nodes": [
        {"name": "Floor", "extensions": {"KHR_physics_rigid_bodies": {"collider": {"geometry": {"shape": 0}}}}},
        {"name": "Box\u001b[2J\u009b", "translation": [0, 4, 0], "children": [2],
         "extensions": {"KHR_physics_rigid_bodies": {"motion": {}}}},
        {"extensions": {"KHR_physics_rigid_bodies": {"collider": {"geometry": {"shape": 1}}}}},
        {"translation": [0, 2, 0], "extensions": {"KHR_physics_rigid_bodies": {"trigger": {"geometry": {"shape": 1}}}}}
    ],
    "extensions": {"KHR_implicit_shapes": {"shapes": [{"type": "plane"}, {"type": "box"}]}}
}"#;

/// A folder of one test's own, in which the program runs. It starts with [`LEVEL`] as `level.GLTF`.
struct Desk(PathBuf);

impl Desk {
    fn new(test: &str) -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("sandbox").join(test);
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("level.GLTF"), LEVEL).unwrap();
        Self(folder)
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_physics-sandbox"));
        command.args(arguments.split_whitespace()).current_dir(&self.0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn call(&self, arguments: &str, input: &str) -> Output {
        let mut child = self.command(arguments).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child.wait_with_output().unwrap()
    }

    /// The standard output of a call that succeeds, and prints nothing else.
    #[track_caller]
    fn answer(&self, arguments: &str, input: &str) -> String {
        let Output { status, stdout, stderr } = self.call(arguments, input);
        assert!(status.success() && stderr.is_empty(), "{arguments}: {}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    #[track_caller]
    fn run(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.answer(&format!("run --json {arguments}"), "")).unwrap()
    }

    #[track_caller]
    fn fails(&self, arguments: &str, input: &str, status: i32, message: &str) {
        let output = self.call(arguments, input);
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(status) && error.contains(message),
            "{arguments}: {}: {error}",
            output.status
        );
    }
}

/// The same entities in the same order, each within `tolerance` metres.
#[track_caller]
fn assert_same_places(a: &Value, b: &Value, tolerance: f64) {
    let (a, b) = (a["entities"].as_array().unwrap(), b["entities"].as_array().unwrap());
    assert_eq!(a.len(), b.len());
    for (a, b) in a.iter().zip(b) {
        assert_eq!((&a["name"], &a["node"]), (&b["name"], &b["node"]));
        for pointer in ["/position", "/bounds/min", "/bounds/max"] {
            let [p, q] = [a, b].map(|entity| {
                entity.pointer(pointer).map(|at| [0, 1, 2].map(|axis| at[axis].as_f64().unwrap()))
            });
            let is_near =
                |p: [f64; 3], q: [f64; 3]| (0..3).all(|axis| (p[axis] - q[axis]).abs() <= tolerance);
            assert!(
                p == q || p.zip(q).is_some_and(|(p, q)| is_near(p, q)),
                "{}: {p:?} against {q:?}",
                a["name"]
            );
        }
    }
}
