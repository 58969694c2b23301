// Loaded into a timed process, to tell on descriptor 3 what it has used. The main thread's line comes last.

import { existsSync, readFileSync, writeSync } from 'node:fs';

const STATUS = '/proc/self/status';

process.on('exit', () => {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  // On Linux, maxRSS starts at the size of the parent process.
  const ownPeak = existsSync(STATUS) ? /VmHWM:\s*(\d+)/.exec(readFileSync(STATUS, 'utf8'))?.[1] : undefined;
  writeSync(3, `${(userCPUTime + systemCPUTime) / 1e6} ${Number(ownPeak ?? maxRSS) / 1024}\n`);
});
