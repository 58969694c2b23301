// What the benchmark's files hold.

import { drawFor, shuffled, type Draw } from './random.ts';

interface Table {
  readonly seed: number;
  readonly header: string;
  readonly isShuffled: boolean;
  /** Its size, given that of the orders. */
  readonly count: (rows: number) => number;
  /** Keys and lines both count from 1. */
  readonly record: (draw: Draw, key: number, line: number) => string;
}

const CUSTOMERS = 200_000;
const words = (text: string) => text.split(' ');
const STATUSES = words('paid paid paid shipped shipped shipped open open returned cancelled');
const PRODUCTS = words(
  'anvil bearing bolt bracket cable chain clamp coupling drill filter flange gasket gear hinge hose ladder lever ' +
    'magnet nozzle nut piston pulley pump relay rivet rope sensor shaft spring switch valve washer wheel winch Öltank',
);
const CARRIERS = words('post courier freight pickup air-express rail');
const COUNTRIES = words('AT AU BE BR CA CH CZ DE DK ES FI FR GB IE IN IT JP MX NL NO PL PT SE US');
const SEGMENTS = words('retail trade industry public');
const NAMES = words('Ada Björn Chloé Dmitri Elif Femi Grace Hiro Inés Jonas Kavya Łukasz Mei Noor Oscar Priya');
const PHRASES = [
  'leave at the gate',
  'call before delivery',
  'second attempt',
  'fragile, keep upright',
  'marked "urgent" by sales',
  'Größe geändert',
  'livraison à côté',
  '至急お願いします',
  'thanks 👍',
  'back door\nring twice',
  'was 3,"4",5\n6,7',
];
const DAYS = Array.from({ length: 1461 }, (_unused, day) =>
  new Date(Date.UTC(2021, 0, 1 + day)).toISOString().slice(0, 10),
);

const pick = (draw: Draw, choices: readonly string[]) => choices[draw(choices.length)] ?? '';
const quoted = (text: string) => (/[",\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

/** One in ten has any text, and hardly two texts are the same. */
const note = (draw: Draw) => (draw(10) > 0 ? '' : quoted(`${pick(draw, PHRASES)} ref ${draw(1e6)}`));

/** One in fifty is a credit. */
function money(draw: Draw, mostCents: number): string {
  const cents = 1 + draw(mostCents);
  return `${draw(50) === 0 ? '-' : ''}${Math.floor(cents / 100)}.${String(cents % 100).padStart(2, '0')}`;
}

const orders: Table = {
  seed: 1,
  header: 'id,customer_id,day,status,product,quantity,price,note',
  isShuffled: true,
  count: (rows) => rows,
  record(draw, id) {
    const quantity = draw(40) === 0 ? -1 - draw(5) : 1 + draw(20);
    const what = `${pick(draw, STATUSES)},${pick(draw, PRODUCTS)},${quantity},${money(draw, 150_000)}`;
    return `${id},${1 + draw(CUSTOMERS)},${pick(draw, DAYS)},${what},${note(draw)}`;
  },
};

const shipments: Table = {
  seed: 2,
  header: 'shipment_id,order_id,shipped,carrier,parcels,fee,remark',
  isShuffled: true,
  count: (rows) => rows,
  record(draw, key, line) {
    // So some orders have two shipments, and some have none.
    const order = draw(10) === 0 ? key - 1 : key;
    const how = `${pick(draw, CARRIERS)},${1 + draw(12)},${money(draw, 20_000)}`;
    return `${line},${order},${pick(draw, DAYS)},${how},${note(draw)}`;
  },
};

export const TABLES = {
  orders,
  'orders-sorted': { ...orders, isShuffled: false },
  shipments,
  'shipments-sorted': { ...shipments, isShuffled: false },
  customers: {
    seed: 3,
    header: 'id,name,country,segment',
    isShuffled: true,
    count: () => CUSTOMERS,
    record: (draw, id) => `${id},${pick(draw, NAMES)} ${draw(1e5)},${pick(draw, COUNTRIES)},${pick(draw, SEGMENTS)}`,
  },
  vouchers: {
    seed: 4,
    header: 'code,points',
    isShuffled: true,
    // 17 million at the usual size, which is more than a Map can hold.
    count: (rows) => Math.round(rows * 3.4),
    record: (draw, code) => `${code},${draw(1000)}`,
  },
} satisfies Record<string, Table>;

export type TableName = keyof typeof TABLES;

const PIECE_LENGTH = 1 << 16;

/** A table's text, in pieces. */
export function* tableText(name: TableName, rows: number): Generator<string> {
  const { seed, header, isShuffled, count, record }: Table = TABLES[name];
  const lines = count(rows);
  const keys = isShuffled ? shuffled(lines, drawFor(seed, 0)) : undefined;
  let piece = `${header}\n`;
  for (let line = 1; line <= lines; line++) {
    const key = keys?.[line - 1] ?? line;
    piece += `${record(drawFor(seed, key), key, line)}\n`;
    if (piece.length < PIECE_LENGTH) continue;
    yield piece;
    piece = '';
  }
  yield piece;
}
