// The companies and securities that the newswire tells of.
import { dayOf, FIRST_MARKET_DAY, FIRST_TRADING_DAY, batchDay, spread } from './calendar.ts';
import { at, type Random, times } from './random.ts';
import { INDUSTRY_IDS } from './reference-files.ts';
import type { Sizes } from './sizes.ts';
import { address, type Address, fullName, letterCode, name, phrase } from './words.ts';

/** Quarters are counted from 1967Q1. The last, 2017Q3, ends the day before the first batch date. */
export const QUARTERS = 203;
/** The first companies, each with the security of the same number, are there from the start for the corner cases. */
export const STAGED = 10;

const RATINGS = [
  'AAA',
  'CC',
  'C',
  'D',
  ...['AA', 'A', 'BBB', 'BB', 'B', 'CCC'].flatMap((grade) => [grade, `${grade}+`, `${grade}-`]),
];
const INVALID_RATINGS = ['AAA+', 'CC-', 'aa', 'E', 'BBBB'];
export const EXCHANGES = ['NYSE', 'NASDAQ', 'AMEX', 'PCX'];
const ISSUES = ['COMMON', 'COMMON', 'COMMON', 'PREF_A', 'PREF_B', 'PREF_C', 'PREF_D'];

/**
 * Earnings per share, in cents, that the first companies report in turn; null skips a quarter. With the pegged prices
 * these give ratios that end in exactly a half, above and below zero; then a sum of 0 that floats would miss; gaps;
 * and no report at all.
 */
const STAGED_EARNINGS = [[200], [-200], [10, 20, -30, 0], [150, null, null, 75, null], [null]];
const PEGGED = 3;

export interface Company {
  readonly cik: number;
  readonly name: string;
  readonly firstQuarter: number;
  readonly lastQuarter: number;
  readonly announcedDay: number;
  readonly foundingDay: number | undefined;
  readonly earnings: readonly (number | null)[] | undefined;
  readonly description: string;
  status: 'ACTV' | 'INAC';
  industry: string;
  rating: string;
  ceo: string;
  address: Address;
}

export interface Security {
  readonly symbol: string;
  readonly issue: string;
  readonly name: string;
  readonly listedDay: number;
  /** Whether DailyMarket.txt has its prices. */
  readonly quoted: boolean;
  /** Whether its price stands all but still. */
  readonly pegged: boolean;
  company: Company;
  status: 'ACTV' | 'INAC';
  exchange: string;
  shares: number;
  dividend: number;
}

export function yearAndQuarter(quarter: number): [number, number] {
  return [1967 + Math.floor(quarter / 4), (quarter % 4) + 1];
}

export function quarterStart(quarter: number): number {
  const [year, part] = yearAndQuarter(quarter);
  return dayOf(`${year}-${at(['01', '04', '07', '10'], part - 1)}-01`);
}

export function quarterEnd(quarter: number): number {
  return Math.min(quarterStart(quarter + 1), batchDay(1)) - 1;
}

export function rating(random: Random): string {
  return random.pick(random.chance(0.1) ? INVALID_RATINGS : RATINGS);
}

export function makeCompanies(random: Random, sizes: Sizes): Company[] {
  const twinName = `${name(random)} Holdings`;
  const twins = new Map([
    [0, twinName],
    [1, twinName.toUpperCase()],
    [2, twinName.toLowerCase()],
  ]);
  return times(sizes.companies, (cik) => {
    const [firstQuarter, lastQuarter] = reportingSpan(random, cik, sizes);
    const announcedDay = quarterStart(firstQuarter) + random.int(0, 2);
    return {
      cik,
      name: twins.get(cik) ?? `${name(random)} ${phrase(random, 1)} ${letterCode(cik, 5)}`,
      firstQuarter,
      lastQuarter,
      announcedDay,
      foundingDay: cik % 10 === 3 ? undefined : random.int(dayOf('1801-01-01'), announcedDay),
      earnings: STAGED_EARNINGS[cik],
      description: phrase(random, random.int(3, 18)),
      status: 'ACTV',
      industry: random.pick(INDUSTRY_IDS),
      rating: rating(random),
      ceo: fullName(random),
      address: address(random),
    };
  });
}

/** One company in nine stops reporting; the last of the staged ones does so while its prices are being quoted. */
function reportingSpan(random: Random, cik: number, sizes: Sizes): [number, number] {
  if (cik < STAGED) return [cik, cik === STAGED - 1 ? QUARTERS - 8 : QUARTERS - 1];
  const last = cik % 9 === 0 ? random.int(QUARTERS - 25, QUARTERS - 2) : QUARTERS - 1;
  const reports = spread(cik - STAGED, sizes.companies - STAGED, 2, Math.round(2 * sizes.reportsPerCompany) - 2);
  return [Math.max(0, last - reports + 1), last];
}

export function companyKnownOn(random: Random, companies: readonly Company[], day: number): Company {
  for (;;) {
    const company = random.pick(companies);
    if (company.announcedDay < day) return company;
  }
}

/** All are listed before the first trade, but for the last few, which join the market while it is being quoted. */
export function makeSecurities(random: Random, companies: readonly Company[], sizes: Sizes): Security[] {
  const late = Math.ceil(sizes.quotedSecurities * 0.04);
  return times(sizes.securities, (index) => {
    const isLate = index >= sizes.securities - late;
    const lastDay = isLate ? batchDay(1) - 1 : FIRST_TRADING_DAY - 1;
    const company = index < STAGED ? at(companies, index) : companyKnownOn(random, companies, lastDay);
    const firstDay = Math.max(company.announcedDay + 1, isLate ? FIRST_MARKET_DAY + 1 : -Infinity);
    return {
      symbol: letterCode(index, 15),
      issue: random.pick(ISSUES),
      name: phrase(random, random.int(2, 8)),
      listedDay: index < STAGED ? firstDay : random.int(firstDay, lastDay),
      quoted: isLate || index < sizes.quotedSecurities - late,
      pegged: index < PEGGED,
      company,
      status: 'ACTV',
      exchange: random.pick(EXCHANGES),
      shares: random.int(100_000, 9_000_000_000),
      dividend: index < PEGGED ? 101 : Math.max(0, random.int(-30, 300)),
    };
  });
}
