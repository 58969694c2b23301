// Runs a job's subjobs in turn, and keeps the account of it.

import type { Observation, RunFailure, RunNote, RunProgress, RunReport, SubjobReport } from '../../model/run-event.ts';
import { freeMemoryOf, memoryBudget } from '../flow/memory-budget.ts';
import { hintFrom, sumTotals } from './account.ts';
import { tracedRow } from './cells.ts';
import type { RunConsole } from './console.ts';
import { debuggerOf } from './debugger.ts';
import type { JobDefinition, SubjobDefinition } from './job-definition.ts';
import { failedRowOf, failureOf } from './job-error.ts';
import { choosePartitions } from './partition-count.ts';
import type { RunOptions } from './run-options.ts';
import { SubjobRun } from './subjob-run.ts';
import { shouldRun } from './triggers.ts';
import type { Variables } from './variables.ts';

const PROGRESS_MS = 200;
const EXIT_CODES = { succeeded: 0, failed: 1, cancelled: 130 } as const;

export class JobRun<Context> {
  private readonly startedAt = new Date();
  private readonly cpuAtStart = process.cpuUsage();
  private readonly runs: SubjobRun<Context>[] = [];
  private readonly notes: RunNote[] = [];

  constructor(
    private readonly job: JobDefinition<Context>,
    private readonly options: RunOptions,
    private readonly variables: Variables,
    private readonly console: RunConsole,
  ) {}

  async run(cancel: AbortSignal): Promise<RunReport> {
    const ticker = setInterval(() => this.console.progress(this.progress()), PROGRESS_MS);
    if (this.options.observe) this.console.progress(this.progress());
    const subjobs: SubjobReport[] = [];
    for (const subjob of this.job.subjobs) {
      const runs = !cancel.aborted && shouldRun(subjob, subjobs);
      subjobs.push(
        runs ? await this.runSubjob(subjob, cancel) : { name: subjob.name, status: 'skipped', elapsedMs: 0 },
      );
    }
    clearInterval(ticker);
    if (this.options.trace?.debug) debuggerOf(this.variables).finish();
    return this.report(subjobs, cancel.aborted && subjobs.some(({ status }) => status !== 'succeeded'));
  }

  private async runSubjob(definition: SubjobDefinition<Context>, cancel: AbortSignal): Promise<SubjobReport> {
    if (this.options.trace?.leaveOut?.includes(definition.name))
      return { name: definition.name, status: 'succeeded', elapsedMs: 0 };
    const started = Date.now();
    try {
      const run = await this.prepare(definition);
      this.runs.push(run);
      await run.run(cancel);
      for (const hint of run.links.map(hintFrom)) if (hint) this.note(hint);
      return { name: definition.name, status: 'succeeded', elapsedMs: Date.now() - started };
    } catch (error) {
      const failure = error === cancel.reason ? undefined : this.describe(error);
      if (failure) this.console.say(`error: ${failure.message}`);
      return { name: definition.name, status: 'failed', elapsedMs: Date.now() - started, failure };
    }
  }

  private async prepare(definition: SubjobDefinition<Context>): Promise<SubjobRun<Context>> {
    const { base, memoryBytes, trace, observe, threads } = this.options;
    const asked = this.options.partitions ?? this.job.partitions ?? 'auto';
    const { partitions, isPooled } = await choosePartitions(definition, asked, this.options, this.variables);
    const budget = memoryBudget(memoryBytes, Math.min(threads, partitions));
    const last = this.runs.at(-1);
    if (last) await freeMemoryOf(last.settings.budget);
    const settings = { partitions, isPooled, base, budget, trace, observe, variables: this.variables.all };
    return new SubjobRun(definition, settings, {
      note: (note) => this.note(note),
      print: (data) => this.console.print(data),
    });
  }

  private describe(error: unknown): RunFailure {
    const { trace, observe } = this.options;
    const row = (observe ?? trace?.sample ?? trace?.debug) ? failedRowOf(error) : undefined;
    return { ...this.redacted(failureOf(error)), ...(row && { row: tracedRow(row, this.variables) }) };
  }

  private note(note: RunNote): void {
    const shown = this.redacted(note);
    this.notes.push(shown);
    this.console.note(shown);
  }

  private redacted<Said extends { readonly message: string }>(said: Said): Said {
    return { ...said, message: this.variables.redact(said.message) };
  }

  private progress(): RunProgress {
    const links = this.runs.flatMap((run) => run.links);
    return {
      elapsedMs: Date.now() - this.startedAt.getTime(),
      rows: sumTotals(this.runs.map(({ totals }) => totals)),
      links: Object.fromEntries(links.map(({ link, lanes }) => [link, lanes.map(({ count }) => count)])),
      ...(this.options.observe && this.measures()),
    };
  }

  private measures(): Pick<RunProgress, 'stages' | 'usage'> {
    const { user, system } = process.cpuUsage(this.cpuAtStart);
    return {
      stages: this.runs.flatMap((run) => run.stageTimes(this.startedAt.getTime())),
      usage: { cpuMs: (user + system) / 1000, memoryBytes: process.memoryUsage.rss() },
    };
  }

  private rejects({ rejects }: Observation): RunReport['rejects'] {
    const links = this.runs.flatMap((run) => run.links).filter(({ link }) => rejects.includes(link));
    return Object.fromEntries(links.map(({ link, lanes }) => [link, lanes.flatMap(({ rows }) => rows)]));
  }

  private report(subjobs: readonly SubjobReport[], wasCutShort: boolean): RunReport {
    const failure = subjobs.find((subjob) => subjob.failure)?.failure;
    const status = failure ? 'failed' : wasCutShort ? 'cancelled' : 'succeeded';
    const lanes = () => this.runs.flatMap((run) => run.links).map((one) => [one.link, one.lanes] as const);
    return {
      job: this.job.name,
      status,
      exitCode: EXIT_CODES[status],
      startedAt: this.startedAt.toISOString(),
      partitions: Math.max(1, ...this.runs.map(({ settings }) => settings.partitions)),
      spilledBytes: this.runs.reduce((sum, { spilledBytes }) => sum + spilledBytes, 0),
      ...this.progress(),
      subjobs,
      notes: this.notes,
      trace: this.options.trace && Object.fromEntries(lanes()),
      rejects: this.options.observe && this.rejects(this.options.observe),
      failure,
    };
  }
}
