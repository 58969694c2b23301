// The six files that are the same for every seed and scale.
import { clockText, compactDate, dateText, DAY, dayOf, FIRST_DAY } from './calendar.ts';
import type { Output } from './output.ts';
import { at, times } from './random.ts';
import { distinctName, letterCode } from './words.ts';

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const WEEKDAYS = 'Monday Tuesday Wednesday Thursday Friday Saturday Sunday'.split(' ');
const HOLIDAYS = ['01-01', '07-04', '12-25'];
const STATUS_TYPES = [
  'ACTV|Active',
  'CMPT|Completed',
  'CNCL|Canceled',
  'INAC|Inactive',
  'PNDG|Pending',
  'SBMT|Submitted',
];
const TRADE_TYPES = [
  'TLB|Limit Buy|0|0',
  'TLS|Limit Sell|1|0',
  'TMB|Market Buy|0|1',
  'TMS|Market Sell|1|1',
  'TSL|Stop Loss|1|1',
];

export const TAX_IDS = times(320, (index) => `${letterCode(Math.floor(index / 5), 2)}${(index % 5) + 1}`);
export const INDUSTRY_IDS = times(102, (index) => letterCode(index, 2));

export function writeReferenceFiles(output: Output): void {
  const files = {
    'Date.txt': times(dayOf('2020-12-31') - FIRST_DAY + 1, (index) => dateRow(FIRST_DAY + index)),
    'Time.txt': times(DAY, timeRow),
    'StatusType.txt': STATUS_TYPES,
    'TradeType.txt': TRADE_TYPES,
    // The last few tax rates and industries repeat the names of the first.
    'TaxRate.txt': TAX_IDS.map(
      (id, index) =>
        `${id}|${distinctName(index % 317)} income tax|0.${String((index * 7919) % 45_000).padStart(5, '0')}`,
    ),
    'Industry.txt': INDUSTRY_IDS.map(
      (id, index) => `${id}|${distinctName(index % 100)} Goods & Services|${letterCode(index % 12, 2)}`,
    ),
  };
  for (const [name, rows] of Object.entries(files)) {
    output.source(1, name, (file) => {
      for (const row of rows) file.row(row);
      return {};
    });
  }
}

function dateRow(day: number): string {
  const date = new Date(day * DAY * 1000);
  const year = date.getUTCFullYear();
  const month = date.getUTCMonth();
  const quarter = Math.floor(month / 3) + 1;
  const week = Math.floor((day - dayOf(`${year}-01-01`)) / 7) + 1;
  const weekday = (date.getUTCDay() + 6) % 7;
  // The fiscal year begins in July.
  const fiscalYear = quarter > 2 ? year + 1 : year;
  const fiscalQuarter = ((quarter + 1) % 4) + 1;
  return [
    `${compactDate(day)}|${dateText(day)}|${at(MONTHS, month)} ${date.getUTCDate()}, ${year}`,
    `${year}|${year}`,
    `${year}${quarter}|${year} Q${quarter}`,
    `${year}${month + 1}|${year} ${at(MONTHS, month)}`,
    `${year}${week}|${year}-W${week}`,
    `${weekday + 1}|${at(WEEKDAYS, weekday)}`,
    `${fiscalYear}|${fiscalYear}`,
    `${fiscalYear}${fiscalQuarter}|${fiscalYear} Q${fiscalQuarter}`,
    HOLIDAYS.includes(dateText(day).slice(5)),
  ].join('|');
}

function timeRow(second: number): string {
  const clock = clockText(second);
  const hour = clock.slice(0, 2);
  const marketOpen = clock >= '09:30' && clock < '16:00';
  const officeOpen = clock >= '08:00' && clock < '18:00';
  return [
    clockText(second, ''),
    clock,
    hour,
    hour,
    clock.slice(3, 5),
    clock.slice(0, 5),
    clock.slice(6),
    clock,
    marketOpen,
    officeOpen,
  ].join('|');
}
