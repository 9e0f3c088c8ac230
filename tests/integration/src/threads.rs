//! Engines on the threads that rapier's solver uses too.

use std::sync::mpsc::channel;
use std::time::Duration;

use physics_core::prelude::*;
use rayon::prelude::*;

use crate::dynamics::rig::*;
use crate::support::*;

fn hash_of_a_heap() -> u64 {
    let mut engine = rapier();
    engine.put(Vec3::ZERO, floor(Material::default()));
    for index in 0..24 {
        engine.put(Vec3::new((index % 3) as f32 * 0.9, 0.6 + index as f32 * 0.6, 0.0), body(cube()));
    }
    engine.run(1.5);
    engine.state_hash()
}

#[test]
fn engines_that_step_on_every_worker_of_a_pool_give_what_one_gives_alone() {
    let (done, hashes) = channel::<Vec<u64>>();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    pool.spawn(move || done.send((0..4).into_par_iter().map(|_| hash_of_a_heap()).collect()).unwrap());
    let hashes = hashes.recv_timeout(Duration::from_secs(120)).expect("the workers wait for each other");
    assert_eq!(hashes, [hash_of_a_heap(); 4]);
}
