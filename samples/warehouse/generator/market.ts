// Daily prices. Each batch ends the day before its batch date.
import { batchDay, BATCHES, dateText, FIRST_MARKET_DAY } from './calendar.ts';
import type { Security } from './companies.ts';
import { shortMoney } from './money.ts';
import type { Output } from './output.ts';
import type { Random } from './random.ts';

export function writeMarket(output: Output, random: Random, securities: readonly Security[]): void {
  const quotes = securities
    .filter(({ quoted }) => quoted)
    .map((security) => ({ security, close: random.int(1000, 60_000) }));
  let day = FIRST_MARKET_DAY;
  for (const batch of BATCHES) {
    output.source(batch, 'DailyMarket.txt', (file) => {
      for (; day < batchDay(batch); day++) {
        const date = dateText(day);
        for (const quote of quotes) {
          const { symbol, listedDay, pegged } = quote.security;
          if (listedDay > day) continue;
          const step = Math.floor(quote.close / 30);
          quote.close = Math.min(99_000, Math.max(500, quote.close + random.int(-step, step)));
          const prices = pegged ? peggedPrices(day) : pricesAround(random, quote.close, step);
          file.change(`${date}|${symbol}|${prices}|${random.int(100, 3_000_000_000)}`);
        }
      }
      return { FactMarketHistory: { DM_RECORDS: file.rows } };
    });
  }
}

function pricesAround(random: Random, close: number, step: number): string {
  return `${shortMoney(close)}|${shortMoney(close + random.int(0, step))}|${shortMoney(close - random.int(0, step))}`;
}

/**
 * The high and the low tie every day, so their dates show where the 52-week window starts. A dividend of 1.01 on 40.0
 * yields 2.525, and 40.2 on earnings of 8 is 5.025: both round at exactly a half.
 */
function peggedPrices(day: number): string {
  return `${day % 2 === 0 ? '40.0' : '40.2'}|41.0|39.0`;
}
