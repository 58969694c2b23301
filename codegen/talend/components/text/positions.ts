// Fields by their places in a text.

import { call } from '../../../../components-lib/code.ts';
import type { Parameter } from '../../item/process.ts';
import { tight } from '../../java/typescript.ts';
import { called, computed, text, type JavaValue } from '../../java/values.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';

export type Format = Parameter['rows'][number];

/** From 0. The end is Infinity for the rest of the text. */
export type Span = readonly [start: number, end: number];

const SIDES: Readonly<Record<string, string | undefined>> = {
  L: 'left',
  '-1': 'left',
  R: 'right',
  1: 'right',
  A: 'all',
};

/** Of an `ALIGN` or a `KEEP`. */
export function sideOf(source = "'L'"): string {
  return SIDES[source.replaceAll("'", '')] ?? 'middle';
}

export function paddingOf(step: Step, { PADDING_CHAR = "' '" }: Format): string {
  const padding = step.constant(PADDING_CHAR);
  if (padding.length !== 1) throw new Unconvertible(`The padding \`${PADDING_CHAR}\` is not one character.`);
  return padding;
}

export function isOneBytePerCharacter(encoding: string): boolean {
  return /^(iso[-_]?8859|(us-)?ascii$|latin-?\d$|(windows-|cp)125\d$|(cp|ibm)-?(437|85\d)$)/i.test(encoding);
}

function sizeOf(size: string): number {
  if (size === '*') return Infinity;
  if (/^\d*$/.test(size)) return Number(size);
  throw new Unconvertible(`\`${size}\` is not the size of a field.`);
}

/** `PATTERN` may stand without quotes. */
export function patternSizes(step: Step): number[] {
  const source = step.settings.raw('PATTERN', '"5,4,5"');
  return (/^[\d,*]/.test(source) ? source : step.constant(source)).trim().split(',').map(sizeOf);
}

export function tableSizes(step: Step, formats: readonly Format[]): number[] {
  return formats.map(({ SIZE = '' }) => (/^\s*\*?\s*$/.test(SIZE) ? Infinity : sizeOf(step.constant(SIZE))));
}

export function spansOf(sizes: readonly number[]): Span[] {
  let end = 0;
  const spans = sizes.map((size): Span => [end, (end += size)]);
  return spans.filter(([start]) => start < Infinity);
}

/** Empty where the text is too short, or there is no span. */
export function sliceOf(code: string, span: Span | undefined, byCodePoint = false): JavaValue {
  if (span === undefined) return computed('"" as string', 'String');
  const [start, end] = span;
  const unlessOpen = (number: number) => (end === Infinity ? undefined : String(number));
  if (byCodePoint) return computed(call('Text.mid', code, String(start + 1), unlessOpen(end - start)), 'String');
  return computed(call(`${tight(code)}.slice`, String(start), unlessOpen(end)), 'String');
}

export function unpadded(step: Step, value: JavaValue, format: Format | undefined): JavaValue {
  if (format === undefined) return value;
  const padding = paddingOf(step, format);
  if (/[.*+?|^()[{]/.test(padding))
    throw new Unconvertible(`Talend takes the padding \`${padding}\` for a regular expression.`);
  const side = sideOf(format.ALIGN);
  return called(
    side === 'left' ? 'Text.trimEnd' : side === 'right' ? 'Text.trimStart' : 'Text.trim',
    'String',
    value,
    text(padding),
  );
}
