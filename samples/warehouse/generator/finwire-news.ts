// What happens to companies and securities, and when.
import { batchDay, DAY, dayOf } from './calendar.ts';
import {
  type Company,
  companyKnownOn,
  EXCHANGES,
  quarterEnd,
  QUARTERS,
  rating,
  type Security,
  STAGED,
} from './companies.ts';
import { at, type Random, times } from './random.ts';
import { INDUSTRY_IDS } from './reference-files.ts';
import type { Sizes } from './sizes.ts';
import { address, fullName } from './words.ts';

/** A change to apply when its time has come. The record then shows the whole company or security. */
export type News =
  | { type: 'CMP'; time: number; company: Company; change: Partial<Company> }
  | { type: 'SEC'; time: number; security: Security; change: Partial<Security> };

/** In time order. */
export function planNews(
  random: Random,
  companies: readonly Company[],
  securities: readonly Security[],
  sizes: Sizes,
): News[] {
  const timeOn = (day: number): number => day * DAY + random.int(0, DAY - 1);
  const dayAfter = (day: number): number => random.int(Math.min(day + 1, batchDay(1) - 1), batchDay(1) - 1);
  const news = [
    ...companies.map((company) => cmp(company, timeOn(company.announcedDay))),
    ...companies
      .filter((company) => company.lastQuarter < QUARTERS - 1)
      .map((company) => cmp(company, timeOn(quarterEnd(company.lastQuarter)), { status: 'INAC' })),
    ...securities.map((security) => sec(security, security.listedDay * DAY)),
    ...cornerCases(random, companies, securities),
  ];
  const missing = (type: News['type'], wanted: number): number =>
    Math.max(8, wanted - news.filter((item) => item.type === type).length);

  const companyChanges = times(missing('CMP', sizes.companyRecords), () => {
    const company = at(companies, random.int(STAGED, companies.length - 1));
    const change = random.pick([
      { rating: rating(random) },
      { address: address(random) },
      { industry: random.pick(INDUSTRY_IDS) },
    ]);
    return cmp(company, timeOn(dayAfter(company.announcedDay)), { ...change, ceo: fullName(random) });
  });
  const securityChanges = times(missing('SEC', sizes.securityRecords), () => {
    const security = at(securities, random.int(STAGED, securities.length - 1));
    const day = dayAfter(security.listedDay);
    const change = random.pick<Partial<Security>>([
      { dividend: random.int(0, 300) },
      { exchange: random.pick(EXCHANGES) },
      { status: 'INAC' },
      { company: companyKnownOn(random, companies, day) },
    ]);
    return sec(security, timeOn(day), { ...change, shares: random.int(100_000, 9_000_000_000) });
  });
  return [...news, ...companyChanges, ...securityChanges].sort((a, b) => a.time - b.time);
}

function cornerCases(random: Random, companies: readonly Company[], securities: readonly Security[]): News[] {
  const company = (index: number): Company => at(companies, index);
  const security = (index: number): Security => at(securities, index);
  const on = (date: string, hour: number): number => dayOf(date) * DAY + hour * 3600;
  const newCeo = (): Partial<Company> => ({ ceo: fullName(random) });
  return [
    // Each of these gives the security a version, which more than makes up for the SEC records that merge.
    ...times(13, (year) => cmp(company(0), on(`${2005 + year}-05-17`, 9), newCeo())),
    // Two changes on one day, then two in one second.
    cmp(company(5), on('2015-09-10', 9), { rating: 'AAA+' }),
    cmp(company(5), on('2015-09-10', 15), { rating: 'BBB-', ...newCeo() }),
    cmp(company(5), on('2016-02-29', 12), newCeo()),
    cmp(company(5), on('2016-02-29', 12), { rating: 'BB+', ...newCeo() }),
    sec(security(5), on('2015-11-02', 9), { dividend: 10 }),
    sec(security(5), on('2015-11-02', 15), { dividend: 20 }),
    sec(security(5), on('2016-04-01', 12), { dividend: 30 }),
    sec(security(5), on('2016-04-01', 12), { dividend: 40 }),
    // A change that is taken back the same day, then an unchanged repeat.
    cmp(company(6), on('2015-10-05', 9), { status: 'INAC' }),
    cmp(company(6), on('2015-10-05', 10), { status: 'ACTV' }),
    cmp(company(6), on('2016-01-20', 9)),
    sec(security(6), on('2016-03-03', 9), { company: company(0) }),
    sec(security(6), on('2016-03-03', 10), { company: company(6) }),
    sec(security(6), on('2016-09-09', 9)),
    // Changes on the day of the first record.
    cmp(company(6), (company(6).announcedDay + 1) * DAY - 1, newCeo()),
    sec(security(6), (security(6).listedDay + 1) * DAY - 1, { dividend: 55 }),
    // An invalid rating that is repeated, then replaced by another: three alerts, but one version.
    cmp(company(3), on('2014-02-03', 9), { rating: 'aa', ...newCeo() }),
    cmp(company(3), on('2014-06-03', 9)),
    cmp(company(3), on('2014-10-03', 9), { rating: 'CC-' }),
    // A company and its security on one day, in both orders.
    cmp(company(7), on('2016-05-05', 9), newCeo()),
    sec(security(7), on('2016-05-05', 10), { dividend: 77 }),
    sec(security(7), on('2016-08-08', 9), { dividend: 88 }),
    cmp(company(7), on('2016-08-08', 10), newCeo()),
    // A symbol moves. From that day on it follows the new company's changes, and not the old one's.
    cmp(company(8), on('2016-06-15', 9), newCeo()),
    sec(security(8), on('2016-06-15', 10), { company: company(7) }),
    cmp(company(8), on('2016-11-11', 9), newCeo()),
  ];
}

function cmp(company: Company, time: number, change: Partial<Company> = {}): News {
  return { type: 'CMP', time, company, change };
}

function sec(security: Security, time: number, change: Partial<Security> = {}): News {
  return { type: 'SEC', time, security, change };
}
