import { it } from 'vitest';
import { caseFiles, expectCase } from '../support/job-case.ts';

for (const [name, jobCase] of caseFiles()) it.concurrent(`${name}: ${jobCase.about}`, () => expectCase(jobCase));
