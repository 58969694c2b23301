import type { Emitter } from './emitter.ts';

/** The setting that has a node sort its rows together with the other partitions of a pool. */
export function poolSetting({ isPooled, node }: Emitter): { pool?: string } {
  return { pool: isPooled ? node : undefined };
}
