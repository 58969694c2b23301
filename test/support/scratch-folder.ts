import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll } from 'vitest';

/** A folder that lasts as long as the suite that asks for it. Its name has a space, as users' folders do. */
export function scratchFolder(): string {
  const folder = realpathSync.native(mkdtempSync(path.join(tmpdir(), 'millrace test-')));
  afterAll(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}
