//! Opens the window, and runs its frames.

use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::time::Instant;

use anyhow::{anyhow, bail};
use kiss3d::context::Context;
use kiss3d::prelude::{Camera3d, Color, Key, Light, OrbitCamera3d, SceneNode3d, Window};
use kiss3d::window::NumSamples;
use physics_core::DebugOptions;
use physics_core::glam::Vec3;

use super::input::Input;
use super::session::Session;
use super::solids::Solids;
use super::{INSTEAD, panel};
use crate::OpenOptions;
use crate::look::{Camera, SUN};

const WIDTH: u32 = 1200;
const HEIGHT: u32 = 750;

/// What is drawn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layers {
    pub(super) solids: bool,
    pub(super) lines: DebugOptions,
    /// Whether the camera follows the first character, or the chosen vehicle. It starts to when the user takes the controls.
    pub(super) follow: bool,
}

pub(crate) fn show(source: &Path, options: OpenOptions, is_walking: bool) -> anyhow::Result<()> {
    let mut session = Session::open(source, options)?;
    if is_walking {
        session.walk(None);
    }
    let window = open(&format!("physics-sandbox: {}", source.display()))?;
    kiss3d::pollster::block_on(run(window, session))
}

fn open(title: &str) -> anyhow::Result<Window> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_vendor = "apple"))) && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") {
        bail!("there is no display: neither DISPLAY nor WAYLAND_DISPLAY is set. {INSTEAD}");
    }
    // kiss3d panics where it finds no display server or no graphics driver.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let opening =
        AssertUnwindSafe(|| kiss3d::pollster::block_on(Window::new_with_size(title, WIDTH, HEIGHT)));
    let window = panic::catch_unwind(opening);
    panic::set_hook(hook);
    window.map_err(|panic| {
        let cause =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        anyhow!("cannot open a window on this display ({}). {INSTEAD}", cause.unwrap_or("no cause given"))
    })
}

async fn run(mut window: Window, mut session: Session) -> anyhow::Result<()> {
    // Framed for the part of the window that the panel leaves free.
    let view = Camera::framing(&session.scene.engine, 1.0);
    let range = view.eye.distance(view.target);
    let mut camera = OrbitCamera3d::new_with_frustum(
        2.0 * Camera::SPREAD.atan(),
        range / 200.0,
        range * 50.0,
        view.eye,
        view.target,
    );
    let mut root = SceneNode3d::empty();
    root.add_light(Light::directional(-SUN).with_intensity(2.5));
    window.set_background_color(color(Vec3::new(0.5, 0.6, 0.72)));
    window.set_ambient(0.35);
    window.rebind_close_key(Some(Key::Escape));
    window.set_shadow_distance(range * 3.0);

    if is_drawn_in_software() {
        window.set_shadows_enabled(false);
        window.set_samples(NumSamples::One);
    }

    let mut lines = DebugOptions::NONE;
    (lines.triggers, lines.joints) = (true, true);
    let mut layers = Layers { solids: true, lines, follow: false };
    let (mut solids, mut input, mut last_frame) =
        (Solids::new(root.add_group()), Input::default(), Instant::now());
    while window.render_3d(&mut root, &mut camera).await {
        input.read(&window, &mut camera, &mut session);
        let seconds = std::mem::replace(&mut last_frame, Instant::now()).elapsed().as_secs_f32();
        let had_autopilot = session.has_autopilot;
        session.advance(seconds, &mut input.controls);
        layers.follow |= had_autopilot && !session.has_autopilot;
        window.draw_ui(|context| panel::show(context, &mut session, &mut layers, &mut input.controls));

        let engine = &session.scene.engine;
        if let Some(walker) = engine.characters().next().filter(|_| std::mem::take(&mut session.has_arrived))
        {
            camera = behind(engine.world_transform(walker)?.position, camera.eye() - camera.at(), range);
            layers.follow = true;
        }
        if let Some(hero) =
            engine.characters().next().or(input.controls.vehicle(engine)).filter(|_| layers.follow)
        {
            camera.set_at(camera.at().lerp(engine.world_transform(hero)?.position, (4.0 * seconds).min(1.0)));
        }
        solids.update(engine, layers.solids)?;
        engine.debug_lines(layers.lines, |line| {
            window.draw_line(line.from, line.to, color(line.kind.color().into()), 2.0, false);
        });
        if let Some([held, target]) = session.leash() {
            window.draw_line(held, target, color(Vec3::ONE), 3.0, false);
        }
    }
    Ok(())
}

/// A camera close to a character, on the side of `back`, that sees a level of this `range`.
fn behind(feet: Vec3, back: Vec3, range: f32) -> OrbitCamera3d {
    let eye = feet + back.with_y(0.0).normalize_or(Vec3::Z) * 6.0 + Vec3::Y * 3.0;
    OrbitCamera3d::new_with_frustum(1.0, 0.2, (4.0 * range).max(200.0), eye, feet)
}

/// Shadows and antialiasing then take three quarters of a frame.
fn is_drawn_in_software() -> bool {
    // kiss3d does not export the type of this field.
    format!("{:?}", Context::get().adapter.get_info().device_type) == "Cpu"
}

/// From sRGB, near enough.
pub(super) fn color(srgb: Vec3) -> Color {
    let linear = srgb * srgb;
    Color::new(linear.x, linear.y, linear.z, 1.0)
}
