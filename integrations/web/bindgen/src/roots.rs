//! Under `deterministic`, square roots come from `libm`, which works them out digit by digit on stable Rust.
//! WebAssembly's own instruction is rounded correctly too, so it gives the same bits in a fraction of the time.

use anyhow::Context;
use walrus::Module;
use walrus::ir::UnaryOp;

const ROOTS: [(&str, UnaryOp); 2] =
    [("libm::math::sqrt::sqrtf::", UnaryOp::F32Sqrt), ("libm::math::sqrt::sqrt::", UnaryOp::F64Sqrt)];

pub(crate) fn use_instructions(module: &mut Module) -> anyhow::Result<()> {
    for (prefix, instruction) in ROOTS {
        let mut functions = module.funcs.iter_mut();
        let root = functions.find(|it| it.name.as_ref().is_some_and(|name| name.starts_with(prefix)));
        let root =
            root.with_context(|| format!("the module has no function {prefix}"))?.kind.unwrap_local_mut();
        let argument = root.args[0];
        let mut body = root.builder_mut().func_body();
        body.instrs_mut().clear();
        body.local_get(argument).unop(instruction);
    }
    Ok(())
}
