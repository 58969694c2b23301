import { create } from 'zustand';
import type * as SharedEditor from './shared-editor.ts';

/** Monaco is large, so it arrives only after an expression has first been opened. */
export const useSharedEditor = create<{ shared?: typeof SharedEditor }>(() => ({}));

export function loadSharedEditor(): void {
  // If it cannot be had, the plain field that stands in for it goes on working.
  import('./shared-editor.ts').then((shared) => useSharedEditor.setState({ shared })).catch(reportError);
}
