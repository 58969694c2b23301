// Jobs' secrets, encrypted with a key that the system's keychain holds.

import { readFileSync } from 'node:fs';
import path from 'node:path';
import { app, safeStorage } from 'electron';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';

const texts = z.record(z.string(), z.string());
const secretsFile = () => path.join(app.getPath('userData'), 'secrets.json');

/** On a Linux without a keyring, Electron would use a key that everyone knows. */
async function hasKeychain(): Promise<boolean> {
  if (!(await safeStorage.isAsyncEncryptionAvailable())) return false;
  return process.platform !== 'linux' || safeStorage.getSelectedStorageBackend() !== 'basic_text';
}

/** Gives none where they cannot be read, and the studio then asks for them. */
export async function readSecrets(job: string): Promise<Record<string, string>> {
  const sealed = sealedSecrets()[job];
  if (sealed === undefined) return {};
  try {
    const { result } = await safeStorage.decryptStringAsync(Buffer.from(sealed, 'base64'));
    return texts.parse(JSON.parse(result));
  } catch {
    return {};
  }
}

/** With no secrets, the job's entry goes. */
export async function keepSecrets(job: string, secrets: unknown): Promise<void> {
  const values = texts.parse(secrets);
  const isKept = Object.keys(values).length > 0 && (await hasKeychain());
  const sealed = isKept ? await safeStorage.encryptStringAsync(JSON.stringify(values)) : undefined;
  const entries = Object.entries(sealedSecrets()).filter(([other]) => other !== job);
  if (sealed) entries.push([job, sealed.toString('base64')]);
  writeFileAtomic.sync(secretsFile(), JSON.stringify(Object.fromEntries(entries), null, 2), { mode: 0o600 });
}

function sealedSecrets(): Record<string, string> {
  try {
    return texts.parse(JSON.parse(readFileSync(secretsFile(), 'utf8')));
  } catch {
    return {};
  }
}
