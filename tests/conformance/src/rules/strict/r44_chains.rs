//! Rule 44: chains of light links under heavy loads.

use std::f32::consts::FRAC_PI_2;

use super::rig::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 44:
        a_wrecking_ball_neither_stretches_its_chain_nor_gains_height,
        a_chain_stretches_no_more_with_more_substeps,
        a_jerk_does_not_stretch_a_chain,
        every_link_carries_the_ball_and_breaks_under_it,
        a_cut_chain_lets_its_ball_fall,
        a_joint_reads_its_load_while_a_chain_touches_its_body,
        a_bridge_bears_a_heavy_ball,
    );
}

#[derive(Clone, Copy, Debug)]
enum Link {
    Bar,
    Bead,
    Hinged,
    Roped,
    Limited,
}

/// A chain from the origin, with a ball 60 cm across at its end.
#[derive(Clone, Copy, Debug)]
struct Chain {
    link: Link,
    count: u8,
    pitch: f32,
    /// The mass of the ball. A link weighs 1 kg.
    load: f32,
}

const CHAINS: [Chain; 8] = [
    Chain { link: Link::Bar, count: 2, pitch: 1.0, load: 300.0 },
    Chain { link: Link::Bar, count: 20, pitch: 0.25, load: 100.0 },
    Chain { link: Link::Bar, count: 12, pitch: 0.1, load: 1000.0 },
    Chain { link: Link::Bar, count: 40, pitch: 0.2, load: 30.0 },
    Chain { link: Link::Bead, count: 15, pitch: 0.3, load: 100.0 },
    Chain { link: Link::Hinged, count: 15, pitch: 0.3, load: 500.0 },
    Chain { link: Link::Roped, count: 10, pitch: 0.4, load: 200.0 },
    Chain { link: Link::Limited, count: 10, pitch: 0.3, load: 100.0 },
];

impl Chain {
    fn joint(self, reach: f32) -> Joint {
        let joint = match self.link {
            Link::Bar | Link::Bead => Joint::ball(),
            Link::Hinged => Joint::hinge(Vec3::Z),
            Link::Roped => Joint::rope(0.05),
            Link::Limited => Joint::ball().with_axis(Vec3::Y).with_cone(1.2).with_range(-0.5, 0.5),
        };
        joint.with_anchor(Vec3::Y * reach)
    }

    /// From the origin to the ball's centre, when taut.
    fn length(self) -> f32 {
        let slack = if matches!(self.link, Link::Roped) { 0.05 } else { 0.0 };
        (self.pitch + slack) * f32::from(self.count) + slack + 0.3
    }

    /// Builds it at `angle` from hanging straight down, and returns the ball and the joints from the top.
    fn build(self, engine: &mut Engine, angle: f32) -> Check<(Entity, Vec<JointId>)> {
        let turn = Quat::from_rotation_z(angle);
        let at = |depth: f32| Transform::from_position(turn * Vec3::Y * -depth).with_rotation(turn);
        let shape = match self.link {
            Link::Bead => ColliderShape::sphere(0.2 * self.pitch),
            _ => ColliderShape::cuboid(Vec3::new(0.2, 0.8, 0.3) * self.pitch),
        };
        let (mut above, mut joints) = (None, Vec::new());
        for link in 0..self.count {
            let link = engine
                .spawn(at(self.pitch * (f32::from(link) + 0.5)), dynamic(shape.clone()).with_mass(1.0))?;
            joints.push(engine.add_joint(link, above.replace(link), self.joint(0.5 * self.pitch))?);
        }
        let ball = dynamic(ColliderShape::sphere(0.3)).with_mass(self.load);
        let ball = engine.spawn(at(self.pitch * f32::from(self.count) + 0.3), ball)?;
        joints.push(engine.add_joint(ball, above, self.joint(0.3))?);
        Ok((ball, joints))
    }

    /// Runs, and checks that the ball stays within the chain's length, and that no joint comes apart.
    fn expect_to_hold(
        self,
        engine: &mut Engine,
        ball: Entity,
        joints: &[JointId],
        seconds: f32,
    ) -> Check<Vec<Vec3>> {
        let gap = |engine: &Engine| extent(joints.iter().map(|&it| engine.joint(it).unwrap().distance())).1;
        let (path, gaps): (Vec<_>, Vec<_>) =
            engine.record(seconds, |it| (it.position(ball), gap(it)))?.into_iter().unzip();
        let stretch = extent(path.iter().map(|position| position.length())).1 / self.length() - 1.0;
        within(format_args!("the stretch of {self:?}"), stretch, ..0.05)?;
        within(format_args!("the widest gap in {self:?}"), extent(gaps).1, ..0.25 * self.pitch)?;
        Ok(path)
    }

    fn swing(self, engine: &mut Engine) -> Check {
        let (ball, joints) = self.build(engine, FRAC_PI_2)?;
        let path = self.expect_to_hold(engine, ball, &joints, 4.0)?;
        // The links can hand the ball no more than the energy of their own fall.
        let from_links = 0.5 * f32::from(self.count) / self.load;
        let highest = extent(path.iter().map(|position| position.y)).1 / self.length();
        within(format_args!("the highest that the ball of {self:?} gets"), highest, ..from_links + 0.02)
    }
}

fn a_wrecking_ball_neither_stretches_its_chain_nor_gains_height(subject: &Subject) -> Check {
    CHAINS.iter().try_for_each(|chain| chain.swing(&mut subject.engine()?))
}

