//! One 3D physics API for games, with the backend chosen at construction.
