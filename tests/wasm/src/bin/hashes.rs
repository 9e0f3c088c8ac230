//! Prints the name and the hash of each scene after the given number of steps.

fn main() -> Result<(), std::num::ParseIntError> {
    let steps = std::env::args().nth(1).map_or(Ok(1000), |steps| steps.parse())?;
    println!("arena_on_lite {:016x}", physics_wasm::arena_on_lite(steps));
    #[cfg(feature = "rapier")]
    {
        println!("arena_on_rapier {:016x}", physics_wasm::arena_on_rapier(steps));
        println!("machines_on_rapier {:016x}", physics_wasm::machines_on_rapier(steps));
    }
    Ok(())
}
