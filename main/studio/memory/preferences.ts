// The theme, the panels and the open tabs. A browser's own storage would lose them whenever the port changes.

import path from 'node:path';
import { z } from 'zod';
import { dataFolder } from '../../app-paths.ts';
import { takingTurns } from '../turns.ts';
import { readStored, store } from './stored.ts';

const FILE = path.join(dataFolder, 'preferences.json');

const inTurn = takingTurns();

const stored = async () => (await readStored(FILE, z.record(z.string(), z.string()))) ?? {};

/** With the changes that are still being written. */
export function readPreferences(): Promise<Record<string, string>> {
  return inTurn(stored);
}

/** Null removes a key. */
export function changePreferences(changes: Readonly<Record<string, string | null>>): Promise<void> {
  return inTurn(async () => {
    const entries = Object.entries({ ...(await stored()), ...changes });
    await store(FILE, Object.fromEntries(entries.filter(([, value]) => value !== null)));
  });
}
