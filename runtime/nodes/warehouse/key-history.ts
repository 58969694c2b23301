// The versions of one business key, and what a change does to them.

import type { Value } from '../../../model/values/column.ts';
import * as exact from '../../../model/values/exact.ts';
import { sameValue } from '../../rows/expression-support.ts';
import { firstWhere } from '../../rows/first-where.ts';
import type { DimensionLayout } from './dimension-layout.ts';

export interface Version {
  readonly values: Value[];
  state: 'kept' | 'edited' | 'new';
}

/** An incoming row's values lie where the dimension has them. */
type Change = readonly Value[];

const textAt = ({ values }: Version, at: number | undefined) => {
  const value = at === undefined ? null : values[at];
  return typeof value === 'string' ? value : undefined;
};

export class KeyHistory {
  /** The last change that was not late. */
  private newest?: Change;

  /** `versions` are in time order, and it adds to them. */
  constructor(
    private readonly layout: DimensionLayout,
    readonly versions: Version[],
    private readonly nextSurrogateKey: () => Value,
  ) {}

  /** Says why the versions as they stand are no history. */
  flaw(): string | undefined {
    const { layout, versions } = this;
    if (layout.from === undefined) return versions.length > 1 ? 'more than one row' : undefined;
    for (const [at, version] of versions.entries()) {
      const [from, to, next] = [this.startOf(version), this.endOf(version), versions[at + 1]];
      if (from === '') return 'a version with no start';
      if (next && (to === undefined || to > this.startOf(next))) {
        return `versions from ${from} and from ${this.startOf(next)} that overlap`;
      }
      if (layout.current === undefined || (version.values[layout.current] === true) === (to === undefined)) continue;
      return to === undefined
        ? `a version from ${from} that has no end, but is not current`
        : `a current version that ends at ${to}. If that stands for no end, set openEnd to it`;
    }
    return undefined;
  }

  /** Changes come in time order, one for each start. A forced one starts a version whatever its values. It says why one is refused. */
  apply(change: Change, time: string, isForced = false): string | undefined {
    const { layout } = this;
    const start = layout.startOf(time);
    const last = this.versions.at(-1);
    if (layout.openEnd !== null && start >= layout.openEnd) return `it is from ${time}, which is not before openEnd`;
    if (last && this.isLate(last, start, time)) return this.conflictOf(change, start, time);
    this.newest = change;
    let version = last;
    if (version === undefined || this.endOf(version) !== undefined) version = this.addVersion(change, start);
    else if (this.differs(version, change, layout.type2)) {
      if (this.startOf(version) === start) this.copy(version, change, [...layout.type2, ...layout.untracked]);
      else version = this.addVersion(change, start);
    } else if (isForced && this.startOf(version) !== start) version = this.addVersion(change, start);
    this.set(version, layout.lastSeen, time);
    return undefined;
  }

  /** After the last change. Only the newest type 1 values count, so a load that is repeated finds them in place. */
  finish(): void {
    const { layout, versions, newest } = this;
    const last = versions.at(-1);
    if (newest === undefined || last === undefined) return;
    if (this.differs(last, newest, layout.type1)) this.copy(last, newest, layout.untracked);
    for (const version of versions) this.copy(version, newest, layout.type1);
  }

  private isLate(last: Version, start: string, time: string): boolean {
    return start < (this.endOf(last) ?? this.startOf(last)) || time < (textAt(last, this.layout.lastSeen) ?? '');
  }

  /** A late row is harmless if the history says the same of its time, or has a later row of the same day. */
  private conflictOf(change: Change, start: string, time: string): string | undefined {
    const { layout } = this;
    const version = this.versionAt(start);
    const seen = version && textAt(version, layout.lastSeen);
    const isOutdone = seen !== undefined && seen > time && layout.startOf(seen) === start;
    if (version && (isOutdone || !this.differs(version, change, layout.type2))) return undefined;
    const cause = version ? `differs from the version from ${this.startOf(version)}` : 'no version holds then';
    const last = this.versions.at(-1);
    const known = last ? [this.startOf(last), this.endOf(last) ?? '', textAt(last, layout.lastSeen) ?? ''] : [];
    return `it is late: the history reaches to ${known.sort().at(-1) ?? ''}, but it is from ${time}, and ${cause}`;
  }

  private versionAt(start: string): Version | undefined {
    const { versions } = this;
    const later = firstWhere(versions.length, (at) => {
      const version = versions[at];
      return version === undefined || this.startOf(version) > start;
    });
    const found = versions[later - 1];
    const end = found && this.endOf(found);
    return end === undefined || start < end ? found : undefined;
  }

  private addVersion(change: Change, start: string): Version {
    const { layout, versions } = this;
    const last = versions.at(-1);
    const version: Version = { values: [...change], state: 'new' };
    if (last && this.endOf(last) === undefined) {
      this.set(last, layout.to, start);
      this.set(last, layout.current, false);
    }
    if (last) this.copy(version, last.values, layout.type0);
    const number = layout.version === undefined ? undefined : last?.values[layout.version];
    this.set(version, layout.version, exact.plus(isExactValue(number) ? number : versions.length, 1));
    this.set(version, layout.surrogateKey, this.nextSurrogateKey());
    this.set(version, layout.from, start);
    this.set(version, layout.to, layout.openEnd);
    this.set(version, layout.current, true);
    versions.push(version);
    return version;
  }

  /** Empty where the dimension keeps no history. */
  private startOf(version: Version): string {
    return textAt(version, this.layout.from) ?? '';
  }

  private endOf(version: Version): string | undefined {
    const end = textAt(version, this.layout.to);
    return end === this.layout.openEnd ? undefined : end;
  }

  private differs({ values }: Version, change: Change, columns: readonly number[]): boolean {
    return columns.some((at) => !sameValue(values[at], change[at]));
  }

  private copy(version: Version, source: Change, columns: readonly number[]): void {
    for (const at of columns) this.set(version, at, source[at] ?? null);
  }

  private set(version: Version, at: number | undefined, value: Value): void {
    if (at === undefined || sameValue(version.values[at], value)) return;
    version.values[at] = value;
    if (version.state === 'kept') version.state = 'edited';
  }
}

export function isExactValue(value: Value | undefined): value is exact.Exact {
  return typeof value === 'number' || typeof value === 'string';
}
