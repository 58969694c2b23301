import { create } from 'zustand';

interface CanvasState {
  /** The name or the note that is being typed in place. */
  readonly editing?: { readonly node?: string; readonly link?: string; readonly note?: number };
  /** The link that what is being dragged would be put into. */
  readonly spliceLink?: string;
  /** A job stays fitted as the panels around it grow and shrink, until the user takes over the view. */
  readonly isTakenOver?: boolean;
}

export const useCanvas = create<CanvasState>(() => ({}));

export function offerSplice(spliceLink: string | undefined): void {
  if (useCanvas.getState().spliceLink !== spliceLink) useCanvas.setState({ spliceLink });
}
