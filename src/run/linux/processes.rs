//! What /proc says of a run's processes.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Thread {
    pub process: u32,
    pub id: u32,
}

pub struct Stat {
    pub name: String,
    state: char,
    parent: u32,
    /// Of the whole process, with the children that it has waited for.
    pub cpu: Duration,
    pub memory_kb: u64,
}

impl Stat {
    /// Waiting for an event, rather than for a processor or the disk.
    pub fn is_idle(&self) -> bool {
        !matches!(self.state, 'R' | 'D')
    }

    fn read(path: &str) -> Option<Self> {
        let bytes = fs::read(path).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        // A program chooses its own name, brackets and all.
        let (name, rest) = text.split_once('(')?.1.rsplit_once(") ")?;
        let fields: Vec<_> = rest.split(' ').collect();
        let number = |at: usize| fields.get(at)?.parse::<u64>().ok();
        let ticks: u64 = (11..=14).filter_map(number).sum();
        Some(Self {
            name: name.to_owned(),
            state: rest.chars().next()?,
            parent: number(1)? as u32,
            cpu: Duration::from_millis(ticks * 10),
            // SAFETY: the call takes a number and touches no memory.
            memory_kb: number(21)? * unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as u64 / 1024,
        })
    }

    pub fn of_process(process: u32) -> Option<Self> {
        Self::read(&format!("/proc/{process}/stat"))
    }
}

impl Thread {
    pub fn path(self, file: &str) -> String {
        format!("/proc/{}/task/{}/{file}", self.process, self.id)
    }

    pub fn stat(self) -> Option<Stat> {
        Stat::read(&self.path("stat"))
    }

    pub fn leads(self) -> bool {
        self.process == self.id
    }
}

/// The entries of a folder whose names are numbers.
pub fn numbered(folder: &str) -> impl Iterator<Item = u32> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

pub fn children(thread: Thread) -> Vec<u32> {
    static LISTED: LazyLock<bool> =
        LazyLock::new(|| Path::new("/proc/thread-self/children").exists());
    if *LISTED {
        let list = fs::read_to_string(thread.path("children")).unwrap_or_default();
        list.split(' ')
            .filter_map(|child| child.parse().ok())
            .collect()
    } else if thread.leads() {
        let is_child =
            |&other: &u32| Stat::of_process(other).is_some_and(|it| it.parent == thread.id);
        numbered("/proc").filter(is_child).collect()
    } else {
        Vec::new()
    }
}

/// Every thread of every descendant of a process that itself has one thread.
pub fn threads_under(process: u32) -> Vec<Thread> {
    let mut threads = Vec::new();
    let mut unvisited = children(Thread {
        process,
        id: process,
    });
    while let Some(process) = unvisited.pop() {
        for id in numbered(&format!("/proc/{process}/task")) {
            threads.push(Thread { process, id });
            unvisited.extend(children(Thread { process, id }));
        }
    }
    threads
}

/// One pass. A process that was being born meanwhile is left for the next.
pub fn kill_all_under(process: u32) {
    for thread in threads_under(process).into_iter().filter(|it| it.leads()) {
        if let Some(process) = Pid::from_raw(thread.process as i32) {
            // It may have ended by itself.
            let _ = kill_process(process, Signal::KILL);
        }
    }
}
