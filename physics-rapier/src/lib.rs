//! A full 3D physics backend on the rapier simulator.
