import { ChevronDown } from 'lucide-react';
import { TYPE_KINDS } from '../../model/values/column.ts';
import { Picker } from '../controls/picker.tsx';

/** A decimal needs its digits. The field beside the picker can change them, and give a string its length. */
const TYPES = TYPE_KINDS.map((kind) => (kind === 'decimal' ? 'decimal(12,2)' : kind));

export function TypePicker({ label, onChoose }: { label: string; onChoose: (type: string) => void }) {
  const choices = TYPES.map((type) => ({ label: type, choose: () => onChoose(type) }));
  return (
    <Picker className="icon-button" label={`Choose a ${label.toLowerCase()}`} choices={choices}>
      <ChevronDown />
    </Picker>
  );
}
