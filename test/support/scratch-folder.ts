import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, onTestFinished } from 'vitest';

/** A folder that lasts as long as the suite that asks for it. */
export const scratchFolder = (): string => folderUntil(afterAll);

/** A folder that lasts as long as the test that asks for it. */
export const testFolder = (): string => folderUntil(onTestFinished);

/** Its name has a space, as users' folders do. */
function folderUntil(atEnd: (remove: () => void) => void): string {
  const folder = realpathSync.native(mkdtempSync(path.join(tmpdir(), 'millrace test-')));
  atEnd(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}
