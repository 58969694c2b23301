// Customers place watches on securities, and remove one in four again.
import { batchDay, BATCHES, DAY, dayAt, FIRST_TRADING_DAY, spread, timestampText } from './calendar.ts';
import type { Security } from './companies.ts';
import { countOn, type Customer } from './customers.ts';
import type { Output } from './output.ts';
import { at, type Random } from './random.ts';
import type { Sizes } from './sizes.ts';

/** Only so many watches are remembered for removal, which bounds the memory at any scale. */
const REMEMBERED_WATCHES = 50_000;

export function writeWatches(
  output: Output,
  random: Random,
  customers: readonly Customer[],
  securities: readonly Security[],
  sizes: Sizes,
): void {
  const newPair = pairSource(random, customers, securities);
  const open: string[] = [];
  let lastOfBatch: string | undefined;
  for (const batch of BATCHES) {
    const start = (batch === 1 ? FIRST_TRADING_DAY : batchDay(batch)) * DAY;
    const end = (batchDay(batch) + 1) * DAY - 1;
    const count = (batch === 1 ? sizes.history : sizes.increment).watchRecords;
    output.source(batch, 'WatchHistory.txt', (file) => {
      let placed = 0;
      const place = (time: number): string => {
        const pair = newPair(dayAt(time));
        file.change(`${pair}|${timestampText(time)}|ACTV`);
        placed++;
        return pair;
      };
      const remove = (pair: string, time: number): void => {
        file.change(`${pair}|${timestampText(time)}|CNCL`);
      };

      if (lastOfBatch !== undefined) remove(lastOfBatch, start);
      for (let index = file.rows; index < count - 3; index++) {
        const time = spread(index, count, start, end);
        if (index % 5 === 4) {
          remove(random.take(open), time);
        } else {
          if (open.length >= REMEMBERED_WATCHES) random.take(open);
          open.push(place(time));
        }
      }
      // One watch is removed in the second that it is placed, and one by the next batch.
      remove(place(end), end);
      lastOfBatch = place(end);
      return { FactWatches: { WH_ACTIVE: placed, WH_RECORDS: file.rows } };
    });
  }
}

/** Gives each pair of customer and symbol at most once: a customer goes round the symbols from a start of its own. */
function pairSource(
  random: Random,
  customers: readonly Customer[],
  securities: readonly Security[],
): (day: number) => string {
  const symbols = random.shuffled(
    securities.filter(({ listedDay }) => listedDay <= FIRST_TRADING_DAY).map(({ symbol }) => symbol),
  );
  const watchers = customers.map(({ id }) => ({ id, start: random.int(0, symbols.length - 1), used: 0 }));
  let known = { day: NaN, count: 0 };
  return (day) => {
    // The first watch of a day is by the newest customer, who may have joined that very day.
    const isNewDay = day !== known.day;
    if (isNewDay) known = { day, count: countOn(customers, day) };
    let watcher = at(watchers, isNewDay ? known.count - 1 : random.int(0, known.count - 1));
    while (watcher.used === symbols.length) watcher = at(watchers, random.int(0, known.count - 1));
    return `${watcher.id}|${at(symbols, (watcher.start + watcher.used++) % symbols.length)}`;
  };
}
