// The financial newswire: one file for each quarter.
import { clockText, compactDate, DAY, dayAt } from './calendar.ts';
import {
  type Company,
  makeCompanies,
  makeSecurities,
  quarterEnd,
  QUARTERS,
  quarterStart,
  type Security,
  yearAndQuarter,
} from './companies.ts';
import { type News, planNews } from './finwire-news.ts';
import { companyRecord, financialRecord, securityRecord } from './finwire-records.ts';
import type { Output } from './output.ts';
import type { Random } from './random.ts';
import type { Sizes } from './sizes.ts';

interface Posting {
  type: 'CMP' | 'SEC' | 'FIN';
  time: number;
  text: string;
}

export function writeFinwire(output: Output, random: Random, sizes: Sizes): Security[] {
  const companies = makeCompanies(random, sizes);
  const securities = makeSecurities(random, companies, sizes);
  const news = planNews(random, companies, securities, sizes);
  for (let quarter = 0; quarter < QUARTERS; quarter++) {
    const firstDay = quarterStart(quarter);
    const lastDay = quarterEnd(quarter);
    const postings = [
      ...news
        .filter(({ time }) => dayAt(time) >= firstDay && dayAt(time) <= lastDay)
        .map((item) => publish(random, item)),
      // Reports begin on the fourth day, when the quarter's new companies have been announced.
      ...companies.flatMap((company) => report(random, company, quarter, random.int(firstDay + 3, lastDay))),
    ].sort((a, b) => a.time - b.time);

    output.source(1, `FINWIRE${yearAndQuarter(quarter).join('Q')}`, (file) => {
      const counts = { CMP: 0, SEC: 0, FIN: 0 };
      for (const { type, time, text } of postings) {
        counts[type]++;
        file.row(`${compactDate(dayAt(time))}-${clockText(time, '')}${type}${text}`);
      }
      return {
        DimSecurity: { FW_SEC: counts.SEC, FW_SEC_DUP: -1 },
        DimCompany: { FW_CMP: counts.CMP, FW_CMP_DUP: -1 },
        Financial: { FW_FIN: counts.FIN, FW_FIN_DUP: -1 },
      };
    });
  }
  return securities;
}

function publish(random: Random, news: News): Posting {
  const text =
    news.type === 'CMP'
      ? companyRecord(Object.assign(news.company, news.change))
      : securityRecord(random, Object.assign(news.security, news.change));
  return { type: news.type, time: news.time, text };
}

function report(random: Random, company: Company, quarter: number, day: number): Posting[] {
  if (quarter < company.firstQuarter || quarter > company.lastQuarter) return [];
  const eps = company.earnings ? company.earnings[quarter % company.earnings.length] : random.int(-60, 400);
  if (typeof eps !== 'number') return [];
  return [
    {
      type: 'FIN',
      time: day * DAY + random.int(0, DAY - 1),
      text: financialRecord(random, company, quarter, day, eps),
    },
  ];
}
