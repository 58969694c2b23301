import { z } from 'zod';
import { memoryApi } from './api.ts';

const PAUSE_MS = 200;

const served: unknown = JSON.parse(document.getElementById('preferences')?.textContent ?? '{}');
const values = new Map(Object.entries(z.record(z.string(), z.string()).parse(served)));
let unsent: Record<string, string | null> = {};
let timer: number | undefined;

/** What the studio remembers of the user's window. It can be read at once, from the first render on. */
export const preferences: Pick<Storage, 'getItem' | 'setItem' | 'removeItem'> = {
  getItem: (key) => values.get(key) ?? null,
  setItem: (key, value) => change(key, value),
  removeItem: (key) => change(key, null),
};

function change(key: string, value: string | null): void {
  if (preferences.getItem(key) === value) return;
  if (value === null) values.delete(key);
  else values.set(key, value);
  unsent[key] = value;
  window.clearTimeout(timer);
  timer = window.setTimeout(send, PAUSE_MS);
}

function send(): void {
  const json = unsent;
  if (Object.keys(json).length === 0) return;
  unsent = {};
  // A preference that is lost is not worth a dialog.
  memoryApi.preferences.$patch({ json }, { init: { keepalive: true } }).catch(() => undefined);
}

addEventListener('pagehide', send);
