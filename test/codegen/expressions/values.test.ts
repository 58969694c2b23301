import { beforeAll, describe, expect, it } from 'vitest';
import { evaluate } from './evaluation.ts';
import { VALUES } from './value-table.ts';

const outcomes = Object.values(VALUES).flat();
let results: (string | null)[] = [];

beforeAll(async () => {
  results = await evaluate(outcomes);
});

describe.each(Object.entries(VALUES))('%s', (_rule, group) => {
  for (const outcome of group) {
    const [source, type, gives] = outcome;
    it(`${source} as ${type} gives ${gives}`, () => expect(results[outcomes.indexOf(outcome)]).toBe(gives));
  }
});
