import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';
import { IconButton } from '../controls/icon-button.tsx';
import type { Command } from './command.ts';
import { start, tipOf } from './start.ts';

interface Props extends Omit<ComponentProps<'button'>, 'command'> {
  readonly icon: LucideIcon;
  readonly command: Command;
}

export function CommandButton({ command, ...button }: Props) {
  return <IconButton label={command.title} title={tipOf(command)} onClick={() => start(command)} {...button} />;
}
