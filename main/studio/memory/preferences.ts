// The theme, the panels and the open tabs. A browser's own storage would lose them whenever the port changes.

import { z } from 'zod';
import { takingTurns } from '../../../model/turns.ts';
import { inUserData } from '../../app-paths.ts';
import { readStored, store } from './stored.ts';

const preferencesFile = () => inUserData('preferences.json');

const inTurn = takingTurns();

const stored = async () => (await readStored(preferencesFile(), z.record(z.string(), z.string()))) ?? {};

/** With the changes that are still being written. */
export function readPreferences(): Promise<Record<string, string>> {
  return inTurn(stored);
}

/** Null removes a key. */
export function changePreferences(changes: Readonly<Record<string, string | null>>): Promise<void> {
  return inTurn(async () => {
    const entries = Object.entries({ ...(await stored()), ...changes });
    await store(preferencesFile(), Object.fromEntries(entries.filter(([, value]) => value !== null)));
  });
}
