//! Prints the name and the hash of each scene after the given number of steps.

fn main() -> Result<(), std::num::ParseIntError> {
    let steps = std::env::args().nth(1).map_or(Ok(1000), |steps| steps.parse())?;
    println!("game_on_lite {:016x}", physics_wasm::game_on_lite(steps));
    #[cfg(feature = "rapier")]
    {
        use physics_wasm::replays::*;
        println!("character_on_lite {:016x}", character_on_lite(steps));
        println!("character_on_rapier {:016x}", character_on_rapier(steps));
        println!("machines_on_rapier {:016x}", machines_on_rapier(steps));
    }
    Ok(())
}
