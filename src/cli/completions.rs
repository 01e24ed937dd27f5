//! `judge completions`.

use super::Status;

#[derive(clap::Args)]
pub struct Args {}

pub fn main(_args: Args) -> anyhow::Result<Status> {
    anyhow::bail!("not built yet")
}
