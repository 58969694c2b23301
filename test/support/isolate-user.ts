// Runs once before all tests. They, and every process that they start, inherit this environment.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { newUserEnvironment } from './user-environment.ts';

export default function isolateUser(): () => void {
  const home = mkdtempSync(path.join(tmpdir(), 'millrace-user-'));
  Object.assign(process.env, newUserEnvironment(home));

  // Given a place to look, the `electron` package never downloads its binary.
  process.env.ELECTRON_OVERRIDE_DIST_PATH = path.join(home, 'no-electron');

  return () => rmSync(home, { recursive: true, force: true, maxRetries: 5 });
}