fn a_chain_stretches_no_more_with_more_substeps(subject: &Subject) -> Check {
    for chain in [CHAINS[0], CHAINS[1], CHAINS[4]] {
        let mut engine = subject.engine()?;
        engine.physics_mut().set_substeps(8)?;
        chain.swing(&mut engine)?;
    }
    Ok(())
}

fn a_jerk_does_not_stretch_a_chain(subject: &Subject) -> Check {
    for chain in CHAINS {
        let mut engine = subject.engine()?;
        let (ball, joints) = chain.build(&mut engine, 0.0)?;
        engine.edit(ball).set_linear_velocity(Vec3::new(2.0, -8.0, 0.0))?;
        chain.expect_to_hold(&mut engine, ball, &joints, 1.0)?;
    }
    Ok(())
}

fn every_link_carries_the_ball_and_breaks_under_it(subject: &Subject) -> Check {
    for chain in [CHAINS[0], CHAINS[1], CHAINS[5], Chain { load: 20_000.0, ..CHAINS[2] }] {
        let mut engine = subject.engine()?;
        let (_, joints) = chain.build(&mut engine, 0.0)?;
        engine.run(2.0)?;
        let weight_below = |place: usize| (chain.load + (joints.len() - 1 - place) as f32) * G;
        for (place, &joint) in joints.iter().enumerate() {
            let what = format!("the load on joint {place} of {chain:?}");
            near(
                what,
                engine.joint(joint)?.load().force,
                Vec3::Y * weight_below(place),
                0.05 * weight_below(place),
            )?;
        }
        for (share, breaks) in [(1.1, false), (0.9, true)] {
            engine.joint_mut(joints[1])?.edit(|joint| joint.break_force = Some(share * weight_below(1)))?;
            engine.run(0.5)?;
            equal(
                format_args!("whether {chain:?} breaks at {share} of its load"),
                engine.joint(joints[1])?.is_broken(),
                breaks,
            )?;
        }
    }
    Ok(())
}

fn a_cut_chain_lets_its_ball_fall(subject: &Subject) -> Check {
    for place in [0, 7, 20] {
        let mut engine = subject.engine()?;
        let (ball, joints) = CHAINS[1].build(&mut engine, 0.0)?;
        engine.run(2.0)?;
        engine.remove_joint(joints[place])?;
        engine.run(0.5)?;
        near(
            format_args!("its velocity after a cut at joint {place}"),
            engine.velocity(ball).y,
            -0.5 * G,
            0.2,
        )?;
    }
    Ok(())
}

/// The ball leans on the sign without friction, and so adds nothing to the weight on its mount.
fn a_joint_reads_its_load_while_a_chain_touches_its_body(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let (ball, _) = CHAINS[1].build(&mut engine, 0.02)?;
    let slick = Material::new(0.0, 0.0).with_friction_combine(physics_core::CombineMode::Minimum);
    let sign = body(cube().with_material(slick)).with_mass(200.0).with_sleep_thresholds(None);
    let sign = engine.put(engine.position(ball) - Vec3::new(0.8, 0.3, 0.0), sign)?;
    let mount = engine.add_joint(sign, None, Joint::hinge(Vec3::Y).with_velocity_motor(0.0, 1e4))?;
    engine.run(2.0)?;
    let load = engine.joint(mount)?.load().force;
    near("the weight on the mount", load.y, 200.0 * G, 40.0)?;
    // The ball's weight and half the chain's, times the angle.
    near("the push on the mount", load.x, 110.0 * G * 0.02, 10.0)
}

fn a_bridge_bears_a_heavy_ball(subject: &Subject) -> Check {
    for (mass, drop) in [(50.0, 0.0), (100.0, 2.0), (200.0, 1.0)] {
        let (mut engine, mut before, mut end, mut joints) = (subject.engine()?, None, Vec3::ZERO, Vec::new());
        let (hinge, mut lowest) = (Joint::hinge(Vec3::Z), Vec3::ZERO);
        // Twelve planks of 2 kg in an arc.
        for plank in 0..12_u8 {
            let turn = Quat::from_rotation_z(0.06 * (f32::from(plank) - 5.5));
            let place = Transform::from_position(end + turn * Vec3::X * 0.25).with_rotation(turn);
            let plank = engine
                .spawn(place, dynamic(ColliderShape::cuboid(Vec3::new(0.45, 0.1, 2.0))).with_mass(2.0))?;
            joints.push(engine.add_joint(
                plank,
                before.replace(plank),
                hinge.clone().with_anchor(Vec3::X * -0.25),
            )?);
            end += turn * Vec3::X * 0.5;
            lowest = if end.y < lowest.y { end } else { lowest };
        }
        joints.push(engine.add_joint(some("a plank", before)?, None, hinge.with_anchor(Vec3::X * 0.25))?);
        let start = lowest + Vec3::Y * (0.6 + drop);
        let ball = engine.put(start, dynamic(ball()).with_mass(mass))?;
        let stretch = |engine: &Engine| {
            joints.iter().map(|&it| engine.joint(it).unwrap().distance()).sum::<f32>() / 6.0
        };
        let (heights, stretches): (Vec<_>, Vec<_>) =
            engine.record(3.0, |it| (it.position(ball).y, stretch(it)))?.into_iter().unzip();
        within(format_args!("the stretch under {mass} kg"), extent(stretches).1, ..0.05)?;
        let (low, high) = extent(heights);
        within(format_args!("the lowest that {mass} kg gets"), low, lowest.y..)?;
        within(format_args!("the highest that {mass} kg gets"), high, ..start.y + 0.05)?;
    }
    Ok(())
}
