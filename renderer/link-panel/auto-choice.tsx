import { WandSparkles } from 'lucide-react';
import type { ReactNode } from 'react';

export function AutoChoice({ children }: { children: ReactNode }) {
  return (
    <p className="auto-choice">
      <WandSparkles />
      <span className="message">{children}</span>
    </p>
  );
}
