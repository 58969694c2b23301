import { ArrowUp, Plus, X } from 'lucide-react';
import type { SortKey } from '../../model/order.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { Picker } from '../controls/picker.tsx';

interface Props {
  readonly label: string;
  readonly keys: readonly SortKey[];
  readonly columns: readonly string[];
  /** Each key has a direction and a place for nulls. */
  readonly isOrder?: boolean;
  readonly least?: number;
  readonly most?: number;
  readonly onChange: (keys: readonly SortKey[]) => void;
}

export function KeyList({ label, keys, columns, isOrder, least = 0, most = Infinity, onChange }: Props) {
  const unused = columns.filter((name) => !keys.some(({ column }) => column === name));
  return (
    <div className="key-list" role="group" aria-label={label}>
      {keys.map((key, at) => {
        const change = (changed: Partial<SortKey>) => onChange(keys.with(at, { ...key, ...changed }));
        const { column, order, nulls } = key;
        return (
          <div key={at} className="key">
            <select
              className="input code"
              aria-label={`Key ${at + 1}`}
              title={column}
              value={column}
              onChange={({ target }) => change({ column: target.value })}
            >
              {[column, ...unused].map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
            {isOrder && (
              <>
                <button
                  className="pill"
                  title="Switch the direction"
                  onClick={() => change({ order: order === 'desc' ? undefined : 'desc' })}
                >
                  {order === 'desc' ? 'descending' : 'ascending'}
                </button>
                <button
                  className="pill"
                  title="Switch the place of nulls"
                  onClick={() => change({ nulls: nulls === 'last' ? undefined : 'last' })}
                >
                  nulls {nulls ?? 'first'}
                </button>
              </>
            )}
            {keys.length > 1 && (
              <IconButton
                icon={ArrowUp}
                label={`Move ${column} up`}
                disabled={at === 0}
                onClick={() => onChange(keys.toSpliced(at, 1).toSpliced(at - 1, 0, key))}
              />
            )}
            {keys.length > least && (
              <IconButton icon={X} label={`Remove ${column}`} onClick={() => onChange(keys.toSpliced(at, 1))} />
            )}
          </div>
        );
      })}
      {keys.length < most && (
        <Picker
          className="text-button"
          label="Add key"
          choices={unused.map((column) => ({ label: column, choose: () => onChange([...keys, { column }]) }))}
        >
          <Plus /> Add key
        </Picker>
      )}
    </div>
  );
}
