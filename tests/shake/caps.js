// Lowers a running daemon's limits.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

export function cap({ pid }, resource, soft) {
  execFileSync('prlimit', [`--pid=${pid}`, `--${resource}=${soft}:`]);
}

/** Beyond what it has now, which includes the addresses that its workers reserve. */
export function capMemory(daemon, spareBytes) {
  const reserved = 1024 * /VmData:\s*(\d+)/.exec(readFileSync(`/proc/${daemon.pid}/status`, 'utf8'))[1];
  cap(daemon, 'data', reserved + spareBytes);
}
