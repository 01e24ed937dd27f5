//! Isolation. Each mechanism is used where the kernel offers it, and they overlap on purpose.

mod access;
mod calls;
mod filter;
mod gate;
mod namespaces;
mod paths;

use std::os::fd::OwnedFd;

use anyhow::{Context, Result};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities, set_no_new_privs};
use serde::{Deserialize, Serialize};

use crate::run::Protections;
pub use gate::Gate;
pub use namespaces::enter as enter_namespaces;
pub use paths::{Paths, Secrets};

#[derive(Serialize, Deserialize)]
pub struct Sandbox {
    pub protections: Protections,
    pub paths: Paths,
    /// Whether each new process or thread must pass the gate.
    pub gates_forks: bool,
    /// Lets the starter's own `clone` by.
    pub pass: u32,
}

impl Sandbox {
    /// Confines this process and all that it starts. Returns the judge's end of the gate.
    pub fn confine(&self) -> Result<Option<OwnedFd>> {
        let Protections {
            namespaces,
            landlock,
            seccomp,
            ..
        } = self.protections;
        if namespaces {
            namespaces::build_view(&self.paths)
                .context("cannot build the sandbox's file system")?;
        }
        if namespaces || landlock || seccomp {
            // Root too is then an ordinary user, and stays one across `exec`.
            let none = CapabilitySet::empty();
            set_no_new_privs(true)?;
            set_capabilities(
                None,
                CapabilitySets {
                    effective: none,
                    permitted: none,
                    inheritable: none,
                },
            )?;
        }
        if landlock {
            access::restrict(&self.paths).context("cannot apply Landlock")?;
        }
        if !seccomp {
            return Ok(None);
        }
        filter::install(self).context("cannot apply seccomp")
    }
}
