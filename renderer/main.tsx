import './app/zod-without-eval.ts';
import '@fontsource-variable/inter';
import '@fontsource-variable/jetbrains-mono';
import './app/theme.css';
import './controls/controls.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './app/app.tsx';
import { restorePanels } from './app/panels.ts';
import { followTheme } from './app/theme.ts';
import { listenForPaths, listenToWindow } from './app/window-events.ts';
import { ManualDialog } from './manual/manual-dialog.tsx';
import { checkWhileEditing } from './state/checking.ts';
import { attempt } from './state/dialog.ts';
import { loadStudio } from './state/project.ts';

followTheme();
restorePanels();
listenToWindow();
checkWhileEditing();
attempt(() => loadStudio().finally(listenForPaths));

createRoot(document.getElementById('root') ?? document.body).render(
  <StrictMode>
    <App />
    <ManualDialog />
  </StrictMode>,
);
