// The trading system: trades with their status history, their holdings and their cash.
import { type Batch, batchDay, BATCHES, DAY, FIRST_TRADING_DAY, spread, timestampText } from './calendar.ts';
import { shortMoney } from './money.ts';
import { lastOrders, type Order, ordinaryOrder, type Step } from './orders.ts';
import type { LineFile, Output } from './output.ts';
import { at, type Random } from './random.ts';
import type { Sizes } from './sizes.ts';
import type { Trade, TradingDesk } from './trading-desk.ts';

export function writeTrades(output: Output, random: Random, desk: TradingDesk, sizes: Sizes): void {
  let open: Trade[] = [];
  for (const batch of BATCHES) {
    const start = (batch === 1 ? FIRST_TRADING_DAY : batchDay(batch)) * DAY;
    const end = (batchDay(batch) + 1) * DAY;
    const orders = ordersBetween(random, start, end, (batch === 1 ? sizes.history : sizes.increment).trades);
    withLedger(output, batch, (files) => {
      const ledger = new Ledger(random, desk, files, end);
      if (batch === 1) {
        output.source(1, 'TradeHistory.txt', (history) => {
          open = writeHistory(ledger, history, desk, orders, end);
          return {};
        });
      } else {
        open = writeDay(ledger, [...open, ...Array.from(orders, (order) => desk.place(order))], start, end);
      }
      return ledger.counts;
    });
  }
}

function* ordersBetween(random: Random, start: number, end: number, count: number): Generator<Order> {
  const last = lastOrders(end);
  const ordinary = count - last.length;
  for (let index = 0; index < ordinary; index++) yield ordinaryOrder(random, spread(index, ordinary, start, end - 60));
  yield* last;
}

/** One row for each trade, in its latest state. Returns the trades that are still open. */
function writeHistory(
  ledger: Ledger,
  history: LineFile,
  desk: TradingDesk,
  orders: Iterable<Order>,
  end: number,
): Trade[] {
  const open: Trade[] = [];
  for (const order of orders) {
    const trade = desk.place(order);
    const steps = order.steps.filter(({ time }) => time < end);
    for (const { time, status } of steps) history.row(`${trade.id}|${timestampText(time)}|${status}`);
    ledger.enter(trade, at(steps, steps.length - 1), 'I');
    if (steps.length < order.steps.length) open.push(trade);
  }
  return open;
}

/** One row for each change of status, in time order. Returns the trades that are still open. */
function writeDay(ledger: Ledger, trades: readonly Trade[], start: number, end: number): Trade[] {
  const changes = trades
    .flatMap((trade) => trade.order.steps.map((step, index) => ({ trade, step, index })))
    .filter(({ step }) => step.time >= start && step.time < end)
    .sort((a, b) => a.step.time - b.step.time);
  for (const { trade, step, index } of changes) {
    // Some bids are raised on the way, which an update must take over.
    if (index > 0 && trade.id % 4 === 0) trade.bid++;
    ledger.enter(trade, step, index === 0 ? 'I' : 'U');
  }
  return trades.filter(({ order }) => order.steps.some(({ time }) => time >= end));
}

type Files = Record<'trades' | 'holdings' | 'cash', LineFile>;

function withLedger(output: Output, batch: Batch, fill: (files: Files) => Record<string, number>): void {
  output.source(batch, 'CashTransaction.txt', (cash) => {
    output.source(batch, 'HoldingHistory.txt', (holdings) => {
      output.source(batch, 'Trade.txt', (trades) => ({ DimTrade: fill({ trades, holdings, cash }) }));
      return { FactHoldings: { HH_RECORDS: holdings.rows } };
    });
    return {};
  });
}

/** Writes a trade's row and, once it is complete, its holding and its cash. */
class Ledger {
  // "Commision" is how the audit spells it.
  readonly counts = { T_Records: 0, T_NEW: 0, T_CanceledTrades: 0, T_InvalidCommision: 0, T_InvalidCharge: 0 };
  private readonly random: Random;
  private readonly desk: TradingDesk;
  private readonly files: Files;
  private readonly end: number;

  constructor(random: Random, desk: TradingDesk, files: Files, end: number) {
    this.random = random;
    this.desk = desk;
    this.files = files;
    this.end = end;
  }

  enter(trade: Trade, { status, time }: Step, flag: 'I' | 'U'): void {
    const { id, order, isCash, symbol, quantity, bid, accountId, executedBy, price, fee, commission, tax } = trade;
    const state = `${id}|${timestampText(time)}|${status}|${order.type}|${isCash ? 1 : 0}`;
    const amounts = status === 'CMPT' ? [price, fee, commission, tax].map(shortMoney).join('|') : '|||';
    this.files.trades.change(
      `${state}|${symbol}|${quantity}|${shortMoney(bid)}|${accountId}|${executedBy}|${amounts}`,
      flag,
    );
    this.counts.T_Records++;
    if (flag === 'I') this.counts.T_NEW++;
    if (status === 'CNCL') this.counts.T_CanceledTrades++;
    if (status === 'CMPT') this.complete(trade, time);
  }

  private complete(trade: Trade, time: number): void {
    const { accountId, sells, quantity, symbol, price, fee, commission, tax } = trade;
    const value = price * quantity;
    if (commission > value) this.counts.T_InvalidCommision++;
    if (fee > value) this.counts.T_InvalidCharge++;
    this.files.holdings.change(this.desk.book(trade));

    // Settling takes a while, which puts the cash out of time order.
    const settled = this.random.int(time, Math.min(this.end - 1, time + (trade.isCash ? 7200 : 3 * DAY)));
    const amount = shortMoney((sells ? value : -value) - fee - commission - tax);
    this.files.cash.change(
      `${accountId}|${timestampText(settled)}|${amount}|${sells ? 'Sold' : 'Bought'} ${quantity} shares of ${symbol}`,
    );
  }
}
