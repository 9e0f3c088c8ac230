//! Six scenes of rigid bodies, as plain data. Friction is 0.6, and nothing sleeps.

use physics_core::glam::{Quat, Vec3};

use super::Size;

#[derive(Clone)]
pub(super) enum Form {
    Ball(f32),
    Cuboid(Vec3),
    /// The radius, and the length of its segment along Y.
    Capsule(f32, f32),
    Hull(Vec<Vec3>),
    Mesh(Vec<Vec3>, Vec<[u32; 3]>),
}

pub(super) struct Body {
    pub(super) is_dynamic: bool,
    pub(super) position: Vec3,
    pub(super) rotation: Quat,
    pub(super) forms: Vec<Form>,
}

/// A ball joint between two unturned bodies. With a cone about Y, its twist is limited to the same angle.
pub(super) struct Link {
    pub(super) bodies: [usize; 2],
    pub(super) at: Vec3,
    pub(super) cone: Option<f32>,
}

pub(super) struct Scene {
    pub(super) bodies: Vec<Body>,
    pub(super) links: Vec<Link>,
    /// A body that ends lower than this has fallen through the ground, or off its joints.
    pub(super) lowest: f32,
    state: u64,
}

type Builder = fn(&mut Scene, Size);

pub(super) const SCENES: [(&str, Builder); 6] = [
    ("pyramid", pyramid),
    ("rocks", rocks),
    ("net", net),
    ("debris", debris),
    ("logs", logs),
    ("ragdolls", ragdolls),
];

impl Scene {
    pub(super) fn named(name: &str, size: Size) -> Self {
        let mut scene = Self { bodies: Vec::new(), links: Vec::new(), lowest: 0.0, state: 1 };
        SCENES.iter().filter(|it| it.0 == name).for_each(|(_, build)| build(&mut scene, size));
        scene
    }

    /// Within 1 of the origin on each axis, from a linear congruential generator.
    fn point(&mut self) -> Vec3 {
        Vec3::from([(); 3].map(|()| {
            self.state =
                self.state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            (self.state >> 40) as f32 / (1 << 23) as f32 - 1.0
        }))
    }

    fn add(&mut self, is_dynamic: bool, position: Vec3, form: Form) -> usize {
        self.bodies.push(Body { is_dynamic, position, rotation: Quat::IDENTITY, forms: vec![form] });
        self.bodies.len() - 1
    }

    fn toss(&mut self, position: Vec3, forms: Vec<Form>) {
        let rotation = Quat::from_scaled_axis(self.point() * 2.0);
        self.bodies.push(Body { is_dynamic: true, position, rotation, forms });
    }

    fn slab(&mut self) {
        self.add(false, Vec3::NEG_Y, Form::Cuboid(Vec3::new(200.0, 2.0, 200.0)));
    }

    /// Hills 120 m square, in cells of half a metre.
    fn hills(&mut self, size: Size) {
        let cells = size.of(240 * 240).isqrt() as u32;
        let (side, pitch) = (cells + 1, 120.0 / cells as f32);
        let point = |index: u32| {
            let [x, z] = [index % side, index / side].map(|it| it as f32 * pitch - 60.0);
            Vec3::new(x, 0.6 * (x * 0.5).sin() * (z * 0.4).cos() - 0.6, z)
        };
        let corners = (0..side * cells).filter(|a| a % side < cells);
        let triangles = corners.flat_map(|a| [[a, a + side, a + 1], [a + 1, a + side, a + side + 1]]);
        self.add(false, Vec3::ZERO, Form::Mesh((0..side * side).map(point).collect(), triangles.collect()));
        self.lowest = -1.2;
    }
}

/// The place with `index` in layers of `side` by `side` about the Y axis.
fn place(index: usize, side: usize, spacing: f32) -> Vec3 {
    let centred = |it: usize| (it % side) as f32 - side as f32 / 2.0;
    Vec3::new(centred(index), (index / (side * side)) as f32 + 1.0, centred(index / side)) * spacing
}

