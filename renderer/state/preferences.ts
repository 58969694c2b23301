import { z } from 'zod';
import { memoryApi } from './api.ts';

const served: unknown = JSON.parse(document.getElementById('preferences')?.textContent ?? '{}');
const values = new Map(Object.entries(z.record(z.string(), z.string()).parse(served)));
let unsent: Record<string, string | null> = {};
let isSending = false;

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
  if (!isSending) void sendAll();
}

/** One request at a time, so that changes arrive in order and those of a drag go together. */
async function sendAll(): Promise<void> {
  isSending = true;
  while (Object.keys(unsent).length > 0) await send();
  isSending = false;
}

function send(): Promise<unknown> {
  const json = unsent;
  unsent = {};
  // A preference that is lost is not worth a dialog.
  return memoryApi.preferences.$patch({ json }, { init: { keepalive: true } }).catch(() => undefined);
}

addEventListener('pagehide', () => {
  if (Object.keys(unsent).length > 0) void send();
});
