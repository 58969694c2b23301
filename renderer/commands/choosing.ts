// A list to search and choose from, which the command palette and the canvas's popups share.

import type { ReactNode } from 'react';
import { create } from 'zustand';

export interface Choice {
  readonly title: string;
  readonly group?: string;
  readonly icon?: ReactNode;
  readonly detail?: string;
  readonly keys?: string;
  /** Other names that a search finds it by. */
  readonly aliases?: readonly string[];
  readonly choose: () => void;
}

export interface Choosing {
  readonly label: string;
  readonly placeholder: string;
  readonly nothingFound: string;
  /** In the window. Without it, the list opens at the top. */
  readonly at?: { readonly x: number; readonly y: number };
  readonly query?: string;
  readonly choicesFor: (query: string) => readonly Choice[];
}

export const useChoosing = create<{ choosing?: Choosing }>(() => ({}));

export function offerChoices(choosing: Choosing): void {
  useChoosing.setState({ choosing });
}

/** Those that hold every word of the query, the closest first. */
export function matching(choices: readonly Choice[], query: string): Choice[] {
  const wanted = query.trim().toLowerCase();
  if (wanted === '') return [...choices];
  const words = wanted.split(/\s+/);
  const rankOf = ({ title, aliases = [], detail = '', group = '' }: Choice) => {
    // What stands in brackets only tells two choices of one name apart.
    const names = [title, title.replace(/ \(.*\)$/, ''), ...aliases].map((name) => name.toLowerCase());
    const all = [...names, detail, group].join(' ').toLowerCase();
    return [
      names[0] === wanted,
      names.includes(wanted),
      names[0]?.startsWith(wanted),
      names.some((name) => name.includes(wanted)),
      words.every((word) => all.includes(word)),
    ].indexOf(true);
  };
  return choices
    .map((choice) => ({ choice, rank: rankOf(choice) }))
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank)
    .map(({ choice }) => choice);
}
