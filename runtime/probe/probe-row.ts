// Takes one main row through a map in the order of the map's own code, and notes what every cell gives.

import type { LookupResult, SampleRow, SampleValue, Verdict } from '../../model/map-sample.ts';
import type { AnyRow, Value } from '../../model/values/column.ts';
import { messageOf } from '../../model/values/error-message.ts';
import { filteredPasses } from '../nodes/lookup/lookup-filter.ts';
import type { Variables } from '../run/variables.ts';
import type { LoadedLookup } from './probe-lookup.ts';
import type { ProbeCell, ProbeInput, ProbeLookup, ProbeOutput, ProbePlan, ProbeScope } from './probe-plan.ts';
import { shownValue } from './shown-value.ts';

export interface Probe {
  readonly plan: ProbePlan;
  /** Undefined for a lookup whose rows or key columns are not known. */
  readonly loaded: readonly (LoadedLookup | undefined)[];
  readonly variables: Variables;
  /** The paths of the cells that have been found not to end. */
  readonly endless: Set<string>;
  /** The path of the cell that is running. */
  running?: string;
  /** The remembered variables of the row before. */
  previous: Readonly<Record<string, unknown>>;
}

/** What a cell gives that cannot be run, has a row error, or reads such a cell. */
const NO_VALUE = Symbol('no value');

const MOST_PASSES = 100;

/** A lookup whose match is `all` makes a pass for each. The first is shown, unless a later one fails the whole row. */
export function probeRow(probe: Probe, row: AnyRow): SampleRow {
  const firstPass = new RowPass(probe, []);
  const first = firstPass.through(row);
  let choices = firstPass.error === undefined ? choicesAfter(probe.plan, first) : undefined;
  for (let passes = 1; choices !== undefined && passes < MOST_PASSES; passes++) {
    const pass = new RowPass(probe, choices);
    const later = pass.through(row);
    if (pass.error !== undefined) return later;
    choices = choicesAfter(probe.plan, later);
  }
  probe.previous = { ...probe.previous, ...Object.fromEntries(firstPass.remembered) };
  return first;
}

/** Which match of each lookup the next pass takes, as in nested loops. */
function choicesAfter(plan: ProbePlan, { lookups }: SampleRow): number[] | undefined {
  const turning = lookups.findLastIndex(
    (found, at) => plan.lookups[at]?.match === 'all' && found !== null && found.shown + 1 < found.matches,
  );
  if (turning < 0) return undefined;
  return lookups.slice(0, turning + 1).map((found, at) => (found?.shown ?? 0) + (at === turning ? 1 : 0));
}

class RowPass {
  private readonly values = new Map<string, SampleValue>();
  private readonly known = new Map<string, unknown>();
  /** The paths of the cells with a row error. */
  private readonly failed = new Set<string>();
  private lacksValue = false;
  /** The first row error, worded as the map words it. */
  error?: string;
  /** Undefined while an inner lookup cannot be tried. */
  private isMatched: boolean | undefined = true;
  /** The filter of the main row or of a lookup has ended the pass. */
  private isDropped = false;
  readonly remembered = new Map<string, unknown>();

  private readonly scope = new Proxy<ProbeScope>(
    {},
    {
      get: (_target, name: string) => {
        this.lacksValue ||= !this.known.has(name);
        return this.known.get(name);
      },
    },
  );

  constructor(
    private readonly probe: Probe,
    private readonly choices: readonly number[],
  ) {}

  through(row: AnyRow): SampleRow {
    const { plan, variables } = this.probe;
    this.known.set('context', variables.context());
    this.bind(plan.main, row);
    if (plan.remembered.length > 0) this.known.set('previous', this.probe.previous);
    const passes = plan.filter ? this.compute(plan.filter, `the filter of ${plan.main.link}`) : true;
    this.isDropped = passes === false;
    if (passes === NO_VALUE) this.isMatched = undefined;
    const lookups = plan.lookups.map((lookup, at) => {
      const result = this.isMatched === false || this.isDropped ? null : this.join(lookup, at);
      if (this.isMatched === false && plan.keepUnmatched) this.bind(lookup, nullsOf(lookup));
      return result;
    });
    if (!this.isDropped && (this.isMatched !== false || plan.keepUnmatched)) this.computeVariables(plan);
    const outputs = this.route(plan.outputs);
    return { values: Object.fromEntries(this.values), lookups, outputs };
  }

  private computeVariables({ vars, remembered }: ProbePlan): void {
    for (const variable of vars) {
      const value = this.compute(variable, `vars.${variable.name}`);
      if (value !== NO_VALUE) this.known.set(`vars.${variable.name}`, value);
    }
    for (const variable of remembered) {
      const value = this.compute(variable, `vars.${variable.name}`);
      if (this.error === undefined && value !== NO_VALUE) this.remembered.set(variable.name, value);
    }
  }

  private bind({ link, columns }: ProbeInput, row: AnyRow): void {
    this.known.set(link, row);
    for (const { name, type, expression } of columns) {
      this.values.set(expression, shownValue(row[name], type, this.probe.variables));
    }
  }

