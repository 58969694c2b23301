// tJava, tJavaRow and tJavaFlex.

import type { Flow } from '../../conversion.ts';
import { ROW_LEAVES } from '../../java/statements/program.ts';
import { parseStatements, type Syntax } from '../../java/syntax.ts';
import type { Converters, Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { convertCode } from './code-node.ts';
import { keyOf, type CodeSite } from './code-site.ts';
import { convertPlain, plainAssignments } from './plain-code.ts';

const STANDARD_IMPORT = /^import\s+(java\.(lang|util|math|text|io|nio|time)|routines)\./;

function statementsOf(source: string): Syntax[] {
  return parseStatements(source).filter(({ kind }) => kind !== ';');
}

function siteOf(step: Step): CodeSite {
  // Another package's `Date` or `Calendar` would be taken for Java's own.
  const imports = statementsOf(step.settings.raw('IMPORT')).filter(({ text }) => !STANDARD_IMPORT.test(text));
  const hiding = imports.find(({ text }) => /\.(Date|Calendar|Math|Objects|UUID|\w*DateFormat)\s*;/.test(text));
  if (hiding) throw new Unconvertible(`\`${hiding.text}\` has no equal here.`);
  const [output, second] = step.outputs('FLOW');
  if (second) throw new Unconvertible('Its code fills several outputs. Use a map.');
  return { step, input: step.inputs[0], output };
}

function convertStatements(main: readonly Syntax[], site: CodeSite): void {
  const plain = plainAssignments(main, site);
  const endsRows = site.input && !site.output && main.length === 0;
  if (plain && !endsRows) convertPlain(plain, site);
  else convertCode({ start: [], main, end: [] }, site);
}

/** What Talend writes for a component that passes its rows on: the columns that both have. */
function copying(input: Flow | undefined, output: Flow | undefined): Syntax[] {
  if (!input || !output) return [];
  const shared = output.columns.filter(({ name }) => input.columns.some((column) => column.name === name));
  return statementsOf(shared.map((column) => `${keyOf(output, column)} = ${keyOf(input, column)};`).join('\n'));
}

/** With no input, a loop may open in the start code and close in the end code. A row leaves after the main code. */
function convertSource(start: string, main: string, end: string, site: CodeSite): void {
  const { conversion, node } = site.step;
  const statements = statementsOf([start, main, site.output ? `${ROW_LEAVES};` : '', end].join('\n'));
  const iterates = conversion.source.connections.some(
    ({ source, connector }) => source === node.name && connector === 'ITERATE',
  );
  if (iterates && /\S/.test(end.replace(/\/\/.*/g, '')))
    throw new Unconvertible('Its code lies around its Iterate link. Use a for-each node.');
  convertStatements(statements, site);
}

/** Its code runs once, even in a flow, and then before the first row. */
function tJava(step: Step): void {
  const site = siteOf(step);
  const source = step.settings.raw('CODE');
  if (site.input === undefined) {
    convertSource('', source, '', site);
    return;
  }
  convertStatements(statementsOf(source), { step });
  convertStatements(copying(site.input, site.output), site);
}

function tJavaRow(step: Step): void {
  const site = siteOf(step);
  const source = step.settings
    .raw('CODE')
    .replaceAll('input_row', step.input().connection.label)
    .replaceAll('output_row', site.output?.connection.label ?? 'output_row');
  convertStatements(statementsOf(source), site);
}

function tJavaFlex(step: Step): void {
  const { settings } = step;
  const site = siteOf(step);
  const [start = '', own = '', end = ''] = ['START', 'MAIN', 'END'].map((part) => settings.raw(`CODE_${part}`));
  const [isV2, isV3, propagates] = ['Version_V2_0', 'Version_V3_2', 'DATA_AUTO_PROPAGATE'].map((name) =>
    settings.flag(name),
  );
  settings.ignore('Version_V4.0', 'Version_V4_0');
  if (site.input === undefined) {
    convertSource(start, own, end, site);
    return;
  }
  const copies = propagates || isV2 ? copying(site.input, site.output) : [];
  const main = isV2 || isV3 ? [...statementsOf(own), ...copies] : [...copies, ...statementsOf(own)];
  const parts = { start: statementsOf(start), main, end: statementsOf(end) };
  if (parts.start.length + parts.end.length === 0) convertStatements(main, site);
  else convertCode(parts, site);
}

export const CODE_CONVERTERS: Converters = { tJava: tJava, tJavaRow: tJavaRow, tJavaFlex: tJavaFlex };
