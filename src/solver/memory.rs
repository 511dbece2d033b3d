//! How much memory a process and its descendants hold.
//!
//! It is measured, and not capped with `setrlimit`, because Node and Java reserve far more than they use, and macOS
//! does not enforce such a cap.

use std::process::Command;

use super::scheduler::Thread;

/// In bytes. It is 0 where the system does not tell.
pub(super) fn memory_under(process: u32) -> u64 {
    let kibibytes = if cfg!(target_os = "linux") {
        Thread::all_under(process).iter().filter_map(Thread::kibibytes_of_process).sum()
    } else if cfg!(unix) {
        let listing = Command::new("ps").args(["-A", "-o", "pid=", "-o", "ppid=", "-o", "rss="]).output();
        listing.map_or(0, |listing| kibibytes_in_listing(&String::from_utf8_lossy(&listing.stdout), process))
    } else {
        0
    };
    1024 * kibibytes
}

/// Each line of `listing` has a process, its parent and its memory.
fn kibibytes_in_listing(listing: &str, process: u32) -> u64 {
    let numbers = |line: &str| line.split_whitespace().flat_map(str::parse).collect::<Vec<u64>>();
    let mut rows: Vec<[u64; 3]> = listing.lines().flat_map(|line| numbers(line).try_into()).collect();
    let mut family = vec![u64::from(process)];
    let mut total = 0;
    while let Some(member) = family.pop() {
        for [id, _, kibibytes] in rows.extract_if(.., |&mut [id, parent, _]| id == member || parent == member)
        {
            total += kibibytes;
            family.push(id);
        }
    }
    total
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn descendants_count_and_others_do_not() {
        let listing = "  1  0 5000\n 30 20  300\n 10  1    1\n 20 10   20\n 11  1 7000\n";
        assert_eq!([10, 20, 99].map(|process| kibibytes_in_listing(listing, process)), [321, 320, 0]);
    }
}
