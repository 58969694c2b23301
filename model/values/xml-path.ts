// The part of XPath that can be followed while a document streams by.

import type { Column } from './column.ts';
import { showValue } from './row-error.ts';
import { toXmlName, XML_NAME } from './xml-name.ts';

/** `local` is `*` for any name. */
export interface NameTest {
  readonly prefix?: string;
  readonly local: string;
}

export interface XmlPathStep {
  /** As it was written, so that equal steps can be told. */
  readonly text: string;
  readonly name: NameTest;
  /** Attributes that the element must have, with that value if one is given. */
  readonly having: readonly { readonly name: NameTest; readonly value?: string }[];
  /** From 1, among the siblings that pass the other tests. */
  readonly position?: number;
  /** Whether it follows `//`, and so may stand at any depth. */
  readonly isDeep: boolean;
}

export interface ValuePath {
  /** How many levels above the record it starts. */
  readonly up: number;
  readonly steps: readonly XmlPathStep[];
  /** What it takes from the element that it reaches: an attribute, its value, or what a function gives. */
  readonly take: NameTest | 'value' | (typeof FUNCTIONS)[number];
}

/** Finishes a sentence about the path. */
export interface PathFault {
  readonly fault: string;
}

const FUNCTIONS = ['text()', 'string()', 'name()', 'position()'] as const;
const QUALIFIED = `(?:(${XML_NAME}):)?(${XML_NAME}|\\*)`;
const HAVING = `\\[\\s*@${QUALIFIED}\\s*(?:=\\s*(?:'([^']*)'|"([^"]*)")\\s*)?\\]`;
const STEP = new RegExp(`^${QUALIFIED}(?<having>(?:${HAVING})*)(?:\\[\\s*(?<position>[1-9]\\d{0,8})\\s*\\])?$`, 'u');
const ATTRIBUTE = new RegExp(`^@(?:(${XML_NAME}):)?(${XML_NAME})$`, 'u');

/** A path that does not start with `/` may start at any depth. */
export function parseLoop(path: string): readonly XmlPathStep[] | PathFault {
  const parts = split(path.startsWith('/') ? path.slice(1) : `/${path}`);
  const steps: XmlPathStep[] = [];
  for (const [at, part] of parts.entries()) {
    if (part === '' && at < parts.length - 1) continue;
    const step = parseStep(part, parts[at - 1] === '');
    if (step === undefined) return badStep(part, 'A loop leads to elements, as /orders/order and //order do');
    steps.push(step);
  }
  return steps;
}

/** A column's name serves as its path. If it is no path, it names the element that `write-xml` would make of it. */
export function pathOfColumn({ name, from }: Pick<Column, 'name' | 'from'>): ValuePath | PathFault {
  const path = parseValuePath(from ?? name);
  return 'fault' in path && from === undefined ? parseValuePath(toXmlName(name)) : path;
}

function parseValuePath(path: string): ValuePath | PathFault {
  const parts = split(path).filter((part) => part !== '.');
  if (parts.includes('')) {
    return { fault: 'must lead from the record step by step, as address/city and ../@id do, with no / at either end' };
  }
  let up = 0;
  while (parts[up] === '..') up++;
  const last = parts.at(-1) ?? '';
  const [, prefix, local] = ATTRIBUTE.exec(last) ?? [];
  const take = local === undefined ? FUNCTIONS.find((name) => name === last) : { prefix, local };
  const steps: XmlPathStep[] = [];
  for (const part of parts.slice(up, take === undefined ? undefined : -1)) {
    const step = parseStep(part, false);
    if (step === undefined) return badStep(part, "Steps look like city, @id, .., phone[2] or phone[@type='home']");
    steps.push(step);
  }
  return { up, steps, take: take ?? 'value' };
}

/** At each `/` outside quotes. */
function split(path: string): string[] {
  return [...`${path}/`.matchAll(/((?:'[^']*'|"[^"]*"|[^/])*)\//g)].map(([, part = '']) => part.trim());
}

function parseStep(text: string, isDeep: boolean): XmlPathStep | undefined {
  const match = STEP.exec(text);
  if (match === null) return undefined;
  const [, prefix, local = ''] = match;
  const { having = '', position } = match.groups ?? {};
  return {
    text,
    name: { prefix, local },
    having: [...having.matchAll(new RegExp(HAVING, 'gu'))].map(([, prefix, local = '', single, double]) => ({
      name: { prefix, local },
      value: single ?? double,
    })),
    position: position === undefined ? undefined : Number(position),
    isDeep,
  };
}

function badStep(part: string, advice: string): PathFault {
  return {
    fault: `has ${part === '' ? 'an empty step' : `the step ${showValue(part)}`}, which cannot be followed. ${advice}`,
  };
}
