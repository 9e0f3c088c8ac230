//! What holds for every demo. What each is meant to show is tested beside it.

use physics_sandbox::demos;

use crate::{Desk, assert_same_places};

#[test]
fn each_is_listed_and_gives_the_same_output_every_time() {
    let desk = Desk::new("repeat");
    let list = desk.answer("list", "");
    for demo in demos::ALL {
        assert!(list.contains(demo.about));
        let run = || desk.answer(&format!("run {} --seconds 5 --json", demo.name), "");
        assert!(run() == run(), "{}", demo.name);
    }
}

#[test]
fn each_survives_saving_and_loading() {
    let desk = Desk::new("resume");
    for name in demos::ALL.iter().map(|demo| demo.name) {
        let saved = desk.run(&format!("{name} --seconds 1 --save {name}.json"));
        let loaded = desk.run(&format!("{name}.json --seconds 0"));
        assert_eq!(saved["entities"], loaded["entities"], "{name}");
        let resumed = desk.run(&format!("{name}.json --seconds 0.1"));
        assert_same_places(&resumed, &desk.run(&format!("{name} --seconds 1.1")), 0.02);
        desk.run(&format!("{name}.json --seconds 0.1 --backend lite --freeze"));
    }
}

#[test]
fn each_plays_alike_on_both_backends_when_frozen() {
    let desk = Desk::new("frozen");
    for demo in demos::ALL {
        let text = desk.answer(&format!("compare {} --freeze", demo.name), "");
        assert!(text.contains("The backends agree"), "{}: {text}", demo.name);
    }
}
