//! Hard limits under loads far heavier than the bodies that they hold.

use super::super::rig::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 43:
        limits_bear_a_chain_that_is_held_out_sideways,
        a_limit_bears_a_heavy_load_on_a_light_body,
        a_loaded_limit_lets_go_of_a_load_that_is_thrown_back,
    );
}

fn limits_bear_a_chain_that_is_held_out_sideways(subject: &Subject) -> Check {
    for (links, bend) in [(5_u8, 0.2), (9, 0.8), (12, 0.0), (16, 0.3)] {
        let hinge = Joint::hinge(Vec3::Z).with_range(-bend, bend);
        for joint in [hinge, Joint::ball().with_cone(bend).with_range(-0.1, 0.1)] {
            let (mut engine, mut above, mut joints) = (subject.engine()?, None, Vec::new());
            let shape = ColliderShape::cuboid(Vec3::new(0.4, 0.2, 0.2))
                .with_filter(CollisionFilter::default().with_group(-1));
            for link in 0..links {
                let link = engine
                    .put(Vec3::X * 0.5 * f32::from(link), dynamic(shape.clone()).with_damping(3.0, 3.0))?;
                joints.push(engine.add_joint(
                    link,
                    above.replace(link),
                    joint.clone().with_anchor(Vec3::X * -0.25),
                )?);
            }
            engine.run(5.0)?;
            let bent = |&joint| engine.joint(joint).unwrap().coordinate(physics_core::JointCoordinate::Angle);
            let what = format!("the worst bend of {links} links on {:?} joints", joint.kind);
            near(what, extent(joints.iter().map(bent)).1, bend, 0.03)?;
        }
    }
    Ok(())
}

/// A shelf of 2 kg that rests on its limit, with a crate on it.
fn shelf(subject: &Subject, joint: Joint, mass: f32, is_welded: bool) -> Check<(Engine, Entity, JointId)> {
    let mut engine = subject.engine()?;
    let shelf =
        engine.put(Vec3::X * 0.5, body(ColliderShape::cuboid(Vec3::new(1.0, 0.1, 1.0))).with_mass(2.0))?;
    let joint = engine.add_joint(shelf, None, joint.with_range(0.0, 1.0).with_anchor(Vec3::X * -0.5))?;
    let load = engine
        .put(Vec3::new(0.7, 0.25, 0.0), body(ColliderShape::cuboid(Vec3::splat(0.4))).with_mass(mass))?;
    if is_welded {
        engine.add_joint(load, Some(shelf), Joint::fixed())?;
    }
    engine.run(3.0)?;
    Ok((engine, load, joint))
}

fn a_limit_bears_a_heavy_load_on_a_light_body(subject: &Subject) -> Check {
    for joint in [Joint::hinge(Vec3::Z), Joint::slider(Vec3::Y)] {
        for (mass, is_welded) in [(20.0, false), (200.0, false), (200.0, true), (2000.0, true)] {
            let (engine, load, id) = shelf(subject, joint.clone(), mass, is_welded)?;
            let case = format!("{mass} kg on a {:?}, welded: {is_welded}", joint.kind);
            let passed = engine.joint(id)?.coordinate(joint.kind.coordinate());
            near(format_args!("the joint's coordinate under {case}"), passed, 0.0, 0.02)?;
            near(format_args!("the height of {case}"), engine.position(load).y, 0.25, 0.03)?;
        }
    }
    Ok(())
}

/// Thrown up at 4 m/s, it rises by v² / 2g.
fn a_loaded_limit_lets_go_of_a_load_that_is_thrown_back(subject: &Subject) -> Check {
    for mass in [200.0, 2000.0] {
        let (mut engine, load, _) = shelf(subject, Joint::slider(Vec3::Y), mass, true)?;
        engine.edit(load).apply_impulse(Vec3::Y * 4.0 * (mass + 2.0))?;
        let (_, top) = extent(engine.record(0.6, |engine| engine.position(load).y - 0.25)?);
        near(format_args!("the rise of {mass} kg"), top, 8.0 / G, 0.08)?;
    }
    Ok(())
}
