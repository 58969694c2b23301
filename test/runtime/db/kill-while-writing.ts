import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

import type { TestDatabase } from './test-database.ts';

/** Starts a program, by default one that recreates and fills `items`, and kills it before it commits. */
export async function killWhileWriting(db: TestDatabase, file = 'endless-writer.ts'): Promise<void> {
  const program = fileURLToPath(new URL(file, import.meta.url));
  const child = spawn(process.execPath, ['--import', 'tsx', program, db.folder, db.url], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  child.stdout.once('data', () => child.kill('SIGKILL'));
  await once(child, 'exit');
  if (!child.killed) throw new Error('the writer ended by itself');
}
