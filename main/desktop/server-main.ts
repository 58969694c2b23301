// The entry of the child process in which the desktop app runs the studio's server.

import { messageOf } from '../../model/values/error-message.ts';
import { startStudio } from '../studio/server.ts';
import { CLOSING_TIME_MS, type ServerMessage } from './server-process.ts';

const starting = startStudio({ target: process.argv[2], port: 0 });

function tell(message: ServerMessage): void {
  if (process.connected) process.send?.(message);
}

function end(): void {
  setTimeout(() => process.exit(1), CLOSING_TIME_MS);
  starting
    .then((studio) => studio.close())
    .then(
      () => process.exit(0),
      () => process.exit(1),
    );
}

// The channel closes however the shell ends, even by a crash, so this process is never left behind.
process.once('disconnect', end);
if (!process.connected) end();
process.once('SIGTERM', end);

// Ctrl-C reaches every process of a terminal. The shell decides, since it may have to ask about unsaved edits.
process.on('SIGINT', () => undefined);

starting.then(
  ({ url }) => tell({ url }),
  (error: unknown) => tell({ failure: messageOf(error) }),
);
