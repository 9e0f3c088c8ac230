//! The `view` command's window. All that needs no window is in `session`, which builds and is tested without one.

#[cfg(feature = "viewer")]
mod input;
#[cfg(feature = "viewer")]
mod panel;
#[cfg(any(test, feature = "viewer"))]
mod session;
#[cfg(feature = "viewer")]
mod solids;
#[cfg(feature = "viewer")]
mod window;

#[cfg(feature = "viewer")]
pub(crate) use window::show;

/// What to try where there can be no window.
const INSTEAD: &str = "`physics-sandbox run SCENE --png FILE` draws a picture without a window";

#[cfg(not(feature = "viewer"))]
pub(crate) fn show(_: &std::path::Path, _: crate::OpenOptions, _: bool) -> anyhow::Result<()> {
    anyhow::bail!(
        "this build has no viewer: use `cargo run --profile viewer -p physics-sandbox --features viewer -- view \
         SCENE`, or install with `--features viewer`. {INSTEAD}"
    )
}
