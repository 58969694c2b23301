// Lets `npm start` and `npm test` work on a fresh clone. Plain JavaScript, since nothing is installed yet.

import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import process from 'node:process';

// npm writes this file last, so an install that was interrupted is begun again.
const installed = existsSync('node_modules/.package-lock.json');

// An install ends by running `prepare`, which builds.
const command = installed ? ['run', '--silent', 'prepare'] : ['install', '--include=dev'];

// Through Node, because on Windows `npm` itself is a batch file.
const { status } = spawnSync(process.execPath, [process.env.npm_execpath, ...command], { stdio: 'inherit' });
process.exitCode = status ?? 1;
