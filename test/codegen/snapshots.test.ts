// Whole generated files, kept where people can read them and see them change.

import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { checkJob, generateCode } from '../../codegen/pipeline.ts';
import { appRoot } from '../../main/app-paths.ts';

const read = (file: string) => readFileSync(path.join(appRoot, file), 'utf8');
const ofCase = (name: string) => JSON.stringify(JSON.parse(read(`test/cases/${name}.json`)).job);

test.for([
  ['customers-by-city', read('samples/customers-by-city/customers-by-city.job.json')],
  ['map-outputs', ofCase('map-outputs')],
  ['library-auto-follows', ofCase('library-auto-follows')],
])('the code of %s is as it was', async ([name, text]) => {
  await expect(await generateCode(checkJob(text), name)).toMatchFileSnapshot(`snapshots/${name}.ts`);
});
