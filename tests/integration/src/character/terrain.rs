//! Slopes, stairs, seams, corners and ceilings.

use super::*;

fn slope(engine: &mut Engine, x: f32, degrees: f32) {
    place(engine, Vec3::X * x, Quat::from_rotation_z(degrees.to_radians()), ColliderShape::plane());
}

#[test]
fn it_does_not_creep_down_a_walkable_slope() {
    for degrees in [5.0, 30.0, 45.0] {
        for mut engine in both() {
            slope(&mut engine, 0.0, degrees);
            let walker = walker_at(&mut engine, 0.0, 1.0, 0.0);
            walk(&mut engine, walker, Vec3::ZERO, 60);
            assert_still(&walk(&mut engine, walker, Vec3::ZERO, 60));
            assert_near_vec(position(&engine, walker).with_y(0.0), Vec3::ZERO, 1e-4);
        }
    }
}

#[test]
fn it_slides_down_a_steep_slope_as_if_without_friction() {
    for mut engine in both() {
        slope(&mut engine, 0.0, 60.0);
        let walker = walker_at(&mut engine, 0.0, 0.3, 0.0);
        let moves = walk(&mut engine, walker, Vec3::ZERO, 60);
        assert!(moves.iter().all(|moved| !moved.is_grounded()));
        let slid = position(&engine, walker).distance(Vec3::Y * 0.3);
        assert_near(slid, 0.5 * 9.81 * 60_f32.to_radians().sin(), 0.02);
    }
}

#[test]
fn neither_steps_nor_jumps_climb_a_steep_mesh() -> TestResult {
    for degrees in [47.0_f32, 60.0, 80.0] {
        for mut engine in both() {
            floor(&mut engine);
            let mesh = grid(40, 0.25, |x, _| x.max(0.0) * degrees.to_radians().tan());
            place(&mut engine, Vec3::ZERO, Quat::IDENTITY, mesh);
            let walker = walker_at(&mut engine, -1.0, 0.0, -4.0);
            walk(&mut engine, walker, Vec3::new(6.0, 0.0, 1.0), 60);
            assert_near(position(&engine, walker).y, 0.0, 0.005);
            assert_near(position(&engine, walker).z, -3.0, 0.005);
            for _ in 0..180 {
                engine.character_mut(walker)?.jump(4.0)?;
                walk(&mut engine, walker, Vec3::X * 6.0, 1);
                assert!(position(&engine, walker).y < 16.0 / (2.0 * 9.81) + 0.01);
            }
        }
    }
    Ok(())
}

#[test]
fn stairs_cost_no_speed_at_any_pace_size_or_angle() -> TestResult {
    let stairs = [(0.3, 0.17, 0.28), (0.5, 0.25, 0.3), (0.15, 0.29, 0.4), (0.5, 0.2, 0.2)];
    for (radius, rise, tread) in stairs {
        for (speed, sideways) in [(0.5, 0.0), (3.0, 0.0), (2.0, 4.0), (12.0, 1.0)] {
            for mut engine in both() {
                floor(&mut engine);
                for stair in 0..5_u8 {
                    let x = 0.6 + tread * f32::from(stair);
                    block(&mut engine, [x, 0.0, -20.0], [9.0, rise * f32::from(stair + 1), 20.0]);
                }
                let walker = engine.spawn_character(Transform::IDENTITY, Character::new(radius, 1.8))?;
                let (velocity, steps) = (Vec3::new(speed, 0.0, sideways), (180.0 / speed) as usize);
                println!("radius {radius}, stairs {rise} by {tread}, velocity {velocity}");
                assert_smooth(&walk(&mut engine, walker, velocity, steps), velocity);
                assert_near(position(&engine, walker).y, 5.0 * rise, 0.005);
                if speed < 10.0 {
                    assert_smooth(&walk(&mut engine, walker, -velocity, steps), -velocity);
                    assert_near_vec(position(&engine, walker), Vec3::ZERO, 0.005);
                }
            }
        }
    }
    Ok(())
}

#[test]
fn it_stands_still_anywhere_on_stairs_and_climbs_them_along_a_wall() {
    for mut engine in both() {
        floor(&mut engine);
        block(&mut engine, [-5.0, 0.0, 0.3], [9.0, 5.0, 1.0]);
        for stair in 1..=4_u8 {
            block(&mut engine, [0.35 * f32::from(stair), 0.0, -2.0], [9.0, 0.25 * f32::from(stair), 2.0]);
        }
        let walker = walker_at(&mut engine, 0.0, 0.0, 0.0);
        for _ in 0..40 {
            assert_smooth(&walk(&mut engine, walker, Vec3::new(1.5, 0.0, 1.5), 2), Vec3::X * 1.5);
            walk(&mut engine, walker, Vec3::ZERO, 1);
            assert_still(&walk(&mut engine, walker, Vec3::ZERO, 2));
        }
        assert_near_vec(position(&engine, walker), Vec3::new(2.0, 1.0, 0.0), 0.01);
    }
}

