// Random expressions, written with no more brackets than precedence needs, against the same sums in fractions.

import fc from 'fast-check';
import { expect, it } from 'vitest';
import * as simple from '../../support/fraction.ts';
import { evaluate, ROW } from './evaluation.ts';

interface Term {
  readonly source: string;
  /** How tightly it binds. */
  readonly level: number;
  /** Throws a RangeError on division by zero. */
  value(): simple.Fraction;
}

const [CHOICE, SUM, PRODUCT, SIGN, ATOM] = [0, 1, 2, 3, 4];
const OPERATORS = [
  ['+', SUM, simple.plus],
  ['-', SUM, simple.minus],
  ['*', PRODUCT, simple.times],
  ['/', PRODUCT, simple.divide],
  ['%', PRODUCT, simple.remainder],
] as const;
const COMPARISONS = Object.entries({ '<': [-1], '<=': [-1, 0], '>': [1], '>=': [0, 1], '===': [0], '!=': [-1, 1] });

const within = (level: number, term: Term) => (term.level >= level ? term.source : `(${term.source})`);
const atom = (source: string, text: string): Term => ({ source, level: ATOM, value: () => simple.fraction(text) });

const exactColumns = Object.entries(ROW).flatMap(([spec, text]) => {
  const [, name] = /^(.*) (?:int|decimal\S+)$/.exec(spec) ?? [];
  return name ? [atom(`a["${name}"]`, text)] : [];
});
const literals = simple.decimalTexts(20).map((text) => atom(text.replace('-', ''), text.replace('-', '')));

const { term: terms } = fc.letrec<{ term: Term }>((tie) => {
  const term = tie('term');
  const binary = fc.tuple(fc.constantFrom(...OPERATORS), term, term).map(([[sign, level, apply], a, b]) => ({
    source: `${within(level, a)} ${sign} ${within(level + 1, b)}`,
    level,
    value: () => apply(a.value(), b.value()),
  }));
  const negated = term.map((a) => ({
    source: `- ${within(SIGN, a)}`,
    level: SIGN,
    value: () => simple.negate(a.value()),
  }));
  const rounded = fc.tuple(fc.constantFrom('round', 'floor', 'ceil', 'trunc', 'abs'), term).map(([name, a]) => ({
    source: `Math.${name}(${a.source})`,
    level: ATOM,
    value: () => simple[name](a.value()),
  }));
  const fallback = term.map((a) => ({ ...a, source: `a.noInt ?? ${within(SUM, a)}`, level: CHOICE }));
  // Adding zero keeps TypeScript from refusing to compare two different literals.
  const chosen = fc.tuple(fc.constantFrom(...COMPARISONS), term, term, term).map(([[sign, passes], a, b, c]) => ({
    source: `0 + ${within(PRODUCT, a)} ${sign} ${within(SUM, b)} ? ${c.source} : ${a.source}`,
    level: CHOICE,
    value: () => (passes.includes(simple.sign(simple.minus(a.value(), b.value()))) ? c : a).value(),
  }));
  const leaf = fc.oneof(fc.constantFrom(...exactColumns), literals);
  return { term: fc.oneof({ maxDepth: 4 }, leaf, binary, binary, binary, negated, rounded, fallback, chosen) };
});

function expected(term: Term) {
  try {
    return simple.shortest(term.value());
  } catch (error) {
    if (error instanceof RangeError) return expect.stringMatching(/^error: cannot divide .* by zero$/);
    throw error;
  }
}

it('random expressions give what fractions give', async () => {
  const sample = fc.sample(terms, { seed: 20_240_229, numRuns: 120 });
  const results = await evaluate(sample.map(({ source }) => [`String(${source})`, 'string']));
  expect(sample.map(({ source }, at) => [source, results[at]])).toEqual(
    sample.map((term) => [term.source, expected(term)]),
  );
});
