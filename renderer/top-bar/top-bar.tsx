import { Moon, Sun } from 'lucide-react';
import { switchTheme, useTheme } from '../app/theme.ts';
import { IconButton } from '../controls/icon-button.tsx';
import logo from '../icon.svg';
import type { OpenJob } from '../state/open-job.ts';
import { JobActions } from './job-actions.tsx';
import { JobTabs } from './job-tabs.tsx';
import './top-bar.css';

export function TopBar({ open }: { open: OpenJob | undefined }) {
  const isDark = useTheme() === 'dark';
  return (
    <header className="top-bar">
      <h1>
        <img src={logo} alt="" width={18} height={18} />
        Millrace
      </h1>
      <JobTabs />
      <IconButton icon={isDark ? Sun : Moon} label={isDark ? 'Light theme' : 'Dark theme'} onClick={switchTheme} />
      {open && <JobActions open={open} />}
    </header>
  );
}