#[test]
fn it_climbs_a_bevelled_step_a_log_and_a_step_under_a_low_lintel() -> TestResult {
    let outline = [(1.0, 0.0), (1.1, 0.25), (2.0, 0.25), (2.0, 0.0)];
    let corners: Vec<_> =
        outline.iter().flat_map(|&(x, y)| [-2.0, 2.0].map(|z| Vec3::new(x, y, z))).collect();
    for mut engine in both() {
        floor(&mut engine);
        place(&mut engine, Vec3::ZERO, Quat::IDENTITY, ColliderShape::convex_hull(&corners)?);
        let lying = Quat::from_rotation_x(90_f32.to_radians());
        place(&mut engine, Vec3::new(3.5, 0.12, 0.0), lying, ColliderShape::cylinder(0.12, 4.0));
        block(&mut engine, [5.0, 0.0, -2.0], [9.0, 0.15, 2.0]);
        block(&mut engine, [4.8, 1.97, -2.0], [9.0, 3.0, 2.0]);
        let walker = walker_at(&mut engine, 0.0, 0.0, 0.0);
        walk(&mut engine, walker, Vec3::X, 360);
        assert_near_vec(position(&engine, walker), Vec3::new(6.0, 0.15, 0.0), 0.1);
    }
    Ok(())
}

#[test]
fn it_slips_off_a_cliff_instead_of_hanging_on_its_edge() {
    for mut engine in both() {
        block(&mut engine, [-5.0, -9.0, -5.0], [0.0, 0.0, 5.0]);
        let walker = walker_at(&mut engine, 0.0, 0.0, 0.0);
        // The edge is walkable up to 0.3 sin 45 = 0.21 m out.
        walk(&mut engine, walker, Vec3::X * 0.6, 20);
        assert_still(&walk(&mut engine, walker, Vec3::ZERO, 10));
        walk(&mut engine, walker, Vec3::X * 0.6, 3);
        walk(&mut engine, walker, Vec3::ZERO, 60);
        assert!(position(&engine, walker).y < -2.0);
    }
}

#[test]
fn seams_in_floors_and_walls_do_not_snag() {
    for offset in [0.0, 3000.0] {
        for mut engine in both() {
            let (origin, upright) = (Vec3::X * offset, Quat::from_rotation_x(90_f32.to_radians()));
            place(&mut engine, origin, Quat::IDENTITY, grid(40, 0.5, |_, _| 0.0));
            place(&mut engine, origin + Vec3::Z * 0.3, upright, grid(40, 0.5, |_, _| 0.0));
            for tile in 10..20_u8 {
                let x = offset + f32::from(tile);
                block(&mut engine, [x, -1.0, -1.0], [x + 1.0, 0.0, 1.0]);
                block(&mut engine, [x, 0.0, 0.3], [x + 1.0, 3.0, 1.0]);
            }
            let walker = walker_at(&mut engine, offset - 5.0, 0.0, 0.0);
            assert_smooth(&walk(&mut engine, walker, Vec3::new(5.0, 0.0, 2.0), 280), Vec3::X * 5.0);
        }
    }
}

#[test]
fn rolling_terrain_is_walked_at_full_speed_and_alike_on_both_backends() {
    let mut random = fastrand::Rng::with_seed(3);
    let hills = grid(60, 0.7, |x, z| (0.5 * x).sin() * (0.4 * z).cos() + 0.1 * random.f32());
    let ends = both().map(|mut engine| {
        place(&mut engine, Vec3::ZERO, Quat::IDENTITY, hills.clone());
        let walker = walker_at(&mut engine, 0.0, 1.0, 0.0);
        walk(&mut engine, walker, Vec3::ZERO, 40);
        for turn in 0..12_u8 {
            let velocity = Quat::from_rotation_y(2.4 * f32::from(turn)) * Vec3::X * f32::from(turn + 1);
            assert_smooth(&walk(&mut engine, walker, velocity, 50), velocity);
        }
        position(&engine, walker)
    });
    assert_near_vec(ends[0], ends[1], 0.005);
}

