//! Files as people save them, and where buffers may come from.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::*;

/// An empty folder `level`, beside a buffer `outside.bin` that would load.
fn folder(test: &str) -> PathBuf {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("gltf").join(test);
    let _ = fs::remove_dir_all(&root);
    fs::create_dir_all(root.join("level")).unwrap();
    fs::write(root.join("outside.bin"), float_bytes(&SQUARE)).unwrap();
    root.join("level")
}

/// Imports a square whose positions are at `uri`.
fn open(folder: &Path, uri: &str, options: &GltfOptions) -> Result<GltfImport, GltfError> {
    let path = folder.join("Étage 1.GLTF");
    fs::write(&path, with(&square_floor(), "/buffers/0/uri", json!(uri)).to_string()).unwrap();
    Engine::new(LitePhysics::new())?.import_gltf(path, options)
}

fn glb(json: &[u8], binary: &[u8]) -> Vec<u8> {
    let length = |bytes: usize| (bytes as u32).to_le_bytes();
    let total = length(28 + json.len() + binary.len());
    [b"glTF", &length(2), &total, &length(json.len()), b"JSON", json, &length(binary.len()), b"BIN\0", binary]
        .concat()
}

fn read(bytes: &[u8]) -> Result<Level, GltfError> {
    Level::read(LitePhysics::new(), bytes, &GltfOptions::default())
}

#[test]
fn a_byte_order_mark_crlf_and_whole_decimals_change_nothing() {
    let text = format!("\u{feff}{:#}\n", with(&square_floor(), "/nodes/0/name", json!("v1.0 \"é\"")))
        .replace('\n', "\r\n");
    let level = read(text.replace("\"count\": 4", "\"count\": 4.00").as_bytes()).unwrap();
    near(level.top(0.5, 0.5), 0.0, 1e-4);
    assert_eq!(level.engine.name(level.entity(0)).unwrap(), "v1.0 \"é\"");
}

#[test]
fn a_glb_file_loads_and_each_truncation_of_it_is_an_error() {
    let json = with(&square_floor(), "/buffers/0/uri", Value::Null).to_string();
    let mut bytes = glb(json.as_bytes(), &float_bytes(&SQUARE));
    near(read(&bytes).unwrap().top(0.5, 0.5), 0.0, 1e-4);
    assert!((0..bytes.len()).all(|length| read(&bytes[..length]).is_err()));
    bytes[8..12].fill(0);
    mentions(read(&bytes).unwrap_err(), "wrong length");
}

#[test]
fn an_unknown_chunk_is_skipped_wherever_it_is() {
    let json = with(&square_floor(), "/buffers/0/uri", Value::Null).to_string();
    let whole = glb(json.as_bytes(), &float_bytes(&SQUARE));
    for at in [20 + json.len(), whole.len()] {
        let mut bytes = [&whole[..at], b"\x04\0\0\0XTRAdata", &whole[at..]].concat();
        bytes[8..12].copy_from_slice(&(whole.len() as u32 + 12).to_le_bytes());
        let level = read(&bytes).unwrap();
        near(level.top(0.5, 0.5), 0.0, 1e-4);
        mentions(level.warnings(), "the unknown chunk \"XTRA\" is skipped");
    }
}

#[test]
fn buffer_names_may_have_spaces_accents_escapes_and_folders() {
    let folder = folder("names");
    fs::create_dir(folder.join("data")).unwrap();
    for (name, uri) in [
        ("é 1.bin", "%C3%A9%201.bin"),
        ("é 2.bin", "./é 2.bin"),
        ("50%25.bin", "50%25.bin"),
        ("data/a.bin", "data\\a.bin"),
    ] {
        fs::write(folder.join(name), float_bytes(&SQUARE)).unwrap();
        assert_eq!(open(&folder, uri, &GltfOptions::default()).unwrap().shapes().count(), 1);
    }
}

