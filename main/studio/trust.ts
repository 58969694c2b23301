// The folders whose jobs the user has agreed to run. The list is the user's, so no project can vouch for itself.

import { z } from 'zod';
import { inUserData } from '../app-paths.ts';
import { readStored, store } from './memory/stored.ts';

/** A folder that the user has agreed to, or one that is trusted only since the user started the project in it. */
const entry = z.union([z.string(), z.object({ created: z.string() })]);
type Entry = z.infer<typeof entry>;

const listFile = () => inUserData('trusted-projects.json');
const folderOf = (one: Entry) => (typeof one === 'string' ? one : one.created);

export async function isRememberedAsTrusted(folder: string): Promise<boolean> {
  return (await entries()).some((one) => folderOf(one) === folder);
}

export async function rememberAsTrusted(folder: string): Promise<void> {
  await store(listFile(), [...(await entries()).filter((one) => folderOf(one) !== folder), folder]);
}

export async function rememberAsCreated(folder: string): Promise<void> {
  if (!(await isRememberedAsTrusted(folder))) await store(listFile(), [...(await entries()), { created: folder }]);
}

/** Trust that the user has given in so many words stays. */
export async function forgetAsCreated(folder: string): Promise<void> {
  const all = await entries();
  const kept = all.filter((one) => typeof one === 'string' || one.created !== folder);
  if (kept.length < all.length) await store(listFile(), kept);
}

/** A list that is missing or damaged trusts nothing. */
async function entries(): Promise<Entry[]> {
  return (await readStored(listFile(), z.array(entry))) ?? [];
}