  private join(lookup: ProbeLookup, at: number): LookupResult | null {
    const loaded = this.probe.loaded[at];
    const cells = [...lookup.keys, ...(lookup.asOf ? [lookup.asOf] : [])];
    const key = cells.map((cell) => this.compute(cell, `the key of ${lookup.link}`));
    if (loaded === undefined || !key.every(isValue)) {
      if (lookup.join === 'inner') this.isMatched = undefined;
      return null;
    }
    const matches = this.filtered(lookup, loaded.find(key));
    const shown = lookup.match === 'last' ? Math.max(0, matches.length - 1) : (this.choices[at] ?? 0);
    const found = matches[shown];
    if (found && lookup.filter) this.passesFilter(lookup, lookup.filter, found);
    if (matches.length === 0) this.isDropped = true;
    else if (found === undefined && lookup.join === 'inner') this.isMatched = false;
    else this.bind(lookup, found ?? nullsOf(lookup));
    return {
      matches: found === undefined && matches.length < 2 ? 0 : matches.length,
      shown,
      repeated: loaded.repeated && this.probe.variables.redact(loaded.repeated),
    };
  }

  /** A miss is `undefined`. */
  private filtered(lookup: ProbeLookup, matches: readonly AnyRow[]): readonly (AnyRow | undefined)[] {
    const { filter, match, ifFiltered } = lookup;
    if (filter === undefined) return matches.length > 0 ? matches : [undefined];
    const chosen = match === 'all' ? matches : match === 'last' ? matches.slice(-1) : matches.slice(0, 1);
    return filteredPasses(chosen, (row) => this.passesFilter(lookup, filter, row), ifFiltered);
  }

  private passesFilter({ link }: ProbeLookup, filter: ProbeCell, row: AnyRow): boolean {
    this.known.set(link, row);
    const passes = this.compute(filter, `the filter of ${link}`);
    if (passes === NO_VALUE) this.isMatched = undefined;
    return passes !== false;
  }

  private route(outputs: readonly ProbeOutput[]): (Verdict | null)[] {
    if (this.isDropped && this.error === undefined) return outputs.map(() => 'filtered');
    const verdicts = new Map<ProbeOutput, Verdict | null>();
    const settle = (catches: ProbeOutput['catches'], isOffered: boolean | undefined, otherwise: Verdict) => {
      for (const output of outputs.filter((one) => one.catches === catches)) {
        const verdict = isOffered === false ? otherwise : this.fill(output, isOffered === true);
        verdicts.set(output, verdict);
      }
    };
    settle('unmatched', this.isMatched === undefined ? undefined : !this.isMatched, 'uncaught');
    settle(undefined, this.isMatched, 'unmatched');
    const ordinary = outputs.filter(({ catches }) => catches === undefined).map((output) => verdicts.get(output));
    const isTaken = ordinary.includes('takes') || ordinary.includes('error');
    const isLeft = this.isMatched && !isTaken && (ordinary.includes(null) ? undefined : true);
    settle('filtered', isLeft, 'uncaught');

    const { error } = this;
    if (error !== undefined) {
      for (const output of verdicts.keys()) verdicts.set(output, 'error');
      this.known.set('error', error);
    }
    settle('errors', error !== undefined, 'uncaught');
    return outputs.map((output) => verdicts.get(output) ?? null);
  }

  /**
   * The columns of a row that is not taken are still worth seeing, but a real run would not meet their errors. Those of
   * an output with no link are shown, and keep the row from no other output.
   */
  private fill({ name, catches, isLinked, filter, columns }: ProbeOutput, isOffered: boolean): Verdict | null {
    const before = this.error;
    const passes = filter ? this.compute(filter, isOffered ? `the filter of ${name}` : undefined) : true;
    const catchesRest = this.probe.plan.outputs.some((other) => other.catches === 'filtered' && other.isLinked);
    const unlinkedError = catches === undefined && catchesRest ? this.error : before;
    const takes = isOffered && passes === true;
    for (const column of columns) this.compute(column, takes ? `${name}.${column.name}` : undefined);
    if (!isLinked) this.error = unlinkedError;

    if ([filter, ...columns].some((cell) => cell && this.failed.has(cell.path))) return 'error';
    if (!isOffered || passes === NO_VALUE) return null;
    return takes ? 'takes' : 'filtered';
  }

  /** With no `step`, an error counts for nothing. */
  private compute({ path, type, run }: ProbeCell, step: string | undefined): unknown {
    const { probe } = this;
    if (probe.endless.has(path)) this.values.set(path, { error: 'It does not end, or takes far too long.' });
    if (run === undefined || probe.endless.has(path)) return NO_VALUE;
    probe.running = path;
    const outcome = this.attempt(run);
    if (outcome === undefined) return NO_VALUE;
    if ('value' in outcome) {
      this.values.set(path, shownValue(outcome.value, type, probe.variables));
      return outcome.value;
    }
    if (step !== undefined) {
      this.values.set(path, outcome);
      this.failed.add(path);
      this.error ??= `${step}: ${outcome.error}`;
    }
    return NO_VALUE;
  }

  private attempt(run: (scope: ProbeScope) => unknown): { value: unknown } | { error: string } | undefined {
    let outcome;
    try {
      outcome = { value: run(this.scope) };
    } catch (thrown) {
      outcome = { error: this.probe.variables.redact(messageOf(thrown)) };
    }
    const { lacksValue } = this;
    this.lacksValue = false;
    return lacksValue ? undefined : outcome;
  }
}

function nullsOf({ columns }: ProbeLookup): AnyRow {
  return Object.fromEntries(columns.map(({ name }) => [name, null]));
}

/** The checker has made sure that a key is of its column's kind. */
function isValue(value: unknown): value is Value {
  return value !== NO_VALUE;
}
