import { availableParallelism, cpus } from 'node:os';

export const machine = (): string =>
  `${cpus()[0]?.model ?? ''}, ${availableParallelism()} cores, Node ${process.version}`;

export const median = (values: readonly number[]): number =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN;
