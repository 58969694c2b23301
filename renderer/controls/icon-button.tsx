import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';

interface Props extends ComponentProps<'button'> {
  readonly icon: LucideIcon;
  readonly label: string;
}

export function IconButton({ icon: Icon, label, ...button }: Props) {
  return (
    <button type="button" className="icon-button" aria-label={label} title={label} {...button}>
      <Icon />
    </button>
  );
}
