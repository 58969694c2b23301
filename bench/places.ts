import { inRepository } from '../scripts/repository.ts';

export const BENCH = inRepository('bench');
export const CLI = inRepository('dist/cli/millrace.js');
/** Generated data and built programs are kept here between runs. */
export const CACHE = inRepository('.cache/bench');
