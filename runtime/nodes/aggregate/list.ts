import type { ColumnType } from '../../../model/values/column.ts';
import { RowError } from '../../../model/values/row-error.ts';
import { formatValue } from '../../../model/values/text-form.ts';
import { OneGroup, type Present } from './accumulators.ts';

/** A list is one value, and so must fit in memory. */
const MOST_CHARACTERS = 100_000_000;
/** Many short texts take far more memory than one long one. */
const JOINED_AT_ONCE = 4096;

/** For one group at a time, whose values come in order. */
export class List extends OneGroup {
  private joined: string[] = [];
  private latest: string[] = [];
  private length = 0;

  constructor(
    private readonly type: ColumnType,
    private readonly separator = ',',
  ) {
    super();
  }

  override start(): void {
    super.start();
    this.joined = [];
    this.latest = [];
    this.length = -this.separator.length;
  }

  add(_group: number, value: Present): void {
    const text = formatValue(value, this.type);
    this.length += this.separator.length + text.length;
    if (this.length > MOST_CHARACTERS) return;
    if (this.latest.push(text) === JOINED_AT_ONCE) this.joined.push(this.latest.splice(0).join(this.separator));
  }

  result(): string | null {
    if (this.length > MOST_CHARACTERS)
      throw new RowError('the list has more than 100 million characters. Group by more columns');
    const texts = [...this.joined, ...this.latest];
    return texts.length > 0 ? texts.join(this.separator) : null;
  }
}
