import { create } from 'zustand';

export interface ManualPlace {
  /** A file in docs/. */
  readonly page: string;
  readonly section?: string;
}

export const useManual = create<{ place?: ManualPlace }>(() => ({}));

export function openManual(page: string, section?: string): void {
  useManual.setState({ place: { page, section } });
}

export function closeManual(): void {
  useManual.setState({ place: undefined });
}
