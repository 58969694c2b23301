// The marketing agency's list, which arrives whole in every batch.
import type { Batch } from './calendar.ts';
import type { Customer } from './customers.ts';
import type { Output } from './output.ts';
import { type Random, times } from './random.ts';
import { letter, person, type Person, phrase, untidy } from './words.ts';

export interface Prospect {
  readonly agencyId: string;
  person: Person;
  profile: Profile;
  /** Whether the next file has it. The warehouse remembers it either way. */
  listed: boolean;
}

type Profile = ReturnType<typeof newProfile>;

export class Prospects {
  readonly all: Prospect[] = [];
  private written = 0;
  private readonly byKey = new Map<string, Prospect>();
  private readonly random: Random;

  /** About three customers in four are on the list, and a few more under an address that they have left. */
  constructor(random: Random, customers: readonly Customer[], count: number) {
    this.random = random;
    const known = customers.flatMap(({ details, firstDetails }): Person[] => {
      if (random.chance(0.75)) return [details];
      return random.chance(0.3) ? [random.pick([firstDetails, nearMiss(details)])] : [];
    });
    const strangers = times(count - known.length, () => person(random));
    for (const who of random.shuffled([...known, ...strangers])) this.add(this.matching(who) ? person(random) : who);
  }

  /** The person must not be on the list yet, as no two prospects may share a match key. */
  add(who: Person): Prospect {
    const { random } = this;
    const prospect = {
      agencyId: `${letter(random)}${letter(random)}${letter(random)}${this.all.length}`,
      person: random.chance(0.5) ? who : recased(who, random.chance(0.5)),
      profile: newProfile(random, this.all.length),
      listed: true,
    };
    this.all.push(prospect);
    this.byKey.set(matchKey(who), prospect);
    return prospect;
  }

  matching(who: Person): Prospect | undefined {
    return this.byKey.get(matchKey(who));
  }

  move(prospect: Prospect, who: Person): void {
    this.byKey.delete(matchKey(prospect.person));
    this.byKey.set(matchKey(who), prospect);
    prospect.person = who;
  }

  write(output: Output, batch: Batch, customers: readonly Customer[]): void {
    const matched = new Set(customers.map(({ details }) => this.matching(details)));
    const listed = this.all.filter((prospect) => prospect.listed);
    output.source(batch, 'Prospect.csv', (file) => {
      for (const prospect of listed) file.row(csvRow(prospect));
      const matching = listed.filter((prospect) => matched.has(prospect)).length;
      return { Prospect: { P_RECORDS: file.rows, P_C_MATCHING: matching, P_NEW: this.all.length - this.written } };
    });
    this.written = this.all.length;
  }
}

function matchKey(who: Person): string {
  return [who.lastName, who.firstName, who.line1, who.line2, who.postalCode].join('|').toUpperCase();
}

function recased(who: Person, upper: boolean): Person {
  const recase = (text: string): string => (upper ? text.toUpperCase() : text.toLowerCase());
  return {
    ...who,
    lastName: recase(who.lastName),
    firstName: recase(who.firstName),
    line1: recase(who.line1),
    line2: recase(who.line2),
    postalCode: recase(who.postalCode),
  };
}

/** Would match if fields were trimmed, or if a NULL matched anything. */
function nearMiss(who: Person): Person {
  return who.line2 === '' ? { ...who, line1: ` ${who.line1}` } : { ...who, line2: '' };
}

function newProfile(random: Random, index: number) {
  // One figure in five lies on or beside a limit of the marketing nameplate.
  const figure = (least: number, greatest: number, ...limits: number[]): string =>
    random.orEmpty(random.chance(0.2) ? random.pick(limits) + random.int(-1, 1) : random.int(least, greatest));
  const employer = phrase(random, 2);
  return {
    middleInitial: random.orEmpty(letter(random), 0.3),
    gender: random.orEmpty(random.pick(['M', 'F', 'M', 'F', 'm', 'f', 'x'])),
    phone: random.orEmpty(`1-${random.digits(3)}-555-${random.digits(4)}`),
    income: figure(10_000, 350_000, 50_000, 200_000),
    cars: figure(0, 4, 3),
    children: figure(0, 4, 3),
    maritalStatus: random.orEmpty(random.pick(['S', 'M', 'D', 'W', 'U'])),
    age: figure(18, 90, 25, 45),
    creditRating: figure(450, 850, 600),
    ownOrRent: random.orEmpty(random.pick(['O', 'R', 'U'])),
    employer: [`"${employer}" Stores`, `${employer}, Inc.`][index % 50] ?? random.orEmpty(untidy(random, employer)),
    creditCards: figure(0, 9, 5, 7),
    netWorth: figure(0, 2_500_000, 100_000, 1_000_000),
  };
}

function csvRow({ agencyId, person: who, profile }: Prospect): string {
  const fields = [
    [agencyId, who.lastName, who.firstName, profile.middleInitial, profile.gender],
    [who.line1, who.line2, who.postalCode, who.city, who.state, who.country, profile.phone],
    [profile.income, profile.cars, profile.children, profile.maritalStatus, profile.age, profile.creditRating],
    [profile.ownOrRent, profile.employer, profile.creditCards, profile.netWorth],
  ].flat();
  return fields.map((field) => (/[",]/.test(field) ? `"${field.replaceAll('"', '""')}"` : field)).join(',');
}
