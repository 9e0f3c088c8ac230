//! Turns the keyboard and the mouse into a session's actions. What is left over goes to the camera.

use kiss3d::prelude::{Action, Camera3d, Key, MouseButton, OrbitCamera3d, Window, WindowEvent};
use physics_core::glam::{DVec2, Vec2};
use physics_core::{DepthRange, Ray};

use super::session::{Controls, Session};

/// How far one rewind goes.
pub(super) const REWIND_STEPS: u64 = 30;

pub(super) const HELP: &str = "Left drag: pull a body, or orbit\nRight drag: pan.  Wheel: zoom\n\
    WASD or arrows: walk, drive\nSpace: jump, handbrake.  C: crouch\nP: pause.  N: step.  Z: rewind\n\
    R: restart.  B: switch backend\nF: walk from where the mouse points\nV: next vehicle";

#[derive(Debug, Default)]
pub(super) struct Input {
    pub(super) controls: Controls,
    /// In pixels.
    cursor: Vec2,
    /// While it is set, the left button does not orbit.
    is_dragging: bool,
}

impl Input {
    pub(super) fn read(&mut self, window: &Window, camera: &mut OrbitCamera3d, session: &mut Session) {
        let (size, matrix) = (window.size().as_vec2(), camera.transformation());
        let ray = |cursor| Ray::from_screen(cursor, size, matrix, DepthRange::MinusOneToOne).ok();
        for event in window.events().iter() {
            match event.value {
                WindowEvent::CursorPos(x, y, _) => self.cursor = DVec2::new(x, y).as_vec2(),
                WindowEvent::MouseButton(MouseButton::Button1, action, _) => {
                    session.let_go();
                    self.is_dragging = action == Action::Press
                        && !window.is_egui_capturing_mouse()
                        && ray(self.cursor).is_some_and(|ray| session.grab(ray));
                }
                WindowEvent::Key(Key::F, Action::Press, _) => session.walk(ray(self.cursor)),
                WindowEvent::Key(key, Action::Press, _) => self.press(key, session),
                WindowEvent::Key(Key::C, Action::Release, _) => self.controls.crouch = Some(false),
                _ => {}
            }
        }
        camera.rebind_rotate_button((!self.is_dragging).then_some(MouseButton::Button1));
        ray(self.cursor).into_iter().for_each(|ray| session.drag(ray));

        let held =
            |keys: &[Key]| f32::from(u8::from(keys.iter().any(|&key| window.get_key(key) == Action::Press)));
        self.controls.stick = Vec2::new(
            held(&[Key::D, Key::Right]) - held(&[Key::A, Key::Left]),
            held(&[Key::W, Key::Up]) - held(&[Key::S, Key::Down]),
        );
        self.controls.handbrake = held(&[Key::Space]) > 0.0;
        self.controls.forward = camera.at() - camera.eye();
    }

    fn press(&mut self, key: Key, session: &mut Session) {
        match key {
            Key::Space => self.controls.jump = true,
            Key::C => self.controls.crouch = Some(true),
            Key::V => self.controls.seat += 1,
            Key::P => session.is_paused ^= true,
            Key::N => {
                session.is_paused = true;
                session.step(&mut self.controls);
            }
            Key::Z => session.rewind(REWIND_STEPS),
            Key::R => session.restart(),
            Key::B => session.switch_backend(),
            _ => {}
        }
    }
}
