//! seccomp: compiles the rules of calls.rs for the kernel.

use std::io;
use std::os::fd::{FromRawFd, OwnedFd};

use libc::{
    BPF_ABS, BPF_ALU, BPF_AND, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_LD, BPF_RET, BPF_W, sock_filter,
};

use super::Sandbox;
use super::calls::{Answer, Rule, When, rules};

/// As `seccomp_data` names this machine's calling convention.
const ARCHITECTURE: Option<u32> = if cfg!(target_arch = "x86_64") {
    Some(0xc000_003e)
} else if cfg!(target_arch = "aarch64") {
    Some(0xc000_00b7)
} else {
    None
};
/// Offsets in `seccomp_data`.
const CALL: u32 = 0;
const CONVENTION: u32 = 4;
const ARGUMENTS: u32 = 16;
/// Calls of the x32 convention start here.
const X32: u32 = 0x4000_0000;

/// Returns the judge's end of the gate, if there is to be one.
pub fn install(sandbox: &Sandbox) -> io::Result<Option<OwnedFd>> {
    let architecture = ARCHITECTURE.ok_or(io::ErrorKind::Unsupported)?;
    let mut steps = compile(architecture, &rules(sandbox));
    let program = libc::sock_fprog {
        len: steps.len() as u16,
        filter: steps.as_mut_ptr(),
    };
    let gate = sandbox.protections.gate;
    let flags = if gate {
        libc::SECCOMP_FILTER_FLAG_NEW_LISTENER
    } else {
        0
    };
    // SAFETY: the kernel copies `program`, whose steps are alive. With the flag, the result is
    // a new file that nothing else owns.
    unsafe {
        match libc::syscall(
            libc::SYS_seccomp,
            libc::SECCOMP_SET_MODE_FILTER,
            flags,
            &raw const program,
        ) {
            -1 => Err(io::Error::last_os_error()),
            file => Ok(gate.then(|| OwnedFd::from_raw_fd(file as i32))),
        }
    }
}

fn compile(architecture: u32, rules: &[Rule]) -> Vec<sock_filter> {
    let step = |code: u32, k, jt, jf| sock_filter {
        code: code as u16,
        jt,
        jf,
        k,
    };
    let load = |offset| step(BPF_LD | BPF_W | BPF_ABS, offset, 0, 0);
    let skip_unless = |value, steps| step(BPF_JMP | BPF_JEQ, value, 0, steps);
    let skip_if = |value, steps| step(BPF_JMP | BPF_JEQ, value, steps, 0);
    let give = |result| step(BPF_RET, result, 0, 0);

    // Another convention numbers its calls differently, and would get past every rule.
    let mut steps = vec![
        load(CONVENTION),
        skip_unless(architecture, 2),
        load(CALL),
        step(BPF_JMP | BPF_JGE, X32, 0, 1),
        give(libc::SECCOMP_RET_KILL_PROCESS),
    ];
    for &(call, when, answer) in rules {
        let answer = give(match answer {
            Answer::Fail(error) => libc::SECCOMP_RET_ERRNO | error as u32,
            Answer::Pretend => libc::SECCOMP_RET_ERRNO,
            Answer::AskTheJudge => libc::SECCOMP_RET_USER_NOTIF,
        });
        let body = match when {
            When::Always => vec![answer],
            When::Is {
                argument,
                mask,
                value,
            } => {
                let keep = step(BPF_ALU | BPF_AND, mask, 0, 0);
                vec![
                    load(ARGUMENTS + 8 * argument),
                    keep,
                    skip_unless(value, 1),
                    answer,
                    load(CALL),
                ]
            }
            When::IsNot { argument, value } => {
                vec![
                    load(ARGUMENTS + 8 * argument),
                    skip_if(value, 1),
                    answer,
                    load(CALL),
                ]
            }
        };
        steps.push(skip_unless(call as u32, body.len() as u8));
        steps.extend(body);
    }
    steps.push(give(libc::SECCOMP_RET_ALLOW));
    steps
}
