// The static fields of Java's classes.

import { BITS, boxed, floating, objectOf, text, truth, whole, type JavaValue } from '../values.ts';

/** In the order of BigDecimal's old numbers for them. */
export const ROUNDING_MODES = ['UP', 'DOWN', 'CEILING', 'FLOOR', 'HALF_UP', 'HALF_DOWN', 'HALF_EVEN', 'UNNECESSARY'];

/** In the order of their numbers. */
export const CALENDAR_FIELDS = `ERA YEAR MONTH WEEK_OF_YEAR WEEK_OF_MONTH DAY_OF_MONTH DAY_OF_YEAR DAY_OF_WEEK
  DAY_OF_WEEK_IN_MONTH AM_PM HOUR HOUR_OF_DAY MINUTE SECOND MILLISECOND`.split(/\s+/);

const WEEKDAYS = 'SUNDAY MONDAY TUESDAY WEDNESDAY THURSDAY FRIDAY SATURDAY'.split(' ');
const MONTHS = 'JANUARY FEBRUARY MARCH APRIL MAY JUNE JULY AUGUST SEPTEMBER OCTOBER NOVEMBER DECEMBER'.split(' ');

type Entry = [string, JavaValue];

export const CONSTANTS: ReadonlyMap<string, JavaValue> = new Map([
  ...Object.entries({
    'Boolean.TRUE': boxed(truth(true)),
    'Boolean.FALSE': boxed(truth(false)),
    'Double.MAX_VALUE': floating(Number.MAX_VALUE),
    'Double.MIN_VALUE': floating(Number.MIN_VALUE),
    'Float.MAX_VALUE': floating(3.4028235e38, 'Float'),
    'Float.MIN_VALUE': floating(1.4e-45, 'Float'),
    'Math.PI': { ...floating(Math.PI), code: 'Math.PI' },
    'Math.E': { ...floating(Math.E), code: 'Math.E' },
    'BigDecimal.ZERO': text('0', 'DecimalText'),
    'BigDecimal.ONE': text('1', 'DecimalText'),
    'BigDecimal.TEN': text('10', 'DecimalText'),
    'MathContext.DECIMAL32': objectOf('MathContext', { ...whole(7), code: '7, "HALF_EVEN"' }),
    'MathContext.DECIMAL64': objectOf('MathContext', { ...whole(16), code: '16, "HALF_EVEN"' }),
    'MathContext.DECIMAL128': objectOf('MathContext', { ...whole(34), code: '34, "HALF_EVEN"' }),
    'File.separator': text('/'),
    'File.separatorChar': text('/', 'Character'),
    'StandardCharsets.UTF_8': objectOf('Charset', text('UTF-8')),
    'Locale.US': objectOf('Locale', text('en')),
    'Locale.ENGLISH': objectOf('Locale', text('en')),
    'Calendar.DATE': whole(CALENDAR_FIELDS.indexOf('DAY_OF_MONTH')),
  }),
  ...(['Byte', 'Short', 'Integer', 'Long'] as const).flatMap((type): Entry[] => {
    const limit = 2n ** BigInt((BITS[type] ?? 0) - 1);
    return [
      [`${type}.MAX_VALUE`, whole(limit - 1n, type)],
      [`${type}.MIN_VALUE`, whole(-limit, type)],
    ];
  }),
  ...(['Float', 'Double'] as const).flatMap((type): Entry[] => [
    [`${type}.NaN`, floating(NaN, type)],
    [`${type}.POSITIVE_INFINITY`, floating(Infinity, type)],
    [`${type}.NEGATIVE_INFINITY`, floating(-Infinity, type)],
  ]),
  ...ROUNDING_MODES.flatMap((mode, at): Entry[] => [
    [`RoundingMode.${mode}`, objectOf('RoundingMode', text(mode))],
    [`BigDecimal.ROUND_${mode}`, whole(at)],
  ]),
  ...CALENDAR_FIELDS.map((name, at): Entry => [`Calendar.${name}`, whole(at)]),
  ...WEEKDAYS.map((name, at): Entry => [`Calendar.${name}`, whole(at + 1)]),
  ...MONTHS.map((name, at): Entry => [`Calendar.${name}`, whole(at)]),
]);
