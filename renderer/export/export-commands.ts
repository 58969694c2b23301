import { create } from 'zustand';
import { useTheme, type Theme } from '../app/theme.ts';
import type { Command } from '../commands/command.ts';
import type { OpenJob } from '../state/open-job.ts';
import { downloadScript, exportScriptToFolder } from './script.ts';

/** Until the user chooses one, a picture has the studio's theme. */
export const usePictureTheme = create<{ theme?: Theme }>(() => ({}));

const EXPORT = {
  group: 'Job',
  isOffered: (open: OpenJob | undefined) => Object.keys(open?.job?.nodes ?? {}).length > 0,
} as const;

async function downloadPicture(format: 'svg' | 'png'): Promise<void> {
  const pictures = await import('./picture-files.tsx');
  await pictures.downloadPicture(format, usePictureTheme.getState().theme ?? useTheme.getState());
}

export const EXPORT_COMMANDS = {
  script: { ...EXPORT, title: 'Export the script to run', keys: ['Mod+E'], run: () => downloadScript('mjs') },
  source: { ...EXPORT, title: 'Export the TypeScript', keys: ['Mod+Alt+X'], run: () => downloadScript('ts') },
  folder: { ...EXPORT, title: 'Export the script into a folder', keys: ['Mod+Shift+E'], run: exportScriptToFolder },
  svg: { ...EXPORT, title: 'Export the canvas as SVG', keys: ['Mod+Alt+V'], run: () => downloadPicture('svg') },
  png: { ...EXPORT, title: 'Export the canvas as PNG', keys: ['Mod+Alt+P'], run: () => downloadPicture('png') },
} satisfies Record<string, Command>;
