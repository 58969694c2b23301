// Starts and stops the studio's server, which has a process of its own so that compiling never freezes the window.

import { fork } from 'node:child_process';
import path from 'node:path';
import { z } from 'zod';
import { appRoot } from '../app-paths.ts';

/** How long the server may take to cancel its runs. */
export const CLOSING_TIME_MS = 5000;

const serverMessage = z.union([z.object({ url: z.string() }), z.object({ failure: z.string() })]);
export type ServerMessage = z.infer<typeof serverMessage>;

export interface ServerProcess {
  /** The page's address, with its token. */
  readonly url: Promise<string>;
  /** Gives the reason if the server ends without having been asked to. */
  readonly crashed: Promise<string>;
  stop(): Promise<void>;
}

export function startServerProcess(target: string | undefined): ServerProcess {
  const child = fork(path.join(appRoot, 'dist', 'desktop', 'server-main.js'), target === undefined ? [] : [target], {
    // Makes Electron's binary act as Node. Jobs inherit it, so users need no Node of their own.
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
    execArgv: [],
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });

  let lastOutput = '';
  child.stderr?.setEncoding('utf8').on('data', (text: string) => (lastOutput = (lastOutput + text).slice(-2000)));

  const ended = new Promise<string>((resolve) => {
    child.on('error', (error) => resolve(`The studio's server could not be started: ${error.message}`));
    child.once('exit', (code, signal) => {
      resolve(`The studio's server ended (${signal ?? `exit code ${String(code)}`}).\n${lastOutput}`.trim());
    });
  });

  let stopping = false;
  return {
    url: new Promise((resolve, reject) => {
      void ended.then((reason) => reject(new Error(reason)));
      child.once('message', (data) => {
        const message = serverMessage.parse(data);
        if ('url' in message) resolve(message.url);
        else reject(new Error(message.failure));
      });
    }),

    crashed: new Promise((resolve) => {
      void ended.then((reason) => stopping || resolve(reason));
    }),

    async stop() {
      stopping = true;
      if (child.connected) child.disconnect();
      const deadline = setTimeout(() => child.kill('SIGKILL'), CLOSING_TIME_MS + 1000);
      await ended;
      clearTimeout(deadline);
    },
  };
}
