import { lazy } from 'react';

/** Monaco is most of the page's code, so it loads when an editor is first shown. */
export const TextEditor = lazy(() => import('./text-editor.tsx'));
