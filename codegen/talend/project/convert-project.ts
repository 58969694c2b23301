// Converts the chosen jobs, and the jobs that they call.

import { posix } from 'node:path';
import type { PathMapping, SkippedItem } from '../../../model/talend-import.ts';
import { messageOf } from '../../../model/values/error-message.ts';
import type { TalendProject } from '../conversion.ts';
import { convertJob, type ConvertedJob } from '../convert-job.ts';
import type { TalendJob } from '../item/process.ts';
import { maskOf } from '../original/masking.ts';
import { Catalogue, isAccessory, isOwnRoutine, type Item, type TalendFiles } from './catalogue.ts';
import { jobPlaces } from './job-places.ts';
import { mapPath, rootsOf } from './paths.ts';

export interface ProjectJob extends ConvertedJob {
  readonly name: string;
  readonly source: string;
  readonly file: string;
}

export interface ConvertedProject {
  readonly jobs: readonly ProjectJob[];
  readonly skipped: readonly SkippedItem[];
  readonly roots: readonly string[];
}

/** Awaited before each job, so that a host can show progress and answer others. */
export type Pause = (job: string) => Promise<unknown>;

export async function convertProject(
  files: TalendFiles,
  mappings: readonly PathMapping[],
  pause?: Pause,
): Promise<ConvertedProject> {
  const catalogue = new Catalogue(files);
  const { chosen, skipped } = choose(catalogue, files.chosen);
  const placeOf = jobPlaces(files.chosen, chosen);
  const wanted = new Set(chosen);
  const unmapped = new Set<string>();
  const jobs: ProjectJob[] = [];

  const projectOf = (caller: Item): TalendProject => ({
    mapPath(path) {
      const moved = mapPath(path, mappings);
      if (moved === path) unmapped.add(path);
      return moved;
    },
    child(reference) {
      const item = catalogue.childOf(caller, reference);
      if (item === undefined) return undefined;
      const job = catalogue.open(item);
      wanted.add(item);
      return job instanceof Error ? undefined : { job, path: pathBetween(placeOf(caller), placeOf(item)) };
    },
  });

  for (const item of wanted) {
    await pause?.(item.name);
    const source = catalogue.open(item);
    const converted = source instanceof Error ? source : convert(item, source, projectOf(item));
    if (!(converted instanceof Error))
      jobs.push({ ...converted, name: item.name, source: item.path, file: placeOf(item) });
    else if (!skipped.some((other) => other.source === item.path)) skipped.push(lost(item, converted.message));
  }
  return { jobs, skipped, roots: rootsOf(unmapped) };
}

const pathBetween = (caller: string, child: string) => posix.relative(posix.dirname(`/${caller}`), `/${child}`);

const lost = ({ path }: Item, reason: string): SkippedItem => ({ source: path, reason, isLoss: true });

/** A file that is named is imported, even if it is an old version or lies in the recycle bin. */
function choose(catalogue: Catalogue, place: string): { chosen: Item[]; skipped: SkippedItem[] } {
  const named = catalogue.items.filter(({ path }) => path === place);
  const chosen = [...named];
  const skipped: SkippedItem[] = [];
  for (const item of catalogue.items.filter(({ path }) => place === '' || path.startsWith(`${place}/`))) {
    const leave = (reason: string) => skipped.push({ source: item.path, reason, isLoss: false });
    if (isOwnRoutine(item)) {
      if (catalogue.isLatest(item) && !item.isDeleted)
        leave('It is a routine in Java. Nodes that call it are placeholders.');
      continue;
    }
    const job = catalogue.isLatest(item) && !item.isDeleted ? catalogue.open(item) : undefined;
    if (isAccessory(item) && (job === undefined || job instanceof Error)) continue;
    if (job === undefined) leave(item.isDeleted ? "It is in Talend's recycle bin." : 'There is a later version.');
    else if (job instanceof Error) skipped.push(lost(item, job.message));
    else chosen.push(item);
  }
  return { chosen, skipped };
}

function convert({ description }: Item, source: TalendJob, project: TalendProject): ConvertedJob | Error {
  try {
    const converted = convertJob(source, project);
    return description
      ? { ...converted, job: { ...converted.job, description: maskOf(source)(description) } }
      : converted;
  } catch (error) {
    const cause = maskOf({ ...source, contexts: new Map() })(messageOf(error));
    return new Error(
      `Millrace failed while converting it (${cause}). This is a fault of the importer; please report it.`,
    );
  }
}