#[test]
fn it_comes_to_rest_in_a_corner_of_any_angle() {
    for degrees in [20.0_f32, 60.0, 90.0, 150.0] {
        for mut engine in both() {
            floor(&mut engine);
            let half = degrees.to_radians() / 2.0;
            for side in [1.0, -1.0] {
                let normal = Vec3::new(-half.sin(), 0.0, side * half.cos());
                place(
                    &mut engine,
                    Vec3::X * 3.0,
                    Quat::from_rotation_arc(Vec3::Y, normal),
                    ColliderShape::plane(),
                );
            }
            let (walker, velocity) = (walker_at(&mut engine, 0.0, 0.0, 0.0), Vec3::new(4.0, 0.0, 0.3));
            walk(&mut engine, walker, velocity, 120);
            assert_still(&walk(&mut engine, walker, velocity, 60));
            assert_near_vec(position(&engine, walker), Vec3::X * (3.0 - 0.3 / half.sin()), 0.01);
        }
    }
}

#[test]
fn it_stands_in_a_crevice_and_can_jump_out() -> TestResult {
    for mut engine in both() {
        slope(&mut engine, 0.0, 60.0);
        slope(&mut engine, 0.0, -60.0);
        let walker = walker_at(&mut engine, 0.4, 2.0, 0.0);
        walk(&mut engine, walker, Vec3::ZERO, 90);
        assert_still(&walk(&mut engine, walker, Vec3::ZERO, 20));
        assert_smooth(&walk(&mut engine, walker, Vec3::Z * 2.0, 30), Vec3::Z * 2.0);
        assert!(engine.character_mut(walker)?.jump(4.0)?);
    }
    Ok(())
}

#[test]
fn a_sloping_ceiling_stops_it_without_pressing_it_into_the_floor() {
    for mut engine in both() {
        floor(&mut engine);
        place(
            &mut engine,
            Vec3::Y * 2.5,
            Quat::from_rotation_z(170_f32.to_radians()),
            ColliderShape::plane(),
        );
        let walker = walker_at(&mut engine, 0.0, 0.0, 0.0);
        walk(&mut engine, walker, Vec3::X * 4.0, 90);
        assert_still(&walk(&mut engine, walker, Vec3::X * 4.0, 30));
        let angle = 10_f32.to_radians();
        assert_near_vec(position(&engine, walker), Vec3::X * (1.0 - 0.3 / angle.cos()) / angle.tan(), 0.02);
    }
}

#[test]
fn it_crouches_under_an_obstacle_and_stands_up_only_beyond_it() -> TestResult {
    for mut engine in both() {
        floor(&mut engine);
        block(&mut engine, [1.0, 1.2, -2.0], [3.0, 2.0, 2.0]);
        let walker = walker_at(&mut engine, 0.0, 0.0, 0.0);
        walk(&mut engine, walker, Vec3::X * 2.0, 60);
        assert_near_vec(position(&engine, walker), Vec3::X * 0.7, 0.005);

        assert!(engine.character_mut(walker)?.set_height(1.0)?);
        walk(&mut engine, walker, Vec3::X * 2.0, 30);
        assert!(!engine.character_mut(walker)?.set_height(1.8)?);
        assert!(!engine.character_mut(walker)?.set_height(1.21)?);
        assert_eq!(engine.character(walker)?.definition().height, 1.0);
        assert!(engine.character_mut(walker)?.set_height(1.19)?);

        walk(&mut engine, walker, Vec3::X * 2.0, 60);
        assert!(engine.character_mut(walker)?.set_height(1.8)?);
        assert_near_vec(position(&engine, walker), Vec3::X * 3.7, 0.005);
        assert_near(engine.collider(walker)?.bounds().unwrap().max.y, 1.78, 0.005);
    }
    Ok(())
}

#[test]
fn it_is_dug_out_from_between_two_blocks() -> TestResult {
    for mut engine in both() {
        block(&mut engine, [-9.0, -9.0, -9.0], [0.0, 0.0, 9.0]);
        block(&mut engine, [0.0, -9.0, -9.0], [9.0, 0.0, 9.0]);
        let walker = walker_at(&mut engine, 0.0, -2.0, 0.0);
        assert!(engine.character_mut(walker)?.move_by(Vec3::ZERO)?.is_grounded());
        assert_near(position(&engine, walker).y, 0.0, 0.005);
    }
    Ok(())
}

#[test]
fn its_up_and_its_size_follow_its_entity() -> TestResult {
    for mut engine in both() {
        let z_up = Quat::from_rotation_x(90_f32.to_radians());
        place(&mut engine, Vec3::ZERO, z_up, ColliderShape::plane());
        block(&mut engine, [2.0, -9.0, 0.0], [3.0, 9.0, 9.0]);
        let start = Transform::from_xyz(0.0, 0.0, 1.0).with_rotation(z_up).with_scale(Vec3::splat(2.0));
        let walker = engine.spawn_character(start, Character::default())?;
        assert!(walk(&mut engine, walker, Vec3::new(2.0, 1.0, 0.0), 120)[119].is_grounded());
        assert_near_vec(position(&engine, walker), Vec3::new(1.4, 2.0, 0.0), 0.01);
    }
    Ok(())
}
