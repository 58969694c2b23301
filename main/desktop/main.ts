// The entry of the desktop app.

import { runShell } from './shell.ts';

// Not awaited: Electron becomes ready only after this module has finished loading.
void runShell(process.argv);
