import type { ReactNode } from 'react';

export interface Choice {
  readonly label: string;
  readonly group?: string;
  readonly choose: () => void;
}

interface Props {
  readonly label: string;
  readonly className: string;
  readonly choices: readonly Choice[];
  readonly children: ReactNode;
}

/** Looks like a button, and opens a list of things to do. */
export function Picker({ label, className, choices, children }: Props) {
  if (choices.length === 0) return null;
  const optionsOf = (group: string | undefined) =>
    choices.map((choice, at) =>
      choice.group === group ? (
        <option key={at} value={at}>
          {choice.label}
        </option>
      ) : null,
    );
  const groups = new Set(choices.flatMap(({ group }) => group ?? []));
  return (
    <span className={`picker ${className}`} title={label}>
      {children}
      <select aria-label={label} value="" onChange={(event) => choices[Number(event.target.value)]?.choose()}>
        <option value="" hidden />
        {optionsOf(undefined)}
        {[...groups].map((group) => (
          <optgroup key={group} label={group}>
            {optionsOf(group)}
          </optgroup>
        ))}
      </select>
    </span>
  );
}
