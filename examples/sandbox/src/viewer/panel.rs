//! The buttons, figures and event log beside the scene.

use kiss3d::egui::{self, Color32, Ui};
use physics_core::Gear;

use super::input::{HELP, REWIND_STEPS};
use super::session::{Controls, Session};
use super::window::Layers;

pub(super) fn show(
    context: &egui::Context,
    session: &mut Session,
    layers: &mut Layers,
    controls: &mut Controls,
) {
    let title = session.scene.demo.map_or("scene", |demo| demo.name);
    egui::Window::new(title).default_pos([8.0, 8.0]).default_width(250.0).resizable(false).show(
        context,
        |ui| {
            ui.set_width(250.0);
            buttons(ui, session, controls);
            if let Some(error) = &session.error {
                ui.colored_label(Color32::LIGHT_RED, error);
            }
            ui.separator();
            figures(ui, session);
            dashboard(ui, session, controls);
            ui.collapsing("Show", |ui| choices(ui, layers));
            ui.collapsing("Controls", |ui| ui.label(HELP));
            if !session.scene.warnings.is_empty() {
                ui.collapsing("Warnings", |ui| ui.label(session.scene.warnings.join("\n")));
            }
            egui::CollapsingHeader::new("Events").default_open(true).show(ui, |ui| log(ui, session));
        },
    );
}

fn buttons(ui: &mut Ui, session: &mut Session, controls: &mut Controls) {
    ui.horizontal(|ui| {
        session.is_paused ^= ui.button(if session.is_paused { "Play" } else { "Pause" }).clicked();
        if ui.button("Step").clicked() {
            session.is_paused = true;
            session.step(controls);
        }
        if ui.button("Rewind").clicked() {
            session.rewind(REWIND_STEPS);
        }
        if ui.button("Restart").clicked() {
            session.restart();
        }
    });
    ui.horizontal(|ui| {
        if ui.button(format!("Switch to {}", session.other_backend().physics().name())).clicked() {
            session.switch_backend();
        }
        if ui.button("Walk").clicked() {
            session.walk(None);
        }
        if session.scene.demo.is_some() {
            ui.checkbox(&mut session.has_autopilot, "Autopilot");
        }
    });
}

fn figures(ui: &mut Ui, session: &Session) {
    let (engine, milliseconds) = (&session.scene.engine, session.step_time.as_secs_f64() * 1e3);
    let counts = engine.statistics();
    ui.label(format!(
        "{}: step {}, {milliseconds:.3} ms each",
        engine.physics().backend_name(),
        engine.step_count()
    ));
    ui.label(format!(
        "Colliders {}, bodies {}, awake {}",
        counts.colliders, counts.bodies, counts.awake_bodies
    ));
    ui.label(format!("Joints {}, soft bodies {}", counts.joints, counts.soft_bodies));
    ui.label(format!(
        "Contacts {}, overlaps {}, events {}",
        counts.contact_pairs, counts.trigger_pairs, counts.events
    ));
}

fn dashboard(ui: &mut Ui, session: &Session, controls: &mut Controls) {
    let engine = &session.scene.engine;
    let Some(vehicle) = controls.vehicle(engine).and_then(|entity| engine.vehicle(entity).ok()) else {
        return;
    };
    let mut text =
        format!("{}: {:.0} km/h", engine.name(vehicle.entity()).unwrap_or_default(), 3.6 * vehicle.speed());
    if let (Some(gear), Some(rpm)) = (vehicle.gear(), vehicle.engine_rpm()) {
        text += &match gear {
            Gear::Reverse => format!(", reverse, {rpm:.0} rpm"),
            Gear::Neutral => format!(", neutral, {rpm:.0} rpm"),
            Gear::Forward(number) => format!(", gear {number}, {rpm:.0} rpm"),
        };
    }
    ui.label(text);
    if engine.vehicles().count() > 1 && ui.button("Next vehicle").clicked() {
        controls.seat += 1;
    }
}

fn choices(ui: &mut Ui, layers: &mut Layers) {
    let Layers { solids, lines, follow } = layers;
    for (choice, label) in [
        (solids, "Solids"),
        (&mut lines.static_shapes, "Outlines of static shapes"),
        (&mut lines.moving_shapes, "Outlines of moving shapes"),
        (&mut lines.triggers, "Triggers"),
        (&mut lines.contacts, "Contacts"),
        (&mut lines.joints, "Joints and pins"),
        (&mut lines.wheels, "Wheels"),
        (&mut lines.soft_bodies, "Edges of soft bodies"),
        (follow, "Follow the character or car"),
    ] {
        ui.checkbox(choice, label);
    }
}

fn log(ui: &mut Ui, session: &Session) {
    let height = ui.text_style_height(&egui::TextStyle::Body);
    let area =
        egui::ScrollArea::vertical().max_height(160.0).auto_shrink([false, true]).stick_to_bottom(true);
    area.show_rows(ui, height, session.log.len(), |ui, rows| {
        for (step, line) in session.log.iter().take(rows.end).skip(rows.start) {
            ui.add(egui::Label::new(format!("{step}  {line}")).truncate());
        }
    });
}
