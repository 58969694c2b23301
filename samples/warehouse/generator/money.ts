// Amounts are whole cents until they are written.
import { twoDigits } from './calendar.ts';

export function money(cents: number): string {
  const size = Math.abs(cents);
  return `${cents < 0 ? '-' : ''}${Math.floor(size / 100)}.${twoDigits(size % 100)}`;
}

/** As the trading system writes amounts: 9.5 for 9.50. */
export function shortMoney(cents: number): string {
  return cents % 10 === 0 ? money(cents).slice(0, -1) : money(cents);
}
