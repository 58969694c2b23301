import { CircleQuestionMark, Moon, Search, Sun } from 'lucide-react';
import { switchTheme, useTheme } from '../app/theme.ts';
import { CommandButton } from '../commands/command-button.tsx';
import { SHOW_COMMANDS } from '../commands/registry.ts';
import { tipOf } from '../commands/start.ts';
import { WINDOW_COMMANDS } from '../commands/window-commands.ts';
import { IconButton } from '../controls/icon-button.tsx';
import logo from '../icon.svg';
import type { OpenJob } from '../state/open-job.ts';
import { JobActions } from './job-actions.tsx';
import { JobTabs } from './job-tabs.tsx';
import { ViewMenu } from './view-menu.tsx';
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
      <div className="window-tools">
        <CommandButton icon={Search} command={SHOW_COMMANDS} />
        <ViewMenu />
        <CommandButton icon={CircleQuestionMark} command={WINDOW_COMMANDS.manual} />
        <IconButton
          icon={isDark ? Sun : Moon}
          label={isDark ? 'Light theme' : 'Dark theme'}
          title={tipOf(WINDOW_COMMANDS.theme)}
          onClick={switchTheme}
        />
      </div>
      {open && <JobActions open={open} />}
    </header>
  );
}