fn pyramid(scene: &mut Scene, size: Size) {
    scene.slab();
    let base = size.of(50 * 50).isqrt();
    for row in 0..base {
        for column in 0..base - row {
            let at = Vec3::new(column as f32 + row as f32 / 2.0 - 25.0, row as f32 + 0.5, 0.0);
            scene.add(true, at, Form::Cuboid(Vec3::ONE));
        }
    }
}

fn rocks(scene: &mut Scene, size: Size) {
    scene.slab();
    for index in 0..size.of(1500) {
        let corners = (0..16).map(|_| scene.point().normalize() * 0.5).collect();
        scene.toss(place(index, 12, 1.05), vec![Form::Hull(corners)]);
    }
}

/// It starts level, and swings down from its first row.
fn net(scene: &mut Scene, size: Size) {
    let side = size.of(45 * 45).isqrt();
    for index in 0..side * side {
        let at = Vec3::new((index % side) as f32, 0.0, (index / side) as f32);
        scene.add(index >= side, at, Form::Ball(0.3));
        if index >= side {
            let beside = (index % side > 0).then_some((index - 1, Vec3::X));
            for (other, way) in beside.into_iter().chain([(index - side, Vec3::Z)]) {
                scene.links.push(Link { bodies: [other, index], at: at - way / 2.0, cone: None });
            }
        }
    }
    scene.lowest = -1.2 * side as f32;
}

fn debris(scene: &mut Scene, size: Size) {
    scene.hills(size);
    let forms = [Form::Ball(0.3), Form::Cuboid(Vec3::new(0.7, 0.4, 0.5)), Form::Capsule(0.2, 0.6)];
    for index in 0..size.of(2000) {
        scene.toss(place(index, 45, 1.5), vec![forms[index % 3].clone()]);
    }
}

/// Bodies of eight hulls each, falling on the hills.
fn logs(scene: &mut Scene, size: Size) {
    scene.hills(size);
    let corner = |part: u8, index: u8| {
        let level = f32::from(part + index % 2);
        Quat::from_rotation_y(f32::from(index / 2) * std::f32::consts::FRAC_PI_3)
            * Vec3::new(0.5 - 0.04 * level, level - 4.0, 0.0)
    };
    for index in 0..size.of(64) {
        let parts = (0..8).map(|part| Form::Hull((0..12).map(|index| corner(part, index)).collect()));
        scene.toss(place(index, 8, 9.0), parts.collect());
    }
}

fn ragdolls(scene: &mut Scene, size: Size) {
    /// The parent, the centre and the radius of each capsule. Its joint is at the end nearer to the parent.
    const BONES: [(usize, f32, f32, f32); 11] = [
        (0, 0.0, 1.05, 0.13),
        (0, 0.0, 1.45, 0.14),
        (1, 0.0, 1.85, 0.1),
        (1, -0.25, 1.3, 0.05),
        (3, -0.25, 0.9, 0.05),
        (1, 0.25, 1.3, 0.05),
        (5, 0.25, 0.9, 0.05),
        (0, -0.1, 0.65, 0.07),
        (7, -0.1, 0.25, 0.06),
        (0, 0.1, 0.65, 0.07),
        (9, 0.1, 0.25, 0.06),
    ];
    scene.slab();
    for index in 0..size.of(150) {
        let (origin, first) = (place(index, 7, 2.2) + scene.point() * 0.1, scene.bodies.len());
        for (bone, (parent, x, y, radius)) in BONES.into_iter().enumerate() {
            let center = origin + Vec3::new(x, y, 0.01 * bone as f32);
            let body = scene.add(true, center, Form::Capsule(radius, 0.4 - 2.0 * radius));
            if bone > 0 {
                let at = center + Vec3::Y * if bone < 3 { -0.2 } else { 0.2 };
                scene.links.push(Link { bodies: [first + parent, body], at, cone: Some(0.8) });
            }
        }
    }
}
