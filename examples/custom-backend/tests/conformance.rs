//! The shared contract, on this backend.

physics_conformance::conformance_tests!(custom_backend::SweepPhysics);
