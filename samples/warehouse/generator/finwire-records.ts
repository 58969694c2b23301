// The three fixed-width records, from the column after the record type.
import { compactDate } from './calendar.ts';
import { type Company, quarterStart, type Security, yearAndQuarter } from './companies.ts';
import { money } from './money.ts';
import type { Random } from './random.ts';

export function companyRecord(company: Company): string {
  const { address, foundingDay } = company;
  return [
    company.name.padEnd(60),
    cikText(company),
    company.status,
    company.industry,
    company.rating.padEnd(4),
    (foundingDay === undefined ? '' : compactDate(foundingDay)).padEnd(8),
    address.line1.padEnd(80),
    address.line2.padEnd(80),
    address.postalCode.padEnd(12),
    address.city.padEnd(25),
    address.state.padEnd(20),
    address.country.padEnd(24),
    company.ceo.padEnd(46),
    company.description.padEnd(150),
  ].join('');
}

export function securityRecord(random: Random, security: Security): string {
  return [
    security.symbol.padEnd(15),
    security.issue.padEnd(6),
    security.status,
    security.name.padEnd(70),
    security.exchange.padEnd(6),
    aligned(random, String(security.shares), 13),
    compactDate(security.listedDay - (security.symbol.charCodeAt(14) - 65) * 1000),
    compactDate(security.listedDay),
    aligned(random, money(security.dividend), 12),
    nameOrCik(random, security.company),
  ].join('');
}

/** `eps` is in cents; the other figures are made to agree with it. */
export function financialRecord(random: Random, company: Company, quarter: number, day: number, eps: number): string {
  const shares = random.int(1_000_000, 5_000_000_000);
  const dilutedShares = shares + random.int(0, Math.floor(shares / 20));
  const earnings = eps * shares;
  const revenue = Math.abs(earnings) * random.int(2, 12) + random.int(1_000_000, 900_000_000);
  return [
    ...yearAndQuarter(quarter),
    compactDate(quarterStart(quarter)),
    compactDate(day),
    aligned(random, money(revenue), 17),
    aligned(random, money(earnings), 17),
    aligned(random, money(eps), 12),
    aligned(random, money(Math.round(earnings / dilutedShares)), 12),
    aligned(random, money(Math.round((100 * earnings) / revenue)), 12),
    aligned(random, money(random.int(0, revenue)), 17),
    aligned(random, money(random.int(revenue, 4 * revenue)), 17),
    aligned(random, money(random.int(0, 2 * revenue)), 17),
    aligned(random, String(shares), 13),
    aligned(random, String(dilutedShares), 13),
    nameOrCik(random, company),
  ].join('');
}

function aligned(random: Random, number: string, width: number): string {
  return random.chance(0.5) ? number.padStart(width) : number.padEnd(width);
}

function cikText(company: Company): string {
  return String(company.cik).padStart(10, '0');
}

function nameOrCik(random: Random, company: Company): string {
  return random.chance(0.5) ? cikText(company) : company.name.padEnd(60);
}
