// The brokerage's customers and accounts. An empty string is a NULL.
import { type Batch, batchDay, dateText, dayOf } from './calendar.ts';
import { at, type Random } from './random.ts';
import { TAX_IDS } from './reference-files.ts';
import { address, letter, name, person, type Person, phrase } from './words.ts';

/** Country, area, local number and extension. */
export type Phone = readonly [string, string, string, string];

export interface Details extends Person {
  taxId: string;
  middleInitial: string;
  gender: string;
  tier: string;
  birthDate: string;
  phone1: Phone;
  phone2: Phone;
  phone3: Phone;
  email1: string;
  email2: string;
  localTax: string;
  nationalTax: string;
}

export interface Customer {
  readonly id: number;
  readonly firstDay: number;
  readonly firstDetails: Details;
  readonly accounts: Account[];
  details: Details;
  active: boolean;
}

export interface Terms {
  broker: string;
  name: string;
  taxStatus: string;
}

export interface Account {
  readonly id: number;
  readonly firstDay: number;
  readonly customer: Customer;
  terms: Terms;
  active: boolean;
}

const ODD_GENDERS = ['m', 'f', '', 'X', 'u', '7'];
const INVALID_TIERS = ['', '', '0', '4', '9'];

/** Customers and accounts in the order of their ids, which is also that of their first days. */
export class Brokerage {
  readonly customers: Customer[] = [];
  readonly accounts: Account[] = [];
  private readonly random: Random;
  private readonly brokers: readonly number[];

  constructor(random: Random, brokers: readonly number[]) {
    this.random = random;
    this.brokers = brokers;
  }

  addCustomer(firstDay: number, given: Partial<Details> = {}): Customer {
    const id = this.customers.length;
    const details = { ...newDetails(this.random, id), ...given };
    const customer = { id, firstDay, firstDetails: details, details, accounts: [], active: true };
    this.customers.push(customer);
    return customer;
  }

  addAccount(firstDay: number, customer: Customer): Account {
    const account = { id: this.accounts.length, firstDay, customer, terms: this.newTerms(), active: true };
    this.accounts.push(account);
    customer.accounts.push(account);
    return account;
  }

  newTerms(): Terms {
    const { random } = this;
    return {
      broker: String(random.pick(this.brokers)),
      name: random.orEmpty(phrase(random, random.int(2, 5)), 0.1),
      taxStatus: String(random.int(0, 2)),
    };
  }
}

function newDetails(random: Random, id: number): Details {
  return {
    ...person(random),
    taxId: `${random.digits(3)}-${random.digits(2)}-${random.digits(4)}`,
    middleInitial: random.orEmpty(letter(random), 0.3),
    gender: id % 5 === 4 ? at(ODD_GENDERS, id % ODD_GENDERS.length) : random.pick(['M', 'F']),
    tier: tier(random),
    birthDate: dateText(random.int(dayOf('1925-01-01'), dayOf('1989-12-31'))),
    phone1: phone(random, random.pick([0b0110, 0b0111, 0b1111])),
    phone2: phone(random, random.pick([0, 0b0100, 0b0110])),
    phone3: phone(random, id % 16),
    email1: email(random),
    email2: random.orEmpty(email(random), 0.4),
    // Taken in turn, as the audit wants nearly every tax rate to be in use.
    localTax: at(TAX_IDS, id % TAX_IDS.length),
    nationalTax: at(TAX_IDS, id % 11),
  };
}

export function someChange(random: Random): Partial<Details> {
  return random.pick<() => Partial<Details>>([
    () => ({ tier: tier(random) }),
    () => address(random),
    () => ({ email1: email(random), email2: random.orEmpty(email(random), 0.5) }),
    () => ({ phone1: phone(random, random.int(0, 15)), phone3: phone(random, random.int(0, 15)) }),
    () => ({ tier: tier(random), phone2: phone(random, random.int(0, 15)) }),
  ])();
}

function tier(random: Random): string {
  return random.chance(0.05) ? random.pick(INVALID_TIERS) : String(random.int(1, 3));
}

/** Each bit of `shape`, from the lowest, says whether one part is there. */
function phone(random: Random, shape: number): Phone {
  const part = (bit: number, text: string): string => (shape & bit ? text : '');
  return [
    part(1, '1'),
    part(2, random.digits(3)),
    part(4, `555-${random.digits(4)}`),
    part(8, random.digits(random.int(1, 5))),
  ];
}

export function email(random: Random): string {
  return `${name(random)}.${name(random)}@${name(random).toLowerCase()}.example`;
}

/** The earliest and the latest birth date that raise no alert, and the day beyond each. */
export function birthLimits(batch: Batch): Record<'tooOld' | 'oldest' | 'youngest' | 'tooYoung', string> {
  const youngest = dateText(batchDay(batch));
  const oldest = `${Number(youngest.slice(0, 4)) - 100}${youngest.slice(4)}`;
  return { tooOld: dateText(dayOf(oldest) - 1), oldest, youngest, tooYoung: dateText(batchDay(batch) + 1) };
}

/** The audit's counts of the alerts that these source rows raise. */
export function alertCounts(batch: Batch, rows: readonly Details[]): Record<string, number> {
  const { oldest, youngest } = birthLimits(batch);
  return {
    C_DOB_TO: rows.filter(({ birthDate }) => birthDate < oldest).length,
    C_DOB_TY: rows.filter(({ birthDate }) => birthDate > youngest).length,
    C_TIER_INV: rows.filter((row) => !['1', '2', '3'].includes(row.tier)).length,
  };
}

/** How many of the items, which are in order of their first days, exist on a day. */
export function countOn(items: readonly { readonly firstDay: number }[], day: number): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (at(items, middle).firstDay <= day) low = middle + 1;
    else high = middle;
  }
  return low;
}
