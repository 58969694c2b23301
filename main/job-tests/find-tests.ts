import { stat } from 'node:fs/promises';
import path from 'node:path';
import { TEST_SUFFIX } from '../../model/job-tests/test-name.ts';
import { UsageError } from '../../runtime/run/job-error.ts';
import { systemCause } from '../../runtime/run/system-cause.ts';
import { filesBelow } from '../jobs/find-files.ts';

/** The test files at or below the paths, each once. Throws a UsageError for a path that has none. */
export async function findTests(paths: readonly string[]): Promise<string[]> {
  const files = new Map<string, string>();
  for (const given of paths) {
    const found = await testsAt(given).catch((error: unknown) => {
      throw new UsageError(`cannot look for tests in ${given}: ${systemCause(error)}.`);
    });
    if (found.length === 0) throw new UsageError(`found no ${TEST_SUFFIX} file at ${path.resolve(given)}.`);
    for (const file of found) files.set(path.resolve(file), file);
  }
  return [...files.values()];
}

async function testsAt(place: string): Promise<string[]> {
  if ((await stat(place)).isDirectory()) return filesBelow(place, TEST_SUFFIX);
  return place.endsWith(TEST_SUFFIX) ? [place] : [];
}
