//! Landlock: which files may be opened, and on newer kernels no TCP and no signals outward.

use std::path::Path;

use anyhow::{Result, ensure};
use landlock::{
    ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetStatus,
    Scope, path_beneath_rules,
};

use super::paths::{DEVICES, Paths};

/// An older kernel enforces the part that it knows.
const WANTED: ABI = ABI::V6;

pub fn restrict(paths: &Paths) -> Result<()> {
    // Landlock itself keeps other processes' memory, environment and files in /proc closed.
    let readable = paths
        .readable
        .iter()
        .map(Path::new)
        .chain([Path::new("/proc")]);
    let devices =
        AccessFs::ReadFile | AccessFs::WriteFile | AccessFs::Truncate | AccessFs::IoctlDev;
    let own = AccessFs::from_all(WANTED) & !(AccessFs::MakeChar | AccessFs::MakeBlock);
    let status = Ruleset::default()
        .handle_access(AccessFs::from_all(WANTED))?
        .handle_access(AccessNet::from_all(WANTED))?
        .scope(Scope::from_all(WANTED))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(WANTED)))?
        .add_rules(path_beneath_rules(&paths.listable, AccessFs::ReadDir))?
        .add_rules(path_beneath_rules(DEVICES, devices))?
        .add_rules(path_beneath_rules([&paths.writable], own))?
        .restrict_self()?;
    ensure!(
        status.ruleset != RulesetStatus::NotEnforced,
        "this kernel does not offer it"
    );
    Ok(())
}
