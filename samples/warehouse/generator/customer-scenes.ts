// The corner cases of CustomerMgmt.xml. Each scene takes a few seconds of one day.
import type { Actions } from './customer-actions.ts';
import { type Account, birthLimits, type Customer, email } from './customers.ts';
import type { Random } from './random.ts';
import { address, name } from './words.ts';

/** `account` is an open account of `customer`, who is active. */
export type Scene = (stage: { actions: Actions; random: Random; customer: Customer; account: Account }) => void;

export const SCENES: Record<string, Scene> = {
  'birth dates at and beyond both limits'({ actions }) {
    for (const birthDate of Object.values(birthLimits(1))) actions.newCustomer({ birthDate });
  },
  'tiers that are absent, empty and out of range'({ actions }) {
    for (const tier of ['', '', '', '0', '4']) actions.newCustomer({ tier });
  },
  'two updates of different fields'({ actions, random, customer }) {
    actions.updateCustomer(customer, address(random));
    actions.later().updateCustomer(customer, { email1: email(random) });
  },
  'two updates of one field in one second'({ actions, random, customer }) {
    actions.updateCustomer(customer, { email1: email(random), tier: '1' });
    actions.updateCustomer(customer, { email1: email(random) });
  },
  'an update that is taken back'({ actions, random, customer }) {
    const { email1 } = customer.details;
    actions.updateCustomer(customer, { email1: email(random) });
    actions.later().updateCustomer(customer, { email1 });
  },
  'an update that changes nothing'({ actions, customer }) {
    actions.updateCustomer(customer, { city: customer.details.city });
  },
  'fields are emptied, and stay so through an update that omits them'({ actions, random, customer }) {
    actions.updateCustomer(customer, { tier: '', line2: '', email2: '', phone1: ['', '', '', ''] });
    actions.later().updateCustomer(customer, { email1: email(random) });
  },
  'an update of fields that seldom change'({ actions, random, customer }) {
    actions.updateCustomer(customer, {
      lastName: name(random),
      gender: random.pick(['f', '']),
      nationalTax: customer.details.localTax,
    });
  },
  'new with an invalid tier, and corrected'({ actions }) {
    const customer = actions.newCustomer({ tier: '7' });
    actions.later().updateCustomer(customer, { tier: '2' });
  },
  'new and inactive in one second'({ actions }) {
    actions.inactivate(actions.newCustomer());
  },
  'an update after the inactivation'({ actions, random, customer, account }) {
    actions.inactivate(customer);
    actions.later().updateCustomer(customer, { email2: email(random) });
    actions.later().updateAccounts(customer, [account], { name: 'Dormant' });
  },
  'one person as two customers'({ actions, customer }) {
    actions.newCustomer(customer.details);
  },
  'the account changes before its customer'({ actions, random, customer, account }) {
    actions.updateAccounts(customer, [account], { name: 'Before <the> "customer"' });
    actions.later().updateCustomer(customer, { email1: email(random) });
  },
  'the account changes after its customer'({ actions, random, customer, account }) {
    actions.updateCustomer(customer, { email1: email(random) });
    actions.later().updateAccounts(customer, [account], { name: '' });
  },
  'two account updates in one second'({ actions, customer, account }) {
    actions.updateAccounts(customer, [account], { name: 'First', taxStatus: '0' });
    actions.updateAccounts(customer, [account], { name: 'Second' });
  },
  'an account update that is taken back'({ actions, customer, account }) {
    const before = account.terms;
    actions.updateAccounts(customer, [account], { name: 'Mistake' });
    actions.later().updateAccounts(customer, [account], before);
  },
  'an account is closed, then updated, then follows its customer'({ actions, random, customer, account }) {
    actions.closeAccounts(customer, [account]);
    actions.later().updateAccounts(customer, [account], { name: 'Closed' });
    actions.later().updateCustomer(customer, { email1: email(random) });
  },
  'an account is opened just before the inactivation'({ actions, customer }) {
    actions.addAccounts(customer);
    actions.later().inactivate(customer);
  },
  'several accounts in one action'({ actions, customer }) {
    actions.newCustomer({}, 3);
    actions.addAccounts(customer, 2);
    actions.later().updateAccounts(customer, customer.accounts.slice(0, 2), { taxStatus: '2' });
    actions.later().closeAccounts(customer, customer.accounts.slice(-2));
  },
};
