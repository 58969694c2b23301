import { MIB } from '../../model/values/byte-units.ts';
import { grouped } from '../run/console.ts';
import type { Entry } from '../run/accounts/journal.ts';

export function duration(ms: number): string {
  if (ms < 999.5) return `${Number(ms.toFixed(ms < 10 ? 1 : 0))} ms`;
  if (ms < 59_950) return `${Number((ms / 1000).toPrecision(3))} s`;
  const [seconds, minutes] = [Math.round(ms / 1000), Math.round(ms / 60_000)];
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min${seconds % 60 > 0 ? ` ${seconds % 60} s` : ''}`;
  return `${Math.floor(minutes / 60)} h${minutes % 60 > 0 ? ` ${minutes % 60} min` : ''}`;
}

export function byteSize(bytes: number): string {
  if (bytes < MIB) return `${Math.ceil(bytes / 1024)} KiB`;
  return bytes < 1024 * MIB ? `${Math.round(bytes / MIB)} MiB` : `${Number((bytes / 1024 / MIB).toFixed(2))} GiB`;
}

export const cores = (count: number): string => `${Number(count.toFixed(2))} ${count === 1 ? 'core' : 'cores'}`;

/** Of the rows read, or of those written where none were read. */
export function rowsPerSecond({ rows, elapsedMs }: Entry): string {
  const rate = (1000 * (rows.read || rows.written)) / elapsedMs;
  return rate > 0 ? (rate < 10 ? String(Number(rate.toPrecision(2))) : grouped(rate)) : '–';
}

/** A round distance between the marks of a time axis, which leaves at most six. */
export function tickMs(spanMs: number): number {
  const short = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000];
  const long = [10, 15, 30, 60, 120, 300, 600, 900, 1800].map((seconds) => seconds * 1000);
  return [...short, ...long].find((tick) => tick * 6 >= spanMs) ?? Math.ceil(spanMs / 6 / 3_600_000) * 3_600_000;
}
