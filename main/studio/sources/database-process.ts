// SQLite cannot be interrupted from JavaScript, so each look into a database has a process of its own.

import { spawn } from 'node:child_process';
import path from 'node:path';
import { HTTPException } from 'hono/http-exception';
import { upperFirst } from '../../../model/edits/names.ts';
import type { DatabaseAnswer, DatabaseQuestion } from '../../../runtime/catalogue/ask-database.ts';
import { appRoot } from '../../app-paths.ts';

const PATIENCE_SECONDS = 30;

/** Ends the process when `abandoned` says that nobody waits for it. */
export function askInProcess(question: DatabaseQuestion, abandoned: AbortSignal): Promise<DatabaseAnswer> {
  return new Promise((resolve, reject) => {
    const child = spawn(process.execPath, [path.join(appRoot, 'dist', 'cli', 'millrace.js'), 'answer-database'], {
      stdio: ['pipe', 'ignore', 'pipe', 'ipc'],
      timeout: PATIENCE_SECONDS * 1000,
      signal: abandoned,
      killSignal: 'SIGKILL',
      windowsHide: true,
    });
    let errors = '';
    child.stderr?.setEncoding('utf8').on('data', (text: string) => (errors += text));
    child.on('message', (answer: DatabaseAnswer) => resolve(answer));
    child.on('error', reject);
    child.on('close', () => {
      const fault = /^error: (.*?)\.?\s*$/ms.exec(errors)?.[1];
      const cause = fault ?? (child.killed ? `no answer came within ${PATIENCE_SECONDS} seconds` : 'no answer came');
      reject(new HTTPException(400, { message: `${/^[a-z]+ /.test(cause) ? upperFirst(cause) : cause}.` }));
    });
    child.stdin?.on('error', () => undefined).end(JSON.stringify(question));
  });
}
