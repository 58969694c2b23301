// Keeps the checks of the map's cells up with the typing.

import { parseResponse } from 'hono/client';
import { useEffect } from 'react';
import { create } from 'zustand';
import type { CellCheck, CellChecks } from '../../model/expression-help.ts';
import { expressionsApi } from '../expression/expressions-api.ts';
import { activeJob, projectFolder } from '../state/store.ts';
import type { Row } from './sheet.ts';

const PAUSE_MS = 30;

export const useChecks = create<{ cells: CellChecks }>(() => ({ cells: {} }));

export async function checkCells(text: string, node: string, signal?: AbortSignal): Promise<CellChecks> {
  const json = { folder: projectFolder(), file: activeJob()?.file, text, node };
  return (await parseResponse(expressionsApi.cells.$post({ json }, { init: { signal } }))).cells;
}

export function useFreshChecks(text: string, node: string): void {
  useEffect(() => {
    const stop = new AbortController();
    // If the server has gone, Check and Save say so.
    const ask = () => checkCells(text, node, stop.signal).then((cells) => useChecks.setState({ cells }));
    const timer = window.setTimeout(() => void ask().catch(() => undefined), PAUSE_MS);
    return () => {
      window.clearTimeout(timer);
      stop.abort();
    };
  }, [text, node]);
  useEffect(() => () => useChecks.setState({ cells: {} }), []);
}

/** A check of other text says nothing about the row. */
export function checkOf(cells: CellChecks, { expression }: Row): CellCheck | undefined {
  const check = expression && cells[expression.key];
  return check?.source === expression?.source ? check : undefined;
}
