// Copy, cut, paste and duplicate. The clipboard holds the text of a small job.

import { fragmentOf, linkRenames, pasteFragment } from '../../model/edits/fragments.ts';
import { readsLinkNames } from '../../model/edits/links.ts';
import { moveNodes, type Point } from '../../model/edits/nodes.ts';
import { withConsequences, withNewName } from '../../model/edits/renames.ts';
import { parseJob } from '../../model/job-file.ts';
import { formatJob } from '../../model/job-text.ts';
import { parseEndpoint, type Job } from '../../model/job.ts';
import { isFocusIn, isFocusOnCanvas, ownsPlainKeys } from '../commands/focus.ts';
import { consequencesOf, renamesFollowed } from '../state/consequences.ts';
import { attempt } from '../state/dialog.ts';
import { activeJob } from '../state/store.ts';
import { around, boxesOf, boxOfNote } from './boxes.ts';
import { remove } from './canvas-actions.ts';
import { commit, drawn, showsCanvas, type Drawn } from './drawn.ts';
import { clearPlace, placesOf } from './places.ts';
import { showSelection } from './selecting.ts';
import { shapesOf } from './shapes.ts';
import { pointerPlace } from './view.ts';

const UNCHECKED = { diagnostics: [], nodes: {}, links: {}, subjobs: [] };

/** The browser's own events need no permission, and the native Edit menu causes them too. */
export function listenToClipboard(): void {
  const isOurs = () =>
    showsCanvas(activeJob()) &&
    isFocusOnCanvas() &&
    !ownsPlainKeys() &&
    (isFocusIn('.canvas') || getSelection()?.isCollapsed !== false);
  const onCopy = (event: ClipboardEvent) => {
    const text = isOurs() ? selectionAsText() : undefined;
    if (text === undefined || event.clipboardData === null) return;
    event.preventDefault();
    event.clipboardData.setData('text/plain', text);
    if (event.type === 'cut') remove();
  };
  addEventListener('copy', onCopy);
  addEventListener('cut', onCopy);
  addEventListener('paste', (event) => {
    const text = event.clipboardData?.getData('text/plain');
    if (!isOurs() || !text) return;
    event.preventDefault();
    attempt(() => pasteText(text, pointerPlace()));
  });
}

export async function copy({ cuts = false } = {}): Promise<void> {
  const [text, before] = [selectionAsText(), activeJob()?.selection];
  if (text === undefined) return;
  await navigator.clipboard.writeText(text);
  if (cuts && activeJob()?.selection === before) remove();
}

export async function paste(at?: Point): Promise<void> {
  const text = await navigator.clipboard.readText().catch(() => {
    throw new Error('The browser does not let the studio read the clipboard. Paste with the keys instead.');
  });
  await pasteText(text, at);
}

/** The copies are fed from where the originals are, so that a map's expressions still have rows to read. */
export function duplicate(): Promise<void> {
  const parts = drawn()?.selection ?? { nodes: [], notes: [] };
  return insert(async (now) => {
    const cut = (job: Job) => fragmentOf(job, now.components, parts, { inputs: true });
    return cut(await withLinksRenamed(now, now.job, cut(now.job)));
  });
}

function selectionAsText(): string | undefined {
  const now = drawn();
  if (now === undefined || now.selection.nodes.length + now.selection.notes.length === 0) return undefined;
  return formatJob(fragmentOf(now.job, now.components, now.selection));
}

async function pasteText(text: string, at: Point | undefined): Promise<void> {
  const { job, diagnostics } = parseJob(text);
  if (job === undefined) {
    const fault = text.includes('"millrace"') ? diagnostics[0]?.message : undefined;
    throw new Error(`The clipboard holds no nodes. ${fault ?? 'Copy some from a canvas, or copy a job file’s text.'}`);
  }
  return insert((now) => {
    const placed = moveNodes(job, placesOf(job, shapesOf(job, UNCHECKED, now.components)));
    // A link to a node that is not there would fasten itself to one of ours.
    const parts = { nodes: Object.keys(job.nodes), notes: job.notes?.map((_, index) => index) ?? [] };
    const fragment = fragmentOf(placed, now.components, parts);
    return withLinksRenamed(now, fragment, fragment);
  }, at);
}

/** Gives the fragment's links free names within `source`, where the compiler has the expressions follow. */
async function withLinksRenamed({ job, components }: Drawn, source: Job, fragment: Job): Promise<Job> {
  let renamed = source;
  for (const [from, to] of linkRenames(job, components, fragment)) {
    const rename = { kind: 'link', from, to } as const;
    const isRead = readsLinkNames(renamed, components, parseEndpoint(renamed.links?.[from]?.to ?? '').node);
    const consequences = isRead ? await consequencesOf(renamed, rename) : [];
    renamed = withConsequences(withNewName(renamed, components, rename), consequences);
  }
  return renamed;
}

/** Renaming takes a moment. If the job has changed by then, the names may no longer be free, so it starts again. */
async function insert(prepare: (now: Drawn) => Promise<Job>, at?: Point): Promise<void> {
  await renamesFollowed();
  const now = drawn();
  if (now === undefined) return;
  const fragment = await prepare(now);
  if (activeJob()?.file !== now.open.file) throw new Error('Nothing was pasted, because you went to another job.');
  if (activeJob()?.text !== now.open.text) return insert(prepare, at);

  const shapes = shapesOf(fragment, UNCHECKED, now.components);
  const nodes = boxesOf(Object.keys(shapes), placesOf(fragment, shapes), shapes);
  const box = around([...nodes, ...(fragment.notes ?? []).map(boxOfNote)]);
  if (box === undefined) return;
  const taken = boxesOf(Object.keys(now.shapes), now.places, now.shapes);
  const corner = clearPlace({ ...box, ...at }, [...taken, ...(now.job.notes ?? []).map(boxOfNote)]);
  const { job, ...pasted } = pasteFragment(now.job, fragment, { x: corner.x - box.x, y: corner.y - box.y });
  commit(job, pasted);
  showSelection();
}
