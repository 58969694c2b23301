import { type Batch, batchDay } from './calendar.ts';
import { type Account, alertCounts, type Brokerage, type Customer, type Details, type Terms } from './customers.ts';
import type { Output } from './output.ts';

interface Row<Values> {
  flag: 'I' | 'U';
  id: number;
  active: boolean;
  values: Values;
}

/** Applies one day's changes to the brokerage, and writes them as Customer.txt and Account.txt. */
export class Changes {
  private readonly customerRows: Row<Details>[] = [];
  private readonly accountRows: Row<Terms & { customerId: number }>[] = [];
  private readonly batch: Batch;
  private readonly brokerage: Brokerage;

  constructor(batch: Batch, brokerage: Brokerage) {
    this.batch = batch;
    this.brokerage = brokerage;
  }

  /** With a first account. */
  newCustomer(given: Partial<Details> = {}): Customer {
    const customer = this.brokerage.addCustomer(batchDay(this.batch), given);
    this.noteCustomer('I', customer);
    this.newAccount(customer);
    return customer;
  }

  updateCustomer(customer: Customer, change: Partial<Details>): void {
    customer.details = { ...customer.details, ...change };
    this.noteCustomer('U', customer);
  }

  /** This must be the customer's last row, for the audit counts inactive rows. */
  inactivate(customer: Customer): void {
    customer.active = false;
    for (const account of customer.accounts) account.active = false;
    this.noteCustomer('U', customer);
  }

  newAccount(customer: Customer): Account {
    const account = this.brokerage.addAccount(batchDay(this.batch), customer);
    this.noteAccount('I', account);
    return account;
  }

  updateAccount(account: Account, terms: Terms, active = true): void {
    Object.assign(account, { terms, active });
    this.noteAccount('U', account);
  }

  counts(): Record<'customers' | 'accounts', Record<'added' | 'updated' | 'ended', number>> {
    const count = (rows: readonly Row<unknown>[]) => ({
      added: rows.filter(({ flag }) => flag === 'I').length,
      updated: rows.filter(({ flag, active }) => flag === 'U' && active).length,
      ended: rows.filter(({ flag, active }) => flag === 'U' && !active).length,
    });
    return { customers: count(this.customerRows), accounts: count(this.accountRows) };
  }

  write(output: Output): void {
    const { batch, customerRows, accountRows } = this;
    const { customers, accounts } = this.counts();
    output.source(batch, 'Customer.txt', (file) => {
      for (const row of customerRows) file.change(customerText(row), row.flag);
      return {
        DimCustomer: {
          C_NEW: customers.added,
          C_UPDCUST: customers.updated,
          C_ID_HIST: customerRows.length - new Set(customerRows.map(({ id }) => id)).size,
          C_INACT: customers.ended,
          ...alertCounts(
            batch,
            customerRows.map(({ values }) => values),
          ),
        },
      };
    });
    output.source(batch, 'Account.txt', (file) => {
      for (const { flag, id, active, values } of accountRows) {
        file.change(
          [id, values.broker, values.customerId, values.name, values.taxStatus, statusCode(active)].join('|'),
          flag,
        );
      }
      return {
        DimAccount: {
          CA_ADDACCT: accounts.added,
          CA_CLOSEACCT: accounts.ended,
          CA_UPDACCT: accounts.updated,
          CA_ID_HIST: -1,
        },
      };
    });
  }

  private noteCustomer(flag: 'I' | 'U', { id, active, details }: Customer): void {
    this.customerRows.push({ flag, id, active, values: details });
  }

  private noteAccount(flag: 'I' | 'U', { id, active, terms, customer }: Account): void {
    this.accountRows.push({ flag, id, active, values: { ...terms, customerId: customer.id } });
  }
}

function statusCode(active: boolean): string {
  return active ? 'ACTV' : 'INAC';
}

function customerText({ id, active, values }: Row<Details>): string {
  return [
    [id, values.taxId, statusCode(active), values.lastName, values.firstName, values.middleInitial],
    [values.gender, values.tier, values.birthDate],
    [values.line1, values.line2, values.postalCode, values.city, values.state, values.country],
    [...values.phone1, ...values.phone2, ...values.phone3],
    [values.email1, values.email2, values.localTax, values.nationalTax],
  ]
    .flat()
    .join('|');
}
