// Ten years of the customer management system, as CustomerMgmt.xml.
import { batchDay, DAY, dayAt, dayOf, spread } from './calendar.ts';
import { Actions } from './customer-actions.ts';
import { type Scene, SCENES } from './customer-scenes.ts';
import { XML_END, XML_START } from './customer-xml.ts';
import { type Account, alertCounts, type Brokerage, someChange } from './customers.ts';
import type { Output } from './output.ts';
import { type Random, times } from './random.ts';
import type { Sizes } from './sizes.ts';

/** So many customers come first, so that there is always an open account for the next action. */
const FOUNDING_CUSTOMERS = 60;
const START = dayOf('2007-07-07') * DAY;
const END = batchDay(1) * DAY + DAY / 2;
const LONGEST_SCENE = 10;

export function writeCustomerHistory(output: Output, random: Random, brokerage: Brokerage, sizes: Sizes): void {
  output.source(1, 'CustomerMgmt.xml', (file) => {
    for (const line of XML_START) file.line(line);
    const actions = new Actions(file, brokerage);
    for (let index = 0; index < FOUNDING_CUSTOMERS; index++) {
      actions.now = START + index * 60;
      actions.newCustomer();
    }
    const scenes = planScenes(random, brokerage, sizes);
    scenes.forEach((scene, index) => {
      actions.now = Math.max(actions.now, spread(index + 1, scenes.length, START + DAY, END));
      // A scene does not run past midnight.
      actions.now = Math.max(actions.now, dayAt(actions.now + LONGEST_SCENE) * DAY);
      const account = openAccount(random, brokerage);
      scene({ actions, random, account, customer: account.customer });
    });
    file.line(XML_END);

    const { counts } = actions;
    return {
      DimAccount: {
        CA_ADDACCT: counts.ADDACCT,
        CA_CLOSEACCT: counts.CLOSEACCT,
        CA_UPDACCT: counts.UPDACCT,
        CA_ID_HIST: -1,
      },
      DimCustomer: {
        C_NEW: counts.NEW,
        C_UPDCUST: counts.UPDCUST,
        C_ID_HIST: actions.merged,
        C_INACT: counts.INACT,
        ...alertCounts(
          1,
          brokerage.customers.map(({ firstDetails }) => firstDetails),
        ),
      },
    };
  });
}

function planScenes(random: Random, brokerage: Brokerage, { history }: Sizes): Scene[] {
  const repeat = (count: number, scene: Scene): Scene[] => times(count, () => scene);
  return random.shuffled([
    ...Object.values(SCENES),
    ...repeat(history.newCustomers - FOUNDING_CUSTOMERS, ({ actions }) => {
      actions.newCustomer();
    }),
    ...repeat(history.customerUpdates, ({ actions, customer }) => {
      actions.updateCustomer(customer, someChange(random));
    }),
    ...repeat(history.inactivations, ({ actions, customer }) => {
      actions.inactivate(customer);
    }),
    ...repeat(history.newAccounts, ({ actions, customer }) => {
      actions.addAccounts(customer);
    }),
    ...repeat(history.accountUpdates, ({ actions, customer, account }) => {
      const { broker, name, taxStatus } = brokerage.newTerms();
      actions.updateAccounts(customer, [account], random.pick([{ broker }, { name }, { taxStatus }, { broker, name }]));
    }),
    ...repeat(history.closings, ({ actions, customer, account }) => {
      actions.closeAccounts(customer, [account]);
    }),
  ]);
}

/** Drawn by customer: drawing by account would give ever more accounts to those who have many. */
function openAccount(random: Random, brokerage: Brokerage): Account {
  for (;;) {
    const account = random.pick(random.pick(brokerage.customers).accounts);
    if (account.active) return account;
  }
}
