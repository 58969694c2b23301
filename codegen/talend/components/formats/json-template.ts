// The JSON that json-lib makes of a tWriteJSONField's tree, as the parts of a template.

import { call, literal } from '../../../../components-lib/code.ts';
import { printed } from '../../java/column-values.ts';
import { orElse, textOrNull } from '../../java/conversions.ts';
import { template } from '../../java/typescript.ts';
import { columnValue, computed, isNumber, isWhole, text, type JavaValue } from '../../java/values.ts';
import type { TalendColumn } from '../../schema.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import type { Element } from './json-tree.ts';

type Parts = readonly (string | { readonly code: string })[];

export interface Writing {
  readonly step: Step;
  /** The link that has the input's columns. */
  readonly link: string;
  /** Where rows are grouped: the element that repeats, the code of its values with commas between, and of their count. */
  readonly repeated?: { readonly element: Element; readonly values: string; readonly count: string };
}

const joined = (items: readonly Parts[]): Parts => items.flatMap((item, at) => (at > 0 ? [',', ...item] : item));

export function codeOf(parts: Parts): string {
  const [only] = parts;
  return parts.length === 1 && typeof only === 'object' ? only.code : template(parts);
}

export function jsonOf(element: Element, writing: Writing, isItem = false): Parts {
  const { name, children, hints, column, value } = element;
  const { repeated } = writing;
  if (children.length === 0) return leafOf(element, writing, isItem);
  if (column !== undefined || value !== '' || hints.type !== undefined)
    throw new Unconvertible(`\`${name}\` has both elements and a value or a type.`);
  const names = new Set(children.map((child) => child.name));
  const repeats = (child: Element) => child === repeated?.element;
  const valuesOf = (child: Element, inList: boolean) =>
    repeated && repeats(child) ? [{ code: repeated.values }] : jsonOf(child, writing, inList);
  if (isList(element) && (hints.class === 'array' || children.length > 1))
    return ['[', ...joined(children.map((child) => valuesOf(child, true))), ']'];
  if (names.size < children.length)
    throw new Unconvertible(`\`${name}\` has several elements of one name. Give it the class array.`);
  const key = (child: Element) => `${JSON.stringify(child.name)}:`;
  // One row of a group gives its value, and several a list.
  const either = (one: Parts, several: Parts) => [
    { code: `${repeated?.count ?? ''} === 1 ? ${codeOf(one)} : ${codeOf(several)}` },
  ];
  const [first] = children;
  if (first && isList(element) && repeats(first))
    return either(['{', key(first), ...valuesOf(first, false), '}'], ['[', ...valuesOf(first, true), ']']);
  const members = children.map((child) => {
    const values = valuesOf(child, false);
    return [key(child), ...(repeats(child) ? either(values, ['[', ...values, ']']) : values)];
  });
  return ['{', ...joined(members), '}'];
}

/** Elements that all have one name lose it, once there are several. */
export function isList({ hints, children }: Element): boolean {
  return hints.class === 'array' || (hints.class === undefined && new Set(children.map(({ name }) => name)).size === 1);
}

function leafOf({ name, column, value, hints }: Element, { step, link }: Writing, isItem: boolean): Parts {
  const keepsEmpty = step.settings.flag('ALLOW_EMPTY_STRINGS');
  if (column === undefined && value === '') return [hints.class === 'object' ? 'null' : '[]'];
  if (hints.class === 'object' || (column === undefined && /[<&\\]/.test(value)))
    throw new Unconvertible(
      `The value of \`${name}\` is read as XML or as an object. Build the JSON with \`combine-columns\`.`,
    );
  const given = column ? textOf(step, link, column) : text(value);
  const type = hints.type ?? (column && !quotesAll(step) ? typeOf(column) : 'string');
  if (hints.class === 'array') {
    if (keepsEmpty)
      throw new Unconvertible(`\`${name}\` is an array of one value, and may be empty. Give it an element.`);
    return [{ code: `${given.code} ? ${template(['[', { code: call('Talend.jsonText', given.code) }, ']'])} : "[]"` }];
  }
  if (type === 'string' || (keepsEmpty && column?.type === 'String'))
    return column
      ? [{ code: call('Talend.jsonText', given.code, keepsEmpty ? 'true' : undefined) }]
      : [JSON.stringify(value)];
  if (isItem)
    throw new Unconvertible(
      `\`${name}\` is a ${type} in an array, which Talend's versions write differently. Build the JSON with \`combine-rows\`.`,
    );
  const isAsPrinted = column && (type === 'boolean' ? column.type === 'Boolean' : isWhole(column));
  const written = isAsPrinted
    ? given
    : type === 'boolean'
      ? truthOf(given)
      : { ...given, constant: undefined, code: call('Talend.jsonNumber', given.code) };
  return [{ code: orElse(written, text(keepsEmpty ? 'null' : '[]')).code }];
}

/** Before there was this setting, all values were text. */
const quotesAll = ({ settings }: Step) => settings.flag('QUOTE_ALL_VALUES', true);

const truthOf = ({ code }: JavaValue) => computed(`String(Text.lower(${code}) === ${literal('true')})`, 'String');

function typeOf(column: TalendColumn): string {
  if (column.type === 'Boolean') return 'boolean';
  return isNumber(column) ? 'number' : 'string';
}

function textOf(step: Step, link: string, column: TalendColumn): JavaValue {
  const value = columnValue(link, column);
  // As a number it loses its scale anyway.
  if (value.type === 'BigDecimal' && !quotesAll(step))
    return { ...value, type: 'String', code: `${value.code}?.toString() ?? null` };
  const isPlain = column.type === 'Date' && column.pattern === undefined;
  const written = isPlain
    ? textOrNull(value)
    : printed(value, { ...column, precision: undefined }, { scope: step.scope() });
  return column.nullable && column.defaultValue !== undefined
    ? orElse(written, textOrNull(step.java(column.defaultValue)))
    : written;
}
