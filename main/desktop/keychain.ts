// Jobs' secrets, encrypted with a key that the system's keychain holds.

import { readFileSync } from 'node:fs';
import path from 'node:path';
import { app, safeStorage } from 'electron';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';

const texts = z.record(z.string(), z.string());
const secretsFile = () => path.join(app.getPath('userData'), 'secrets.json');

/** On a Linux without a keyring, Electron would use a key that everyone knows. */
function hasKeychain(): boolean {
  if (!safeStorage.isEncryptionAvailable()) return false;
  return process.platform !== 'linux' || safeStorage.getSelectedStorageBackend() !== 'basic_text';
}

/** Gives none where they cannot be read, and the studio then asks for them. */
export function readSecrets(job: string): Record<string, string> {
  try {
    const sealed = sealedSecrets()[job];
    return sealed === undefined
      ? {}
      : texts.parse(JSON.parse(safeStorage.decryptString(Buffer.from(sealed, 'base64'))));
  } catch {
    return {};
  }
}

/** With no secrets, the job's entry goes. */
export function keepSecrets(job: string, secrets: unknown): void {
  const values = texts.parse(secrets);
  const entries = Object.entries(sealedSecrets()).filter(([other]) => other !== job);
  if (Object.keys(values).length > 0 && hasKeychain()) {
    entries.push([job, safeStorage.encryptString(JSON.stringify(values)).toString('base64')]);
  }
  writeFileAtomic.sync(secretsFile(), JSON.stringify(Object.fromEntries(entries), null, 2), { mode: 0o600 });
}

function sealedSecrets(): Record<string, string> {
  try {
    return texts.parse(JSON.parse(readFileSync(secretsFile(), 'utf8')));
  } catch {
    return {};
  }
}
