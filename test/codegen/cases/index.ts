import { context } from './context.ts';
import { branches, brokenGraphs } from './graphs.ts';
import { names } from './names.ts';
import { orchestration } from './orchestration.ts';
import { subjobs } from './subjobs.ts';

export const JOB_CASES = { branches, 'a broken graph': brokenGraphs, names, subjobs, context, orchestration };