#[test]
fn a_buffer_outside_the_folder_needs_permission() {
    let folder = folder("outside");
    let outside = folder.with_file_name("outside.bin");
    let mut uris =
        vec!["../outside.bin", "%2E%2E%2Foutside.bin", "..\\outside.bin", outside.to_str().unwrap()];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&outside, folder.join("link.bin")).unwrap();
        std::os::unix::fs::symlink("..", folder.join("up")).unwrap();
        uris.extend(["link.bin", "up/outside.bin"]);
    }
    for uri in uris {
        assert!(
            matches!(
                open(&folder, uri, &GltfOptions::default()).unwrap_err().cause(),
                GltfCause::OutsideFolder
            ),
            "{uri}"
        );
        open(&folder, uri, &GltfOptions::default().with_outside_files(true)).unwrap();
    }
}

#[test]
fn nothing_is_fetched_and_bytes_read_no_files_unless_given_a_folder() {
    let (folder, options) = (folder("fetching"), GltfOptions::default().with_outside_files(true));
    let url = format!("file://{}", folder.with_file_name("outside.bin").display());
    mentions(open(&folder, &url, &options).unwrap_err(), "nothing is fetched");

    let text = with(&square_floor(), "/buffers/0/uri", json!("outside.bin")).to_string();
    mentions(read(text.as_bytes()).unwrap_err(), "has no folder");
    Level::read(
        LitePhysics::new(),
        text.as_bytes(),
        &GltfOptions::default().with_folder(folder.parent().unwrap()),
    )
    .unwrap();
}

#[test]
fn a_buffer_file_can_be_given_as_bytes_and_comes_before_the_folder() {
    let folder = folder("given");
    let bytes = std::fs::read(folder.with_file_name("outside.bin")).unwrap();
    let given = |name, bytes: &[u8]| GltfOptions::default().with_buffer_file(name, bytes);
    for (uri, name) in [("a.bin", "a.bin"), ("my%20data\\a.bin", "my data/a.bin"), ("50%25.bin", "50%25.bin")]
    {
        let text = with(&square_floor(), "/buffers/0/uri", json!(uri)).to_string();
        Level::read(LitePhysics::new(), text.as_bytes(), &given(name, &bytes)).unwrap();
    }
    mentions(open(&folder, "a.bin", &given("b.bin", &bytes)).unwrap_err(), "a.bin");
    std::fs::write(folder.join("a.bin"), &bytes).unwrap();
    mentions(open(&folder, "a.bin", &given("a.bin", &bytes[1..])).unwrap_err(), "cut short");
}

#[test]
fn a_missing_or_short_file_is_named_with_the_cause() {
    let (folder, options) = (folder("missing"), GltfOptions::default());
    let error = open(&folder, "gone.bin", &options).unwrap_err();
    assert!(matches!(error.cause(), GltfCause::Io(cause) if cause.kind() == std::io::ErrorKind::NotFound));
    mentions(error, "Étage 1.GLTF: node 0: mesh 0: accessor 0: buffer 0: \"gone.bin\": ");
    fs::write(folder.join("short.bin"), [0; 10]).unwrap();
    mentions(open(&folder, "short.bin", &options).unwrap_err(), "cut short: 10 bytes of 48");
    mentions(open(&folder, ".", &options).unwrap_err(), "not a regular file");
}

#[test]
fn what_physics_does_not_need_cannot_stop_an_import() {
    let mut document = square_floor();
    document["extensionsRequired"] = json!(["KHR_lights_punctual", "KHR_draco_mesh_compression"]);
    document["images"] = json!([{"uri": "missing.png"}]);
    document["materials"] = json!([{"alphaMode": 7}]);
    push(&mut document, "buffers", json!({"uri": "missing.bin", "byteLength": 4}));
    assert_eq!(Level::on_lite(&document).warnings(), "");
}

#[test]
fn of_several_scenes_the_default_or_the_chosen_one_is_taken() {
    let floor = |y: u32| node(json!({"translation": [0, y, 0]}), json!({"collider": solid(0)}));
    let mut document = document([floor(5), floor(1)], &[]);
    (document["scenes"], document["scene"]) = (json!([{"nodes": [0]}, {"nodes": [1]}]), json!(1));
    near(Level::on_lite(&document).top(0.0, 0.0), 1.5, 1e-4);
    let read = |scene| {
        Level::read(
            LitePhysics::new(),
            document.to_string().as_bytes(),
            &GltfOptions::default().with_scene(scene),
        )
    };
    near(read(0).unwrap().top(0.0, 0.0), 5.5, 1e-4);
    mentions(read(2).unwrap_err(), "there is no scene 2");
}
