// From files to readers: files of the project, files that the desktop names, and files that a browser only holds.

import { parseResponse } from 'hono/client';
import type { Point } from '../../model/edits/nodes.ts';
import { messageOf } from '../../model/values/error-message.ts';
import { projectFolder } from '../state/store.ts';
import { bringIn } from './copying.ts';
import { fileReader, jobForSource, placeReaders } from './placing.ts';
import { sourcesApi } from './source-store.ts';

/** Enough for inference in most formats. */
const START_BYTES = 8 * 1024 * 1024;

/** Tells the server that the user has chosen a place. Gives its path as the project names it. */
export async function pick(place: string): Promise<string> {
  return (await parseResponse(sourcesApi.files.pick.$post({ json: { folder: projectFolder(), path: place } }))).path;
}

export async function addProjectFiles(paths: readonly string[], at?: Point): Promise<void> {
  const folder = projectFolder();
  const { found, complain } = await eachOnItsOwn(paths, async (path) => ({
    path,
    ...(await inferFile(folder, path)),
  }));
  if (found[0]) {
    const job = await jobForSource(found[0].path);
    placeReaders(
      job,
      found.map((one) => fileReader(job, one.path, one)),
      at,
    );
  }
  complain();
}

export async function addDroppedFiles(files: readonly File[], at?: Point): Promise<void> {
  const paths = files.map((file) => window.millraceDesktop?.pathOf(file) ?? '');
  if (!paths.includes('')) return addProjectFiles(await Promise.all(paths.map(pick)), at);

  const folder = projectFolder();
  const { found, complain } = await eachOnItsOwn(files, async (file) => {
    const body = await file
      .slice(0, START_BYTES)
      .arrayBuffer()
      .catch(() => {
        throw new Error(`${file.name} cannot be read. If it is a folder, drop the files in it.`);
      });
    const query = { folder, path: file.name, size: String(file.size) };
    return { file, ...(await parseResponse(sourcesApi.files.start.$post({ query }, { init: { body } }))) };
  });
  const inferred = await eachOnItsOwn(await bringIn(found), async ({ file, path, isThere, component, inference }) => {
    const place = { source: file.name, path };
    if (component && inference) return [{ ...place, component, inference }];
    // Its start was not enough, so its reader waits for the copy.
    return (await isThere) ? [{ ...place, ...(await inferFile(folder, path)) }] : [];
  });
  const brought = inferred.found.flat();
  if (brought[0]) {
    const job = await jobForSource(brought[0].path);
    placeReaders(
      job,
      brought.map((one) => ({ ...fileReader(job, one.path, one), source: one.source })),
      at,
    );
  }
  complain();
  inferred.complain();
}

function inferFile(folder: string, path: string) {
  return parseResponse(sourcesApi.files.infer.$post({ json: { folder, path } }));
}

export async function chooseFiles(): Promise<void> {
  const desktop = window.millraceDesktop;
  if (desktop) {
    const place = await desktop.pickFile('read');
    if (place !== null) await addProjectFiles([await pick(place)]);
    return;
  }
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
  await new Promise((resolve) => {
    input.onchange = input.oncancel = resolve;
    input.click();
  });
  if (input.files?.length) await addDroppedFiles([...input.files]);
}

/** One bad file does not keep the others out. `complain` throws what went wrong, if anything did. */
async function eachOnItsOwn<Item, Found>(items: readonly Item[], look: (item: Item) => Promise<Found>) {
  const results = await Promise.allSettled(items.map(look));
  const faults = results.flatMap((result) => (result.status === 'rejected' ? messageOf(result.reason) : []));
  return {
    found: results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : [])),
    complain: () => {
      if (faults.length > 0) throw new Error(faults.join(' '));
    },
  };
}
