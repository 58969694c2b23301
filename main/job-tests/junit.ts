// Outcomes as the JUnit XML that build servers read: a suite for each file.

import { hexCodeOf, escapeAttribute, escapeText, NOT_XML } from '../../runtime/xml/xml-escape.ts';
import type { TestOutcome } from './run-file.ts';

export interface Suite {
  readonly file: string;
  readonly outcomes: readonly TestOutcome[];
}

export function junitXml(suites: readonly Suite[]): string {
  const all = suites.flatMap(({ outcomes }) => outcomes);
  const lines = [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${attributes({ name: 'millrace', ...totals(all) })}>`,
    ...suites.flatMap(({ file, outcomes }) => [
      `  <testsuite${attributes({ name: file, ...totals(outcomes), skipped: 0 })}>`,
      ...outcomes.flatMap((outcome) => testCase(file, outcome)),
      '  </testsuite>',
    ]),
    '</testsuites>',
  ];
  return `${lines.join('\n').replace(NOT_XML, (character) => `\\u${hexCodeOf(character)}`)}\n`;
}

function testCase(file: string, { name = file, verdict, lines, elapsedMs }: TestOutcome): string[] {
  const start = `    <testcase${attributes({ name, classname: file, time: seconds(elapsedMs) })}`;
  if (verdict === 'passed') return [`${start}/>`];
  const tag = verdict === 'failed' ? 'failure' : 'error';
  const why = `<${tag}${attributes({ message: lines[0] ?? '', type: verdict })}>${escapeText(lines.join('\n'))}</${tag}>`;
  return [`${start}>`, `      ${why}`, '    </testcase>'];
}

function totals(outcomes: readonly TestOutcome[]) {
  const count = (wanted: TestOutcome['verdict']) => outcomes.filter(({ verdict }) => verdict === wanted).length;
  const time = seconds(outcomes.reduce((sum, { elapsedMs }) => sum + elapsedMs, 0));
  return { tests: outcomes.length, failures: count('failed'), errors: count('invalid'), time };
}

const seconds = (ms: number) => (ms / 1000).toFixed(3);

function attributes(values: Readonly<Record<string, string | number>>): string {
  return Object.entries(values)
    .map(([name, value]) => ` ${name}="${escapeAttribute(String(value))}"`)
    .join('');
}
