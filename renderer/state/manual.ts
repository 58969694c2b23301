import { create } from 'zustand';

export interface ManualPlace {
  /** A file in docs/. */
  readonly page: string;
  readonly section?: string;
}

/** `place` is set while the manual is open. */
export const useManual = create<{ place?: ManualPlace; last: ManualPlace }>(() => ({ last: { page: 'studio.md' } }));

export function openManual(page: string, section?: string): void {
  useManual.setState({ place: { page, section }, last: { page, section } });
}

export function returnToManual(): void {
  useManual.setState(({ last }) => ({ place: last }));
}

export function closeManual(): void {
  useManual.setState({ place: undefined });
}
