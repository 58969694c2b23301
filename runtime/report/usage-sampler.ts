// Samples the whole process's CPU time and memory. It takes a thread, since a query or a sort blocks the main one.

import { Worker, type MessagePort } from 'node:worker_threads';

export interface Sample {
  readonly atMs: number;
  /** So far. */
  readonly cpuMs: number;
  /** The most since the sample before. */
  readonly memoryBytes: number;
}

export interface Series {
  stepMs: number;
  samples: Sample[];
}

/** A full series drops to half its resolution. This is sent to the thread as text, so it can use nothing else here. */
export function addSample(series: Series, sample: Sample): void {
  const { samples, stepMs } = series;
  const [before, last] = samples.slice(-2);
  if (before && last && last.atMs - before.atMs < stepMs) {
    samples[samples.length - 1] = { ...sample, memoryBytes: Math.max(last.memoryBytes, sample.memoryBytes) };
  } else if (samples.push(sample) > 4096) {
    series.stepMs *= 2;
    series.samples = samples.flatMap((one, at) =>
      at % 2 === 1 ? [] : { ...one, memoryBytes: Math.max(one.memoryBytes, samples[at - 1]?.memoryBytes ?? 0) },
    );
  }
}

/** The thread's program, which is also sent as text. It answers once when it is ready, and then when it is asked. */
function keepSampling(main: MessagePort, add: typeof addSample): void {
  const series: Series = { stepMs: 30, samples: [] };
  const take = () => {
    const { user, system } = process.cpuUsage();
    const atMs = Number(process.hrtime.bigint()) / 1e6;
    add(series, { atMs, cpuMs: (user + system) / 1000, memoryBytes: process.memoryUsage.rss() });
    return series.samples;
  };
  setInterval(take, 20);
  main.on('message', () => main.postMessage(take())).postMessage(take());
}

/** Gives the function that ends it, which counts time from `since`. If the thread fails, there are no samples. */
export async function startSampling(): Promise<(since: number) => Promise<Sample[]>> {
  const program = `(${String(keepSampling)})(require('node:worker_threads').parentPort, ${String(addSample)})`;
  const worker = new Worker(program, { eval: true, resourceLimits: { maxYoungGenerationSizeMb: 1 } });
  const ended = new Promise<Sample[]>((resolve) => worker.on('error', () => undefined).on('exit', () => resolve([])));
  const answer = () => Promise.race([ended, new Promise<Sample[]>((resolve) => worker.once('message', resolve))]);
  await answer();
  return async (since) => {
    worker.postMessage('end');
    const samples = await answer();
    await worker.terminate();
    return samples.map((sample) => ({ ...sample, atMs: sample.atMs - since }));
  };
}
