// Keeps a copy of every unsaved job outside the page. Until the server has it, the browser's own storage does.

import { parseResponse } from 'hono/client';
import { create } from 'zustand';
import { draftSchema, type Draft } from '../../model/draft.ts';
import { memoryApi } from './api.ts';
import { isUnsaved } from './open-job.ts';
import { useStudio } from './store.ts';

const PAUSE_MS = 150;
const RETRY_MS = 2000;

interface Change {
  readonly folder: string;
  readonly file: string;
  /** Without one, the job's draft is dropped. */
  readonly draft?: Draft;
}

/** The last change of each job that has a draft, and those that the server has not confirmed. */
const latest = new Map<string, Change>();
const unsent = new Map<string, Change>();
let timer: number | undefined;
let sending: Promise<void> = Promise.resolve();

/** Why the server does not have all unsaved edits. */
export const useDraftFault = create<{ fault?: unknown }>(() => ({}));

const prefixOf = (folder: string) => `draft\n${folder}\n`;

export function keepDraftsWhileEditing(): void {
  useStudio.subscribe(({ project, tabs }, before) => {
    if (project === undefined || tabs === before.tabs) return;
    const { folder } = project;
    const unsaved = tabs.filter(isUnsaved);
    for (const { file, text, onDisk } of unsaved) {
      const kept = latest.get(prefixOf(folder) + file)?.draft;
      if (kept?.text === text && kept.base === onDisk.version) continue;
      record({ folder, file, draft: { format: 1, file, text, base: onDisk.version, editedAt: Date.now() } });
    }
    for (const kept of latest.values()) {
      if (kept.folder === folder && !unsaved.some(({ file }) => file === kept.file)) dropDraft(folder, kept.file);
    }
  });
}

export function dropDraft(folder: string, file: string): void {
  record({ folder, file });
}

/** Whether closing the page now could lose an edit. */
export function hasUnkeptEdits(): boolean {
  return [...unsent.values()].some(({ draft }) => draft !== undefined);
}

/** The newest draft of each job. */
export async function draftsOf(folder: string): Promise<Draft[]> {
  await sendDrafts();
  const kept = await parseResponse(memoryApi.drafts.$get({ query: { folder } }));
  const all = [...kept, ...inBrowser(folder)].sort((a, b) => a.editedAt - b.editedAt);
  return [...new Map(all.map((draft) => [draft.file, draft])).values()];
}

function sendDrafts(): Promise<void> {
  window.clearTimeout(timer);
  timer = undefined;
  return (sending = sending.then(sendUnsent));
}

function record(change: Change): void {
  const key = prefixOf(change.folder) + change.file;
  if (change.draft) latest.set(key, change);
  else latest.delete(key);
  unsent.set(key, change);
  holdInBrowser(key, change.draft);
  // A draft that outlived its save would come back as an edit. The timer is not put off, or steady typing would be too.
  if (change.draft === undefined) void sendDrafts();
  else timer ??= window.setTimeout(() => void sendDrafts(), PAUSE_MS);
}

async function sendUnsent(): Promise<void> {
  try {
    for (const [key, change] of [...unsent]) {
      const { folder, file, draft } = change;
      await (draft
        ? memoryApi.drafts.$put({ json: { folder, draft } })
        : memoryApi.drafts.$delete({ json: { folder, file } }, { init: { keepalive: true } }));
      if (unsent.get(key) !== change) continue;
      unsent.delete(key);
      holdInBrowser(key, undefined);
    }
    useDraftFault.setState({ fault: undefined });
  } catch (fault) {
    useDraftFault.setState({ fault });
    timer ??= window.setTimeout(() => void sendDrafts(), RETRY_MS);
  }
}

function holdInBrowser(key: string, draft: Draft | undefined): void {
  try {
    if (draft) localStorage.setItem(key, JSON.stringify(draft));
    else localStorage.removeItem(key);
  } catch {
    // The storage is full or switched off. The server still gets the draft.
  }
}

function inBrowser(folder: string): Draft[] {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(prefixOf(folder)))
      .map((key) => draftSchema.parse(JSON.parse(localStorage.getItem(key) ?? '')));
  } catch {
    return [];
  }
}
