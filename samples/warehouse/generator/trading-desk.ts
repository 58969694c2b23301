import { dayAt } from './calendar.ts';
import type { Security } from './companies.ts';
import { type Account, countOn } from './customers.ts';
import type { Order } from './orders.ts';
import { at, type Random, times } from './random.ts';
import { fullName, untidy } from './words.ts';

/** Only so many holdings are remembered for later sales, which bounds the memory at any scale. */
const REMEMBERED_HOLDINGS = 20_000;

export interface Holding {
  tradeId: number;
  accountId: number;
  symbol: string;
  quantity: number;
}

/** Amounts are in cents. */
export interface Trade {
  id: number;
  order: Order;
  sells: boolean;
  accountId: number;
  symbol: string;
  isCash: boolean;
  quantity: number;
  executedBy: string;
  bid: number;
  price: number;
  fee: number;
  commission: number;
  tax: number;
  /** What a sale draws on. A sale without one is short. */
  holding: Holding | undefined;
}

/** Gives orders their accounts, securities and amounts. */
export class TradingDesk {
  private nextId = 0;
  private lastAccountId = 0;
  private readonly holdings: Holding[] = [];
  private readonly traders: readonly string[];
  private readonly random: Random;
  private readonly accounts: readonly Account[];
  private readonly securities: readonly Security[];

  constructor(random: Random, accounts: readonly Account[], securities: readonly Security[]) {
    this.random = random;
    this.accounts = accounts;
    this.securities = securities;
    this.traders = times(2000, () => untidy(random, fullName(random)));
  }

  place(order: Order): Trade {
    const { random, holdings } = this;
    const day = dayAt(at(order.steps, 0).time);
    const sells = order.type !== 'TMB' && order.type !== 'TLB';
    const holding = sells && holdings.length > 0 && random.chance(0.97) ? random.take(holdings) : undefined;
    const quantity = random.int(1, holding?.quantity ?? 9000);
    const price = random.int(500, 20_000);
    const value = price * quantity;
    const charge = (excess: number | undefined): number =>
      excess === undefined ? random.int(0, Math.min(value, 9000)) : value + excess;
    this.lastAccountId = holding?.accountId ?? this.accountOn(day);
    return {
      id: this.nextId++,
      order,
      sells,
      accountId: this.lastAccountId,
      symbol: holding?.symbol ?? this.symbolOn(day),
      isCash: random.chance(0.8),
      quantity,
      executedBy: random.pick(this.traders),
      bid: price + random.int(-50, 50),
      price,
      fee: charge(order.feeExcess),
      commission: charge(order.commissionExcess),
      tax: sells ? random.int(0, Math.floor(value / 20)) : 0,
      holding,
    };
  }

  /** Books a completed trade, and returns its row of HoldingHistory.txt. */
  book({ id, accountId, symbol, quantity, sells, holding }: Trade): string {
    const before = holding?.quantity ?? 0;
    const after = before + (sells ? -quantity : quantity);
    const tradeId = holding?.tradeId ?? id;
    if (after > 0) {
      if (this.holdings.length >= REMEMBERED_HOLDINGS) this.random.take(this.holdings);
      this.holdings.push({ tradeId, accountId, symbol, quantity: after });
    }
    return `${tradeId}|${id}|${before}|${after}`;
  }

  /** Favours the account that has just traded, for several transactions a day, and the newest account. */
  private accountOn(day: number): number {
    if (this.random.chance(0.25)) return this.lastAccountId;
    const newest = countOn(this.accounts, day) - 1;
    return this.nextId % 7 === 0 ? newest - this.random.int(0, 7) : this.random.int(0, newest);
  }

  private symbolOn(day: number): string {
    for (;;) {
      const { symbol, listedDay } = this.random.pick(this.securities);
      if (listedDay <= day) return symbol;
    }
  }
}
