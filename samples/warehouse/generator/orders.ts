// The life of a trade, from the order to its completion or cancellation.
import { DAY } from './calendar.ts';
import type { Random } from './random.ts';

export type Status = 'PNDG' | 'SBMT' | 'CMPT' | 'CNCL';

export interface Step {
  status: Status;
  time: number;
}

export interface Order {
  type: 'TMB' | 'TMS' | 'TLB' | 'TLS' | 'TSL';
  steps: readonly Step[];
  /** Cents by which the fee or the commission exceeds the trade's whole value. More than 0 raises an alert. */
  feeExcess?: number;
  commissionExcess?: number;
}

const TYPES = ['TMB', 'TMB', 'TMS', 'TMS', 'TLB', 'TLB', 'TLB', 'TLS', 'TLS', 'TSL'] as const;

export function ordinaryOrder(random: Random, time: number): Order {
  const type = random.pick(TYPES);
  const order: Order = { type, steps: ordinarySteps(random, type, time) };
  if (random.chance(0.0001)) order.feeExcess = random.int(1, 90_000);
  if (random.chance(0.00012)) order.commissionExcess = random.int(1, 90_000);
  return order;
}

function ordinarySteps(random: Random, type: Order['type'], time: number): Step[] {
  if (type === 'TMB' || type === 'TMS') return atMarket(time, time + random.int(1, 300));
  const decided = time + random.int(1, random.chance(0.15) ? 90 * DAY : 3600);
  return random.chance(0.097) ? cancelled(time, decided) : atLimit(time, decided, decided + random.int(1, 300));
}

/** The corner cases, placed in the last minute of every batch. */
export function lastOrders(midnight: number): Order[] {
  const time = midnight - 60;
  const quick = atMarket(time, time + 5);
  return [
    { type: 'TMB', steps: quick, feeExcess: 1 },
    { type: 'TMS', steps: quick, commissionExcess: 1 },
    { type: 'TMB', steps: quick, feeExcess: 250, commissionExcess: 1000 },
    { type: 'TMB', steps: quick, feeExcess: 0, commissionExcess: 0 },
    // Every step in one second.
    { type: 'TLB', steps: atLimit(time, time, time) },
    { type: 'TLS', steps: cancelled(time, time) },
    // Decided one batch later, two batches later, or never.
    { type: 'TMB', steps: atMarket(time, midnight) },
    { type: 'TLB', steps: atLimit(time, midnight - 1, midnight + 1), commissionExcess: 40 },
    { type: 'TLS', steps: atLimit(time, midnight + 3600, midnight + 3660) },
    { type: 'TSL', steps: cancelled(time, midnight + 7200) },
    { type: 'TLB', steps: atLimit(time, midnight + DAY - 1, midnight + DAY + 1) },
    { type: 'TLS', steps: cancelled(time, midnight + DAY + 7200) },
    { type: 'TLB', steps: cancelled(time, midnight + 30 * DAY) },
  ];
}

function atMarket(submitted: number, completed: number): Step[] {
  return [
    { status: 'SBMT', time: submitted },
    { status: 'CMPT', time: completed },
  ];
}

function atLimit(placed: number, submitted: number, completed: number): Step[] {
  return [{ status: 'PNDG', time: placed }, ...atMarket(submitted, completed)];
}

function cancelled(placed: number, time: number): Step[] {
  return [
    { status: 'PNDG', time: placed },
    { status: 'CNCL', time },
  ];
}
