// Values on their way into and out of Talend's columns.

import type { TalendColumn } from '../schema.ts';
import type { JavaValue } from './value.ts';

export interface NumberMarks {
  readonly thousands?: string;
  readonly decimal?: string;
}

/** `row1.qty` */
export declare function columnValue(row: string, column: TalendColumn): JavaValue;
/** The code for Java's assignment of a value to a column. */
export declare function stored(value: JavaValue, column: TalendColumn): string;
/** What a column has before anything is assigned: its `defaultValue` is not meant, but null, 0 or false. */
export declare function blankOf(column: TalendColumn): JavaValue;
/** The text that Talend's writers give a value of this column, by its pattern and precision. Null stays null. */
export declare function printed(value: JavaValue, column: TalendColumn, marks?: NumberMarks): JavaValue;
/** The value that Talend's `ParserUtils` reads from text for this column. Bad text is a row error. Null stays null. */
export declare function parsed(text: JavaValue, column: TalendColumn, marks?: NumberMarks): JavaValue;
/** `String.valueOf(value)` */
export declare function asText(value: JavaValue): JavaValue;
/** Any of Java's numbers, `DecimalText` too, as a number that sorts and sums. */
export declare function asNumber(value: JavaValue): JavaValue;
/** A number as another of Java's number types, as a cast or `intValue()` gives it. Null stays null. */
export declare function castNumber(value: JavaValue, type: TalendColumn['type']): JavaValue;
/** The code of a condition: true or false, and a row error for null. */
export declare function asCondition(value: JavaValue): string;
