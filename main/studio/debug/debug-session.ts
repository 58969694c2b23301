import { randomUUID } from 'node:crypto';
import { createInterface } from 'node:readline';
import type { Duplex } from 'node:stream';
import type { Breakpoints, DebugEvent, DebugMessage, DebugOrder, Step } from '../../../model/debug.ts';
import { takingTurns } from '../../../model/turns.ts';
import { messageOf } from '../../../model/values/error-message.ts';
import { traceJob } from '../../jobs/trace.ts';
import type { InspectedJob } from '../inspect/inspected-job.ts';
import { conditionModule } from './conditions.ts';
import type { DebuggedJob } from './debugged-job.ts';

/** One paused or running process. It ends with its job's signal. */
export class DebugSession {
  readonly id = randomUUID();
  #channel?: Duplex;
  #isPaused = false;
  /** What the process is told when it next listens. */
  #order: DebugOrder = {};
  /** Breakpoints take a while to compile, and a step must not overtake them. */
  readonly #inTurn = takingTurns();

  constructor(
    private readonly inspected: InspectedJob,
    private readonly job: DebuggedJob,
  ) {}

  async run(step: Step, send: (message: DebugMessage) => void): Promise<void> {
    const { script, links, points } = this.job;
    send({ kind: 'started', id: this.id, links });
    const onChannel = (channel: Duplex) => {
      this.#channel = channel;
      // A process that has gone is reported by its exit.
      const lines = createInterface({ input: channel }).on('error', () => undefined);
      // eslint-disable-next-line @typescript-eslint/no-unsafe-argument -- a runtime of this same version wrote it
      lines.on('line', (line) => this.#hear(JSON.parse(line), send));
      channel.on('error', () => undefined);
      this.inspected.signal.addEventListener('abort', () => channel.destroy());
      this.#tell({ links: points, step });
    };
    const { failure } = await traceJob({
      ...this.inspected,
      script,
      partitions: 1,
      request: { debug: true },
      onChannel,
    }).catch((error: unknown) => ({ failure: { message: messageOf(error) } }));
    send({ kind: 'ended', failure });
  }

  /** Those on links that the session's text does not have are left out. */
  setBreakpoints(breakpoints: Breakpoints): Promise<void> {
    return this.#inTurn(async () => {
      const known = Object.entries(breakpoints).filter(([link]) => Object.hasOwn(this.job.links, link));
      const compiled = await Promise.all(
        known.map(async ([link, source]) => ({
          link,
          module:
            source.trim() === ''
              ? undefined
              : await conditionModule(this.inspected.text, link, source, this.inspected.project),
        })),
      );
      this.#order = { ...this.#order, breakpoints: compiled };
    });
  }

  /** A step to the next link is also what pauses a running job. */
  step(step: Step): Promise<void> {
    return this.#inTurn(() => {
      this.#order = { ...this.#order, step };
      if (this.#isPaused) this.#tell();
    });
  }

  #hear(event: DebugEvent, send: (message: DebugMessage) => void): void {
    if (event.kind === 'running') this.#tell();
    if (event.kind === 'paused') {
      this.#isPaused = true;
      this.#order = { breakpoints: this.#order.breakpoints };
    }
    send(event);
  }

  #tell(first?: DebugOrder): void {
    this.#channel?.write(`${JSON.stringify({ ...first, ...this.#order })}\n`);
    this.#order = {};
    this.#isPaused = false;
  }
}
