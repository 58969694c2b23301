import { describe, expect, it } from 'vitest';
import { cellsOf, completionsFor, explanationFor } from '../../../../main/studio/expressions/expression-answers.ts';
import type { SettingPath } from '../../../../model/diagnostic.ts';
import { withReplacement } from '../../../../model/expression-help.ts';
import { JOINED, ordersJob } from '../../../support/orders-map.ts';

const node = 'enrich';
const COLUMN = ['outputs', 0, 'columns', 0, 'value'];
const TOTAL = { name: 'total', value: 'orders.qty * orders.price' };

function textOf(column: object, more: object = {}, output: object = {}): string {
  const outputs = [{ name: 'sales', ...output, columns: [{ name: 'c', value: '', ...column }] }];
  const job = ordersJob({ lookups: [JOINED], vars: [TOTAL], outputs, ...more });
  return JSON.stringify({ ...job, context: { since: { type: 'date', value: '2024-01-01' } } });
}

const checked = (...map: Parameters<typeof textOf>) =>
  cellsOf({ text: textOf(...map), node })['outputs[0].columns[0].value'];

/** `|` marks the caret. */
function question(marked: string, path: SettingPath = COLUMN, text = textOf({})) {
  return { text, node, path, source: marked.replace('|', ''), offset: marked.indexOf('|') };
}

const labels = (...asked: Parameters<typeof question>) => completionsFor(question(...asked)).map(({ label }) => label);

describe('checking cells', { timeout: 30_000 }, () => {
  it.each([
    ['orders.qty + 1', 'int'],
    ['vars.total * 1.19', 'decimal(20,4)'],
    ['orders.qty / 2', 'decimal(18,6)'],
    ['orders.qty > 1 ? orders.price : null', 'decimal(18,2)'],
    ['Math.round(orders.price)', 'int'],
    ['Math.sqrt(orders.qty)', 'double'],
    ['customers.name.length', 'int'],
    ['orders.qty > 0', 'boolean'],
    ['orders.qty > 0 ? context.since : "2020-01-01"', 'date'],
    ['orders.note ?? ""', 'string'],
    ['[orders.qty]', 'json'],
  ])('offers a type for %s', (value, type) => {
    expect(checked({ value })).toMatchObject({ type, lacksType: true, fault: undefined });
  });

  it.each([
    ['orders.note.trim()', 'orders.note', ['(orders.note ?? "").trim()', 'orders.note?.trim()']],
    ['orders.Shipto + "!"', 'orders.Shipto', ['orders["Ship to"] + "!"']],
    ['String(vars.totl)', 'vars.totl', ['String(vars.total)']],
    ['"" + country', 'country', ['"" + customers.country']],
  ])('points at the fault in %s, and repairs it', (value, faulty, repaired) => {
    const { span = [0, 0], repairs = [] } = checked({ value, type: 'string' })?.fault ?? {};
    expect(value.slice(...span)).toBe(faulty);
    const texts = repairs.map((one) => (one.kind === 'text' ? withReplacement(value, one.span, one.text) : ''));
    expect(texts).toEqual(repaired);
    for (const text of texts) expect(checked({ value: text, type: 'string' })?.fault).toBeUndefined();
  });

  it('offers another type, or null, where the column is what refuses the value', () => {
    expect(checked({ value: 'orders.qty > 0', type: 'date' })?.fault?.repairs).toEqual([
      { kind: 'type', type: 'boolean' },
    ]);
    expect(checked({ value: 'orders.note', nullable: false })?.fault?.repairs).toEqual([{ kind: 'nullable' }]);
  });

  it('checks a cell while others are empty, broken or of the wrong shape', () => {
    const more = { vars: [{ name: 'a', value: '1 +' }, { name: 'b' }], lookups: [{ ...JOINED, keys: [{}] }], x: 1 };
    expect(checked({ value: 'orders.nope' }, more)?.fault?.message).toContain('no column `nope`');
  });

  it('checks a column while its filter is being typed, but does not blame it for a null', () => {
    const typing = { filter: 'orders.note !==' };
    expect(checked({ value: 'orders.qty * 2' }, {}, typing)).toMatchObject({ type: 'int', nullable: false });
    expect(checked({ value: 'orders.note.trim()', type: 'string' }, {}, typing)?.fault).toBeUndefined();
  });

  it('checks a cell again when a variable or a filter that it depends on changes', () => {
    const column = { value: 'vars.total * 2', type: 'double' };
    expect(checked(column)?.fault).toBeUndefined();
    expect(checked(column, { vars: [{ ...TOTAL, value: '"a"' }] })?.fault?.message).toContain('not a number');
    const trimmed = { value: 'orders.note.trim()', type: 'string' };
    expect(checked(trimmed, {}, { filter: 'orders.note !== null' })?.fault).toBeUndefined();
    expect(checked(trimmed, {}, { filter: 'true' })?.fault?.message).toContain('can be null');
  });
});

describe('completing', { timeout: 30_000 }, () => {
  it('offers columns with their types, nullable after a left join', () => {
    const text = textOf({}, { lookups: [{ ...JOINED, join: 'left' }] });
    const offered = completionsFor(question('Math.abs(customers.|', COLUMN, text));
    expect(offered.map(({ label, detail }) => `${label}: ${detail}`)).toEqual([
      'id: int | null',
      'name: string | null',
      'country: string | null',
    ]);
  });

  it.each(['orders.Sh|', 'orders["Sh|"]', 'orders[|]', 'Sh|'])('completes %s to the bracket form', (marked) => {
    const asked = question(marked);
    const { span = [0, 0], text = '' } = completionsFor(asked).find(({ label }) => label.includes('Ship')) ?? {};
    expect(withReplacement(asked.source, span, text)).toBe('orders["Ship to"]');
  });

  it('offers only what the cell can read', () => {
    expect(labels('|')).toEqual(expect.arrayContaining(['customers', 'vars.total', 'context.since', 'Math']));
    const inKey = labels('|', ['lookups', 0, 'keys', 0, 'value']);
    expect(inKey.filter((label) => /^(orders|customers|vars)$/.test(label))).toEqual(['orders']);
    expect(labels('|', ['vars', 0, 'value'])).not.toContain('vars.total');
    expect(labels('|', COLUMN, textOf({}, {}, { catches: 'errors' }))).toContain('error');
  });

  it('offers methods by type, and nothing inside text, a comment or a number', () => {
    expect(labels('`${orders.note?.|}`')).toContain('toUpperCase');
    expect(labels('vars.total.|')).toContain('toFixed');
    expect(labels('vars.total.|')).not.toContain('toUpperCase');
    for (const marked of ['"orders.|"', '1 // orders.|', '1.|', '12|']) expect(labels(marked)).toEqual([]);
  });

  it('explains a column by its type, and a method by its signature', () => {
    expect(explanationFor(question('orders.pr|ice'))).toEqual({ span: [7, 12], detail: 'orders.price: decimal(8,2)' });
    expect(explanationFor(question('customers.name.pad|End(3)'))?.detail).toMatch(/^padEnd\(maxLength: number/);
  });
});
