// The names of types in the library's signatures. The checker reads them, to convert arguments and to offer column types.

/** A `date`. */
export type DateText = string;

/** A `time`. */
export type TimeText = string;

/** A `timestamp`. */
export type TimestampText = string;

/** A `date`, a `timestamp` or, where no day is needed, a `time`. A result is of the sort that was given. */
export type Moment = string;

/** A value of any column. It counts as its text, and an exact number keeps every digit. */
export type Scalar = string | number | boolean | Uint8Array | null | undefined;

/** A week starts on Monday. */
export type Unit = 'year' | 'quarter' | 'month' | 'week' | 'day' | 'hour' | 'minute' | 'second' | 'millisecond';

/** `half-away` takes a half away from zero, and `half-even` to the even neighbour. `up` is away from zero, `down` towards it. */
export type Rounding = 'half-away' | 'half-even' | 'up' | 'down' | 'floor' | 'ceil';

/** What a local time means that occurs twice, when the clocks go back. `error` also refuses one that they skip. */
export type Repeated = 'first' | 'second' | 'error';

/** A floating-point number. */
export type Double = number;
