// tLoop, tForeach and tFlowToIterate.

import { member } from '../../../../components-lib/code.ts';
import { offer, rowsOn } from '../../control/offers.ts';
import { binary } from '../../java/typescript.ts';
import { columnValue, computed, isWhole, present } from '../../java/values.ts';
import { withoutQuotes } from '../../settings.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { columnNamed } from '../columns.ts';
import { controlValue } from './control-step.ts';
import { repeat, type PassValues } from './repeat.ts';

export function tLoop(step: Step): void {
  const { settings, node } = step;
  const isFor = settings.flag('FORLOOP', !settings.flag('WHILELOOP'));
  settings.ignore('INCREASE');
  const rows = step.add(
    { component: 'range', column: 'value', ...(isFor ? forRange(step) : whileRange(step)) },
    'range',
  );
  const values: PassValues = isFor
    ? { [`${node.name}_CURRENT_VALUE`]: (row) => computed(member(row, 'value'), 'Integer') }
    : {};
  repeat(step, rows, values, `${node.name}_CURRENT_ITERATION`);
}

function end(step: Step, java: string): string {
  const value = controlValue(step, java);
  if (!isWhole(value)) throw new Unconvertible(`Its end \`${java}\` is no whole number.`);
  return present(value).code;
}

function forRange(step: Step) {
  const setting = (name: string) => step.settings.raw(name).trim() || '1';
  const stride = Number(step.constant(setting('STEP')));
  // A job from before that switch goes the way of its step.
  const rises = step.settings.flag('INCREASE', stride > 0);
  if (!Number.isInteger(stride) || stride === 0 || rises !== stride > 0)
    throw new Unconvertible('Its step does not lead towards its end.');
  return { from: end(step, setting('FROM')), to: end(step, setting('TO')), ...(stride !== 1 && { step: stride }) };
}

/** Only one that counts, as `int i=0`, `i<10` and `i++` do. */
function whileRange(step: Step) {
  const setting = (name: string) => withoutQuotes(step.settings.raw(name)).replace(/;\s*$/, '');
  const [, name, from = ''] = /^\s*(?:int|long|Integer)\s+(\w+)\s*=([^,;]+)$/.exec(setting('DECLARATION')) ?? [];
  const [, tested, comparison = '', limit = ''] = /^\s*(\w+)\s*([<>]=?)([^&|?<>=]+)$/.exec(setting('CONDITION')) ?? [];
  const iteration = setting('ITERATION')
    .replace(/\s/g, '')
    .replace(/^(\+\+|--)(\w+)$/, '$2$1')
    .replace(/^(\w+)=\1([+-])/, '$1$2=');
  const [, changed, sign, amount = '1'] = /^(\w+)([+-])(?:\2|=([1-9]\d*))$/.exec(iteration) ?? [];
  const rises = sign === '+';
  if (name === undefined || tested !== name || changed !== name || rises !== comparison.startsWith('<'))
    throw new Unconvertible('It loops while a condition holds. A for-each needs its rows first, as from a range.');
  const last = end(step, limit);
  const beyond = rises ? 1 : -1;
  const before = /^\d+$/.test(last) ? String(Number(last) - beyond) : binary(last, rises ? '-' : '+', '1');
  const stride = beyond * Number(amount);
  return { from: end(step, from), to: comparison.endsWith('=') ? last : before, ...(stride !== 1 && { step: stride }) };
}

export function tForeach(step: Step): void {
  const cells = step.settings.table('VALUES').map(({ VALUE = '' }) => VALUE);
  const types = new Set(cells.map((cell) => step.java(cell).type));
  const [type = 'String'] = types;
  if (types.size > 1 || !/^(String|Integer|Long)$/.test(type))
    throw new Unconvertible('Its values are not all text, or all whole numbers.');
  if (cells.some((cell) => step.java(cell).mayBeNull)) throw new Unconvertible('One of its values may be null.');
  const columns = [{ name: 'value', type: type === 'String' ? 'string' : 'int' }];
  const rows = cells.map((cell, at) => [step.conversion.project.mapPath(step.template(cell, `value${at + 1}`))]);
  const values = { [`${step.node.name}_CURRENT_VALUE`]: (row: string) => computed(member(row, 'value'), type) };
  repeat(step, step.add({ component: 'fixed-rows', columns, rows }, 'list'), values);
}

export function tFlowToIterate(step: Step): void {
  const { settings, node } = step;
  const flow = step.input();
  const entry = (key: string, name: string) => {
    const column = columnNamed(flow.columns, name);
    return [key, (row: string) => columnValue(row, column)] as const;
  };
  // A pass can also read the row itself, which goes by the same names.
  const usual = flow.columns.map(({ name }) => entry(`${flow.connection.label}.${name}`, name));
  const own = settings.flag('DEFAULT_MAP', true)
    ? []
    : settings.table('MAP').map(({ KEY = '', VALUE = '' }) => entry(step.constant(KEY), VALUE));
  repeat(step, flow, Object.fromEntries([...usual, ...own]), `${node.name}_CURRENT_ITERATION`);
  // Talend counts each value that it puts.
  const each = own.length || usual.length;
  const count = rowsOn(flow.name);
  offer(step, 'NB_LINE', each === 1 ? count : { ...count, code: `(${count.code} * ${each})` });
}
