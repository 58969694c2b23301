import type { Subjob } from '../run/subjob.ts';
import { listFiles } from './list-files.ts';
import type { SourceFile } from './source-file.ts';

interface Wanted {
  readonly node: string;
  readonly path: string;
  readonly ifMissing?: 'fail' | 'no-rows';
}

/** A reader's files. Where it may find none, a note says so. */
export async function filesToRead(subjob: Subjob, { node, path, ifMissing }: Wanted): Promise<SourceFile[]> {
  const files = await listFiles(subjob, node, path, ifMissing === 'no-rows');
  if (files.length === 0) subjob.note(node, `${path} does not exist, so there are no rows.`);
  return files;
}
