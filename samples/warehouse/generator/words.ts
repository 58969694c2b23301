// Made-up names and places.
import { at, type Random, times } from './random.ts';

const SYLLABLES =
  'ba bel cor da dun el fa fen gar hol is jo ka lin lo mar mi nor os pa quin ra ros sa tan tor ul ven wil zo'.split(
    ' ',
  );
const WORDS =
  'amber birch cedar copper delta elm fern field harbor hill iron lake maple meadow mill north oak pine river stone summit valley west willow'.split(
    ' ',
  );
const STREET_KINDS = ['Street', 'Road', 'Avenue', 'Lane', 'Way', 'Court'];
const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';

function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function name(random: Random): string {
  return capitalised(times(random.int(2, 3), () => random.pick(SYLLABLES)).join(''));
}

export function fullName(random: Random): string {
  return `${name(random)} ${name(random)}`;
}

export function phrase(random: Random, words: number): string {
  return times(words, () => capitalised(random.pick(WORDS))).join(' ');
}

export function letter(random: Random): string {
  return LETTERS.charAt(random.int(0, 25));
}

/** Capital letters, different for each number that fits the width. */
export function letterCode(value: number, width: number): string {
  return times(width, (place) => LETTERS.charAt(Math.floor(value / 26 ** (width - 1 - place)) % 26)).join('');
}

/** A word that is different for each number below 720. */
export function distinctName(value: number): string {
  return capitalised(at(SYLLABLES, value % SYLLABLES.length) + at(WORDS, Math.floor(value / SYLLABLES.length)));
}

/** Now and then with a blank at one end, which a reader of delimited files must keep. */
export function untidy(random: Random, text: string): string {
  if (!random.chance(0.04)) return text;
  return random.chance(0.5) ? ` ${text}` : `${text} `;
}

export interface Address {
  line1: string;
  line2: string;
  postalCode: string;
  city: string;
  state: string;
  country: string;
}

export function address(random: Random): Address {
  const canadian = random.chance(0.2);
  return {
    line1: `${random.int(1, 29_999)} ${phrase(random, 2)} ${random.pick(STREET_KINDS)}`,
    line2: random.orEmpty(`${random.pick(['Apt.', 'Suite', 'Block A & B, door'])} ${random.int(1, 999)}`, 0.7),
    postalCode: canadian ? times(3, () => letter(random) + random.digits(1)).join('') : random.digits(5),
    city: name(random) + random.pick(['ton', 'ville', ' Falls', ' Bay']),
    state: letter(random) + letter(random),
    country: random.orEmpty(canadian ? 'Canada' : 'United States of America'),
  };
}

/** What a customer and a prospect are matched by, and the rest of the address. */
export interface Person extends Address {
  lastName: string;
  firstName: string;
}

export function person(random: Random): Person {
  return { lastName: (random.chance(0.03) ? "O'" : '') + name(random), firstName: name(random), ...address(random) };
}
