// Counts the rows that `validate` sees, and holds the counts against its limits.

import * as exact from '../../../model/values/exact.ts';
import { JobError } from '../../run/job-error.ts';

export interface Limits {
  readonly minRows?: number;
  readonly maxRows?: number;
  readonly maxRejects?: number;
  readonly maxRejectPercent?: number;
}

export interface Breach {
  readonly rule: string;
  readonly error: string;
}

const counted = (count: number) => `${count} ${count === 1 ? 'row' : 'rows'}`;

export class FlowLimits {
  rejects = 0;
  private rows = 0;
  private readonly byRule = new Map<string, number>();
  private firstError?: string;

  constructor(
    private readonly node: string,
    private readonly limits: Limits,
  ) {}

  countRow(): void {
    const { maxRows = Infinity } = this.limits;
    if (++this.rows > maxRows) this.fail(`more than ${counted(maxRows)} came in, which is all that maxRows allows.`);
  }

  countReject(breaches: readonly Breach[]): void {
    const { maxRejects = Infinity } = this.limits;
    for (const { rule } of breaches) this.byRule.set(rule, (this.byRule.get(rule) ?? 0) + 1);
    this.firstError ??= `row ${this.rows}: ${breaches.map(({ error }) => error).join('; ')}`;
    if (++this.rejects <= maxRejects) return;
    this.fail(
      `${this.rejects} of the first ${counted(this.rows)} broke a rule, but maxRejects is ${maxRejects}. ${this.causes()}`,
    );
  }

  /** After the last row. */
  finish(): void {
    const { rows, rejects } = this;
    const { minRows = 0, maxRejectPercent = 100 } = this.limits;
    if (rows < minRows) this.fail(`${counted(rows)} came in, but minRows is ${minRows}.`);
    // In floating point, 57 rejects among 10,000 rows would be more than 0.57%.
    if (exact.compare(100 * rejects, exact.times(exact.fromDouble(maxRejectPercent), rows)) <= 0) return;
    const share = Number(((100 * rejects) / rows).toPrecision(4));
    this.fail(
      `${rejects} of ${counted(rows)} (${share}%) broke a rule, but maxRejectPercent is ${maxRejectPercent}. ${this.causes()}`,
    );
  }

  /** The rules that were broken, the commonest first, and an example. */
  causes(): string {
    const counts = [...this.byRule].sort(([, a], [, b]) => b - a).map(([rule, count]) => `${rule} (${count})`);
    return `Broken: ${counts.join(', ')}. The first was ${this.firstError ?? ''}.`;
  }

  private fail(message: string): never {
    throw new JobError(message, { node: this.node });
  }
}
