// tExtractDelimitedFields, tExtractPositionalFields and tExtractRegexFields. Their new columns are those that the input lacks.

import { call, literal, member } from '../../../../components-lib/code.ts';
import { namesOf } from '../../../../model/column-types.ts';
import { countOf, offer } from '../../control/offers.ts';
import { blankOf } from '../../java/column-values.ts';
import { checkedRegex, translateRegex } from '../../java/patterns.ts';
import { conditional, tight } from '../../java/typescript.ts';
import { computed, present } from '../../java/values.ts';
import { freeName } from '../../names.ts';
import type { TalendColumn } from '../../schema.ts';
import type { Pipe, Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { inputValue, sourceColumn } from '../columns.ts';
import { countFault, fieldOf, trimmed, type Field } from '../fields/fields.ts';
import { numberMarks } from '../fields/file-marks.ts';
import { giveFields, hasRejects } from '../fields/give-fields.ts';
import { patternSizes, sliceOf, spansOf, tableSizes, unpadded } from './positions.ts';

export function tExtractDelimitedFields(step: Step): void {
  const { settings } = step;
  const { source, pipe, names, made, textOn } = extraction(step);
  const separator = present(checkedRegex(step.java(settings.raw('FIELDSEPARATOR', '";"'))));
  const [trims, countsFields] = [settings.flag('TRIM'), settings.flag('CHECK_FIELDS_NUM')];
  const reading = { ...numberMarks(step), strictDates: settings.flag('CHECK_DATE') || countsFields };
  giveFields(step, { pipe, names }, (link) => {
    const isShort = `${made.length === 1 ? `${member(link, source)} === null || ` : ''}vars.pieces.length < ${made.length}`;
    return {
      vars: [{ name: 'pieces', value: call('Java.split', textOn(link), separator.code, '-1') }],
      miscount: countsFields ? countFault(isShort, `vars.pieces.length > ${made.length}`) : undefined,
      fields: fieldsOf(step, link, made, (column, at) => {
        const piece = computed(`vars.pieces[${at}] ?? ""`, 'String');
        return fieldOf(step, column, trims ? trimmed(piece) : piece, reading);
      }),
    };
  });
}

export function tExtractPositionalFields(step: Step): void {
  const { settings } = step;
  const { source, pipe, names, made, textOn } = extraction(step);
  const formats = settings.flag('ADVANCED_OPTION') ? settings.table('FORMATS') : undefined;
  const spans = spansOf(formats ? tableSizes(step, formats) : patternSizes(step)).slice(
    0,
    formats?.length ?? made.length,
  );
  const [trims, countsFields] = [settings.flag('TRIM'), settings.flag('CHECK_FIELDS_NUM')];
  const reading = { ...numberMarks(step), strictDates: countsFields };
  giveFields(step, { pipe, names }, (link) => {
    const endsBefore = (at: number) => (spans[at] ? `${tight(textOn(link))}.length < ${spans[at][0]}` : 'true');
    const fields = fieldsOf(step, link, made, (column, place) => {
      const at = formats ? formats.findLastIndex(({ COLUMN }) => COLUMN === column.name) : place;
      const slice = sliceOf(textOn(link), spans[at]);
      const text = unpadded(step, trims ? trimmed(slice) : slice, formats?.[at]);
      if (column.type !== 'String' || at === 0) return fieldOf(step, column, text, reading);
      return {
        column,
        value: spans[at] ? computed(conditional(endsBefore(at), 'null', text.code), 'String', true) : blankOf(column),
      };
    });
    const isLong = spans.length > made.length ? `!(${endsBefore(made.length)})` : 'false';
    return {
      // Talend does not pass on the column that it cuts.
      fields: fields.map((field) =>
        field.column.name === source ? { ...field, value: blankOf(field.column) } : field,
      ),
      miscount: countsFields ? countFault(endsBefore(made.length - 1), isLong) : undefined,
    };
  });
}

export function tExtractRegexFields(step: Step): void {
  const { settings } = step;
  const pattern = step.constant(settings.raw('REGEX'));
  const regex = translateRegex(pattern).replace(/\\.|\[(?:\\.|[^\]])*\]|(\(\?<\w+>)/g, (all, named?: string) =>
    named ? '(' : all,
  );
  const count = (new RegExp(`|${regex}`, 'u').exec('')?.length ?? 1) - 1;
  const { source, pipe: input, names, made } = extraction(step, hasRejects(step));
  const taken = new Set(names);
  const groups = Array.from({ length: Math.max(count, 1) }, (_unused, at) => freeName(`group${at + 1}`, taken));
  const number = freeName('match', taken);
  const pipe = input.into({
    component: 'split-to-rows',
    column: source,
    by: 'regex',
    regex,
    columns: groups.map((name) => ({ name, type: 'string', nullable: true })),
    ...(hasRejects(step) ? { numberColumn: number } : { ifNone: 'drop' }),
    keepEmpty: true,
    keepSource: true,
  });
  const countsFields = settings.flag('CHECK_FIELDS_NUM');
  giveFields(step, { pipe, names: [...names, number], role: 'values' }, (link) => {
    const message = `(${member(link, source)} ?? "") + ${literal(` doesn't match regex:${pattern}`)}`;
    const fault = conditional(`${member(link, number)} === 0`, message, 'null');
    return {
      mismatch: hasRejects(step) ? { fault, hasLine: false } : undefined,
      miscount:
        countsFields && count !== made.length
          ? literal(count < made.length ? 'Column(s) missing' : 'Too many columns')
          : undefined,
      fields: fieldsOf(step, link, made, (column, at) => {
        const text =
          at < count ? computed(member(link, groups[at] ?? ''), 'String', true) : computed('"" as string', 'String');
        return fieldOf(step, column, text, { strictDates: countsFields });
      }),
    };
  });
}

interface Extraction {
  readonly source: string;
  readonly pipe: Pipe;
  readonly names: readonly string[];
  readonly made: readonly TalendColumn[];
  /** The code of the source's text, which is empty for null. */
  readonly textOn: (link: string) => string;
}

function extraction(step: Step, skipsNull = step.settings.flag('IGNORE_SOURCE_NULL', true)): Extraction {
  const source = sourceColumn(step, 'FIELD');
  const names = namesOf(step.input().columns);
  const made = step.columns().filter(({ name }) => !names.includes(name));
  if (made.length === 0) throw new Unconvertible('Its schema has no new column.');
  const filter = { component: 'filter', condition: `${member('row', source)} !== null` };
  if (step.outputs('FLOW').length > 0) offer(step, 'NB_LINE', countOf(step.conversion, ...step.outputs('FLOW')));
  const pipe = skipsNull ? step.from().into(filter, 'notNull') : step.from();
  return { source, pipe, names, made, textOn: (link) => `${member(link, source)} ?? ""` };
}

function fieldsOf(
  step: Step,
  link: string,
  made: readonly TalendColumn[],
  make: (column: TalendColumn, at: number) => Field,
): Field[] {
  return step.columns().map((column) => {
    const at = made.indexOf(column);
    return at < 0 ? { column, value: inputValue(step, link, column), isCopied: true } : make(column, at);
  });
}
