import { dayAt } from './calendar.ts';
import { type Action, actionXml } from './customer-xml.ts';
import type { Account, Brokerage, Customer, Details, Terms } from './customers.ts';
import type { LineFile } from './output.ts';
import { times } from './random.ts';

/** Applies actions to the brokerage, writes them to CustomerMgmt.xml at the time `now`, and counts them. */
export class Actions {
  now = 0;
  readonly counts = { NEW: 0, ADDACCT: 0, UPDCUST: 0, UPDACCT: 0, CLOSEACCT: 0, INACT: 0 };
  /** Actions that merge into a version which their customer already got that day. */
  merged = 0;
  private readonly lastVersionDay = new Map<number, number>();
  private readonly file: LineFile;
  private readonly brokerage: Brokerage;

  constructor(file: LineFile, brokerage: Brokerage) {
    this.file = file;
    this.brokerage = brokerage;
  }

  later(): this {
    this.now++;
    return this;
  }

  newCustomer(given: Partial<Details> = {}, accountCount = 1): Customer {
    const customer = this.brokerage.addCustomer(dayAt(this.now), given);
    this.write({
      type: 'NEW',
      customerId: customer.id,
      details: customer.details,
      accounts: this.open(customer, accountCount),
    });
    return customer;
  }

  updateCustomer(customer: Customer, change: Partial<Details>): void {
    customer.details = { ...customer.details, ...change };
    this.write({ type: 'UPDCUST', customerId: customer.id, details: change });
  }

  inactivate(customer: Customer): void {
    customer.active = false;
    for (const account of customer.accounts) account.active = false;
    this.write({ type: 'INACT', customerId: customer.id });
  }

  addAccounts(customer: Customer, count = 1): void {
    this.write({ type: 'ADDACCT', customerId: customer.id, accounts: this.open(customer, count) });
  }

  updateAccounts(customer: Customer, accounts: readonly Account[], change: Partial<Terms>): void {
    for (const account of accounts) account.terms = { ...account.terms, ...change };
    this.write({ type: 'UPDACCT', customerId: customer.id, accounts: accounts.map(({ id }) => ({ id, ...change })) });
  }

  closeAccounts(customer: Customer, accounts: readonly Account[]): void {
    for (const account of accounts) account.active = false;
    this.write({ type: 'CLOSEACCT', customerId: customer.id, accounts: accounts.map(({ id }) => ({ id })) });
  }

  private open(customer: Customer, count: number): (Terms & { id: number })[] {
    return times(count, () => this.brokerage.addAccount(dayAt(this.now), customer)).map(({ id, terms }) => ({
      id,
      ...terms,
    }));
  }

  private write(action: Action): void {
    this.counts[action.type]++;
    if (action.type === 'NEW' || action.type === 'UPDCUST' || action.type === 'INACT') {
      if (this.lastVersionDay.get(action.customerId) === dayAt(this.now)) this.merged++;
      this.lastVersionDay.set(action.customerId, dayAt(this.now));
    }
    this.file.row(actionXml(this.now, action));
  }
}
