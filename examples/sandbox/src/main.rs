//! Runs a glTF level, a scene file or a demo on either physics backend.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::process::ExitCode;

use clap::Parser;
use physics_sandbox::{Arguments, printable};

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let mut output = BufWriter::new(io::stdout().lock());
    let outcome = arguments.execute(&mut io::stdin().lock(), &mut output);
    let flushed = output.flush();
    match outcome.and(flushed.map_err(Into::into)) {
        Err(error) if !is_closed_pipe(&error) => {
            // With standard error closed too, the status is all that can be reported.
            let _ = writeln!(io::stderr(), "error: {}", printable(&format!("{error:#}")));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}
