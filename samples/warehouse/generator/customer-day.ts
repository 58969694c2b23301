// One incremental day of customers, accounts and prospects: the corner cases, then ordinary changes up to the size.
import type { Batch } from './calendar.ts';
import { Changes } from './customer-changes.ts';
import { type Account, birthLimits, type Brokerage, type Customer, email, someChange } from './customers.ts';
import type { Output } from './output.ts';
import type { Prospect, Prospects } from './prospects.ts';
import { at, type Random } from './random.ts';
import type { Sizes } from './sizes.ts';
import { address, name, person } from './words.ts';

interface Day {
  batch: Batch;
  random: Random;
  brokerage: Brokerage;
  prospects: Prospects;
  changes: Changes;
  /** Those who have had no part in the day yet. The customers are active, and so is their first account. */
  idle: { matched: { customer: Customer; prospect: Prospect }[]; unmatched: Customer[]; strangers: Prospect[] };
}

export function writeCustomerDay(
  output: Output,
  random: Random,
  batch: Batch,
  brokerage: Brokerage,
  prospects: Prospects,
  sizes: Sizes,
): void {
  const changes = new Changes(batch, brokerage);
  const day = { batch, random, brokerage, prospects, changes, idle: findIdle(brokerage, prospects) };
  // The newest prospect that had vanished is back.
  const returning = prospects.all.filter(({ listed }) => !listed).at(-1);
  if (returning) returning.listed = true;

  newCustomerCases(day);
  knownCustomerCases(day);
  accountCases(day);
  prospectCases(day);
  ordinaryChanges(day, sizes);
  changes.write(output);
  prospects.write(output, batch, brokerage.customers);
}

function findIdle({ customers }: Brokerage, prospects: Prospects): Day['idle'] {
  const idle: Day['idle'] = { matched: [], unmatched: [], strangers: [] };
  const taken = new Set<Prospect>();
  for (const customer of customers) {
    const prospect = prospects.matching(customer.details);
    const available = customer.active && firstAccount(customer).active;
    if (available && !prospect) idle.unmatched.push(customer);
    if (available && prospect?.listed && !taken.has(prospect)) idle.matched.push({ customer, prospect });
    if (prospect) taken.add(prospect);
  }
  idle.strangers = prospects.all.filter((prospect) => prospect.listed && !taken.has(prospect));
  return idle;
}

function firstAccount(customer: Customer): Account {
  return at(customer.accounts, 0);
}

function newCustomerCases({ batch, random, changes, idle }: Day): void {
  const limits = birthLimits(batch);
  // Two prospects become customers. IsCustomer never changes for one that has left the list: its BatchID would move
  // and its record date would not, which the audit forbids.
  changes.newCustomer({ ...random.take(idle.strangers).person, birthDate: limits.oldest, gender: 'f' });
  changes.newCustomer({ ...random.take(idle.strangers).person, birthDate: limits.tooYoung, tier: '' });
  // New and updated, with an alert from each row; new and inactive, with an account that its row says is active.
  changes.updateCustomer(changes.newCustomer({ birthDate: limits.tooOld, tier: '8', gender: 'Z' }), { tier: '3' });
  changes.inactivate(changes.newCustomer({ birthDate: limits.youngest, gender: '' }));
}

function knownCustomerCases({ random, brokerage, changes, idle }: Day): void {
  // A change that is taken back, while the account changes too. It is the newest customer's, so that the last batch
  // changes what the one before it added.
  const { customer } = at(idle.matched.splice(-1), 0);
  const before = customer.details;
  changes.updateCustomer(customer, { email1: email(random), tier: '' });
  changes.updateCustomer(customer, before);
  changes.updateAccount(firstAccount(customer), brokerage.newTerms());

  // A row that changes nothing, and must still find the prospect that has left the list.
  const unchanged = random.take(idle.matched);
  unchanged.prospect.listed = false;
  changes.updateCustomer(unchanged.customer, {});

  // Two prospects cease to be customers: one moves away, and one becomes inactive but keeps an active account.
  changes.updateCustomer(random.take(idle.matched).customer, {
    ...address(random),
    city: ` ${name(random)} `,
    email2: '',
  });
  const inactive = random.take(idle.matched).customer;
  changes.inactivate(inactive);
  changes.updateAccount(firstAccount(inactive), firstAccount(inactive).terms);
}

function accountCases({ random, brokerage, changes, idle }: Day): void {
  const added = changes.newAccount(random.take(idle.matched).customer);
  changes.updateAccount(added, { ...brokerage.newTerms(), name: ' Renamed at once ' });

  const reopened = firstAccount(random.take(idle.matched).customer);
  changes.updateAccount(reopened, reopened.terms, false);
  changes.updateAccount(reopened, reopened.terms);

  const closed = firstAccount(random.take(idle.matched).customer);
  changes.updateAccount(closed, { ...closed.terms, name: '' }, false);
}

/** The first four give a version to a customer that Customer.txt does not mention; the others must not. */
function prospectCases({ random, prospects, idle }: Day): void {
  const next = (): Prospect => random.take(idle.matched).prospect;
  const rated = next().profile;
  rated.creditRating = rated.creditRating === '' ? '700' : '';
  const richer = next().profile;
  richer.netWorth = String(Number(richer.netWorth) + 1_000_001);
  const moving = next();
  prospects.move(moving, { ...moving.person, ...address(random) });
  prospects.add(random.take(idle.unmatched).details);

  next().profile.employer = `${name(random)} Works`;
  const recased = next();
  recased.person = { ...recased.person, city: swappedCase(recased.person.city) };
}

function swappedCase(text: string): string {
  return text === text.toUpperCase() ? text.toLowerCase() : text.toUpperCase();
}

function ordinaryChanges({ random, brokerage, prospects, changes, idle }: Day, sizes: Sizes): void {
  const { increment } = sizes;
  const next = (): Customer => random.take(idle.matched).customer;
  const { customers, accounts } = changes.counts();
  for (let n = customers.added; n < increment.newCustomers; n++) changes.newCustomer();
  for (let n = customers.updated; n < increment.customerUpdates; n++)
    changes.updateCustomer(next(), someChange(random));
  for (let n = customers.ended; n < increment.inactivations; n++) changes.inactivate(next());
  for (let n = changes.counts().accounts.added; n < increment.newAccounts; n++) changes.newAccount(next());
  for (let n = accounts.updated; n < increment.accountUpdates; n++)
    changes.updateAccount(firstAccount(next()), brokerage.newTerms());
  for (let n = accounts.ended; n < increment.closings; n++) {
    const account = firstAccount(next());
    changes.updateAccount(account, account.terms, false);
  }

  // The corner cases have changed five prospects and added one.
  for (let n = 5; n < increment.prospectUpdates; n++) {
    const { profile } = random.chance(0.25) ? random.take(idle.matched).prospect : random.take(idle.strangers);
    profile.netWorth = String(Number(profile.netWorth) + random.int(1, 50_000));
  }
  for (let n = 1; n < increment.newProspects; n++) prospects.add(person(random));
  const listed = prospects.all.filter((prospect) => prospect.listed).length;
  for (let n = listed; n > sizes.prospects; n--) random.take(idle.strangers).listed = false;
}
