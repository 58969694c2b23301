// `String.format` and `DecimalFormat`, for fixed patterns.

import { Unconvertible } from '../../unconvertible.ts';
import { asText, converted } from '../conversions.ts';
import { joined } from '../operators.ts';
import {
  aType,
  called,
  isDecimal,
  isFloat,
  isWhole,
  objectOf,
  present,
  requireFixed,
  text,
  whole,
  type JavaValue,
} from '../values.ts';
import { atScale } from './decimals.ts';
import { native, type Methods } from './method.ts';

const SPECIFIER = /^%(?:(\d+)\$)?([-0,]*)(\d*)(?:\.(\d+))?([sSdf])$/;

function numberText(value: JavaValue, conversion: string, decimals: number): JavaValue | undefined {
  if (conversion === 'd') return isWhole(value) ? asText(value) : undefined;
  if (isFloat(value)) return called('Java.fixed', 'String', converted(value, 'Double'), whole(decimals));
  return isDecimal(value) ? { ...atScale(value, whole(decimals), text('HALF_UP')), type: 'String' } : undefined;
}

function formattedValue(specifier: string, value: JavaValue): JavaValue {
  const [, , flags = '', width, precision, conversion = ''] = SPECIFIER.exec(specifier) ?? [];
  let written: JavaValue | undefined;
  if (/s/i.test(conversion)) {
    written = precision ? native('slice', 'String')(asText(value), whole(0), whole(Number(precision))) : asText(value);
    if (conversion === 'S') written = native('toUpperCase', 'String')(written);
  } else {
    written = numberText(specifier === '%d' ? value : present(value), conversion, Number(precision ?? 6));
  }
  if (written === undefined) throw new Unconvertible(`\`${specifier}\` cannot format ${aType(value)}.`);
  if (flags.includes(',')) written = called('Talend.withMarks', 'String', written, text(','), text('.'));
  if (!width) return written;
  if (flags.includes('0')) return called('Java.zeroPadded', 'String', written, whole(Number(width)));
  return native(flags.includes('-') ? 'padEnd' : 'padStart', 'String')(written, whole(Number(width)));
}

export function formatted(pattern: JavaValue, ...values: JavaValue[]): JavaValue {
  const pieces = requireFixed(pattern, 'The pattern of `format`').match(/%[^a-zA-Z%]*[a-zA-Z%]?|[^%]+/g) ?? [];
  let next = 0;
  return joined(
    pieces.map((piece) => {
      if (piece === '%%' || piece === '%n') return text(piece === '%n' ? '\n' : '%');
      if (!piece.startsWith('%')) return text(piece);
      const [known, position] = SPECIFIER.exec(piece) ?? [];
      const value = values[position ? Number(position) - 1 : next++];
      if (!known || !value) throw new Unconvertible(`\`${piece}\` in a format has no equal here, or no value.`);
      return formattedValue(piece, value);
    }),
  );
}

function decimalFormat(pattern: JavaValue): JavaValue {
  if (
    !/^(?=.*[#0])(#*,(?=[#0]{3}(\.|$)))?#*0*(\.(?=.)0*#*)?$/.test(
      requireFixed(pattern, 'The pattern of `DecimalFormat`'),
    )
  ) {
    throw new Unconvertible('Of the patterns of `DecimalFormat`, only those like `#,##0.0#` have an equal here.');
  }
  return objectOf('DecimalFormat', pattern);
}

const byPattern = (pattern: JavaValue, digits: JavaValue) => called('Java.formatDecimal', 'String', digits, pattern);

export const FORMAT_METHODS: Methods = {
  'String.format(String, ...)': formatted,
  'String.format(Locale, String, ...)': (_locale, pattern, ...values) => formatted(pattern, ...values),
  'DecimalFormat.new(String)': decimalFormat,
  'DecimalFormat#format(long)': (pattern, value) => byPattern(pattern, asText(value)),
  'DecimalFormat#format(double)': (pattern, value) => called('Java.formatDouble', 'String', value, pattern),
  'DecimalFormat#format(BigDecimal)': (pattern, value) =>
    byPattern(pattern, value.type === 'DecimalText' ? value : called('String', 'String', value)),
};
