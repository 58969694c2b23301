// The project's own components that cannot be offered, and why.

import { ShieldQuestionMark } from 'lucide-react';
import { counted } from '../../model/values/counted.ts';
import { Message } from '../controls/message.tsx';
import { SeverityIcon } from '../controls/severity-icon.tsx';
import { attempt } from '../state/dialog.ts';
import { useOwnComponents } from '../state/own-components.ts';
import { askToLoadComponents } from '../state/permission.ts';

export function Unloaded() {
  const broken = useOwnComponents((own) => own.broken);
  return (
    <>
      <TrustButton />
      {broken.map(({ name, fault }) => (
        <details key={name} className="palette-broken">
          <summary className="side-row">
            <SeverityIcon severity="error" />
            <span className="clip">{name}</span>
          </summary>
          <p>
            <Message text={fault} />
          </p>
        </details>
      ))}
    </>
  );
}

/** With a `component`, it shows only if that one is waiting. */
export function TrustButton({ component }: { component?: string }) {
  const untrusted = useOwnComponents((own) => own.untrusted);
  if (component === undefined ? untrusted.length === 0 : !untrusted.includes(component)) return null;
  return (
    <button className="button trust-button" onClick={() => attempt(askToLoadComponents)}>
      <ShieldQuestionMark />
      <span className="clip">
        {component === undefined ? `Load ${counted(untrusted.length, 'component')}…` : 'Trust the project…'}
      </span>
    </button>
  );
}
