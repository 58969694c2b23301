import type { ColumnType, Present } from '../../../model/values/column.ts';
import { RowError } from '../../../model/values/row-error.ts';
import { formatValue } from '../../../model/values/text-form.ts';
import { OneGroup } from './accumulators.ts';

/** A list is one value, and so must fit in memory. */
const MOST_CHARACTERS = 100_000_000;
/** Many short texts take far more memory than one long one. */
const JOINED_AT_ONCE = 4096;
/** Well within what a Set holds. */
const MOST_DISTINCT = 10_000_000;

export interface ListSettings {
  readonly separator?: string;
  readonly distinct?: boolean;
  readonly nullText?: string;
}

/** For one group at a time, whose values come in order. */
export class List extends OneGroup {
  private joined: string[] = [];
  private latest: string[] = [];
  private length = 0;
  private readonly separator: string;
  private readonly nullText: string;
  /** The texts so far, if each is listed only once. */
  private readonly seen?: Set<string | null>;

  constructor(
    private readonly type: ColumnType,
    { separator = ',', nullText = '', distinct }: ListSettings,
  ) {
    super();
    this.separator = separator;
    this.nullText = nullText;
    if (distinct) this.seen = new Set();
  }

  override start(): void {
    super.start();
    this.seen?.clear();
    this.joined = [];
    this.latest = [];
    this.length = -this.separator.length;
  }

  add(_group: number, value: Present): void {
    this.append(formatValue(value, this.type));
  }

  addNull(): void {
    this.append(null);
  }

  private append(given: string | null): void {
    const { seen } = this;
    if (seen && (seen.has(given) || seen.size > MOST_DISTINCT)) return;
    const text = given ?? this.nullText;
    this.length += this.separator.length + text.length;
    if (this.length > MOST_CHARACTERS) return;
    seen?.add(given);
    if (this.latest.push(text) === JOINED_AT_ONCE) this.joined.push(this.latest.splice(0).join(this.separator));
  }

  result(): string | null {
    if (this.length > MOST_CHARACTERS)
      throw new RowError('the list has more than 100 million characters. Group by more columns');
    if ((this.seen?.size ?? 0) > MOST_DISTINCT)
      throw new RowError('the list has more than 10 million distinct values. Group by more columns');
    const texts = [...this.joined, ...this.latest];
    return texts.length > 0 ? texts.join(this.separator) : null;
  }
}
