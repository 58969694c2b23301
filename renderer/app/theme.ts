import { create } from 'zustand';
import { preferences } from '../state/preferences.ts';

export type Theme = 'light' | 'dark';

const STORAGE_KEY = 'theme';
const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

export const useTheme = create<Theme>(wantedTheme);

export function followTheme(): void {
  applyTheme();
  systemIsDark.addEventListener('change', applyTheme);
}

/** Switching back to the system's theme follows the system again. */
export function switchTheme(): void {
  const other = useTheme.getState() === 'dark' ? 'light' : 'dark';
  if (other === systemTheme()) preferences.removeItem(STORAGE_KEY);
  else preferences.setItem(STORAGE_KEY, other);
  applyTheme();
}

function applyTheme(): void {
  document.documentElement.dataset.theme = wantedTheme();
  useTheme.setState(wantedTheme(), true);
}

function wantedTheme(): Theme {
  const chosen = preferences.getItem(STORAGE_KEY);
  return chosen === 'light' || chosen === 'dark' ? chosen : systemTheme();
}

function systemTheme(): Theme {
  return systemIsDark.matches ? 'dark' : 'light';
}
