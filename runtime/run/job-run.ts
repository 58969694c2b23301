// Runs a job's subjobs in turn, and keeps the account of it.

import type { RunFailure, RunNote, RunProgress, RunReport, SubjobReport } from '../../model/run-event.ts';
import type { RunConsole } from './console.ts';
import type { JobDefinition, SubjobDefinition } from './job-definition.ts';
import { JobError, messageOf } from './job-error.ts';
import type { RunOptions } from './run-options.ts';
import { SubjobRun } from './subjob-run.ts';
import { shouldRun } from './triggers.ts';
import type { Variables } from './variables.ts';

const PROGRESS_MS = 200;
const EXIT_CODES = { succeeded: 0, failed: 1, cancelled: 130 } as const;

export class JobRun<Context> {
  private readonly startedAt = new Date();
  private readonly runs: SubjobRun<Context>[] = [];
  private readonly notes: RunNote[] = [];

  constructor(
    private readonly job: JobDefinition<Context>,
    private readonly options: RunOptions,
    private readonly variables: Variables,
    private readonly console: RunConsole,
  ) {}

  async run(cancel: AbortSignal): Promise<RunReport> {
    const asked = this.options.partitions ?? this.job.partitions;
    if (typeof asked === 'number' && asked > 1)
      this.note({ message: `${asked} partitions were asked for, but this version uses one.` });

    const ticker = setInterval(() => this.console.progress(this.progress()), PROGRESS_MS);
    const subjobs: SubjobReport[] = [];
    for (const subjob of this.job.subjobs) {
      const runs = !cancel.aborted && shouldRun(subjob, subjobs);
      subjobs.push(
        runs ? await this.runSubjob(subjob, cancel) : { name: subjob.name, status: 'skipped', elapsedMs: 0 },
      );
    }
    clearInterval(ticker);

    const failure = subjobs.find((subjob) => subjob.failure)?.failure;
    const wasCutShort = cancel.aborted && subjobs.some(({ status }) => status !== 'succeeded');
    const status = failure ? 'failed' : wasCutShort ? 'cancelled' : 'succeeded';
    const about = {
      job: this.job.name,
      status,
      exitCode: EXIT_CODES[status],
      startedAt: this.startedAt.toISOString(),
    } as const;
    return { ...about, partitions: 1, ...this.progress(), subjobs, notes: this.notes, failure };
  }

  private async runSubjob(definition: SubjobDefinition<Context>, cancel: AbortSignal): Promise<SubjobReport> {
    const started = Date.now();
    const run = new SubjobRun(definition, {
      ...this.options,
      variables: this.variables,
      context: this.variables.context<Context>(),
      cancel,
      note: (note) => this.note(note),
      print: (text) => this.console.print(text),
    });
    this.runs.push(run);
    try {
      await run.run();
      return { name: definition.name, status: 'succeeded', elapsedMs: Date.now() - started };
    } catch (error) {
      const failure = error === cancel.reason ? undefined : this.failureOf(error);
      if (failure) this.console.say(`error: ${failure.message}`);
      return { name: definition.name, status: 'failed', elapsedMs: Date.now() - started, failure };
    }
  }

  private failureOf(error: unknown): RunFailure {
    const failure = error instanceof JobError ? error.failure : { message: messageOf(error) };
    return { ...failure, message: this.variables.redact(failure.message) };
  }

  private note({ message, node }: RunNote): void {
    const note = { node, message: this.variables.redact(message) };
    this.notes.push(note);
    this.console.note(note);
  }

  private progress(): RunProgress {
    const sum = (count: keyof RunProgress['rows']) => this.runs.reduce((total, { totals }) => total + totals[count], 0);
    return {
      elapsedMs: Date.now() - this.startedAt.getTime(),
      rows: { read: sum('read'), written: sum('written'), rejected: sum('rejected') },
      links: Object.fromEntries(this.runs.flatMap(({ linkCounts }) => linkCounts)),
    };
  }
}
