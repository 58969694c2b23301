import { expect, it } from 'vitest';
import { runNode } from '../../support/run-job.ts';
import { scratchFolder } from '../../support/scratch-folder.ts';
import { COPY, jobText, PROGRAM, project } from './command.ts';

const scratch = scratchFolder();

it('running an unchanged job loads none of the packages that check and compile it', async () => {
  const { folder, millrace } = await project(scratch, { 'copy.job.json': jobText(COPY), 'in.csv': ['n', '1'] });
  await millrace('run', 'copy.job.json');
  const { exit, stderr } = await runNode([PROGRAM, 'run', 'copy.job.json'], folder, { NODE_DEBUG: 'esm' });
  const loads = (name: string) => stderr.includes(`/node_modules/${name}/`);
  expect(exit).toBe(0);
  expect(['commander', 'zod', 'jsonc-parser', 'ts-morph', 'esbuild'].filter(loads)).toEqual(['commander']);
});
