//! Starts `cargo judge`, which `.cargo/config.toml` makes an alias for running this.

#[allow(dead_code, reason = "`cargo test` uses the rest")]
mod judging;

fn main() -> std::process::ExitCode {
    judging::command::main()
}
