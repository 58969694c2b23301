import type { Repair } from '../../model/expression-help.ts';
import { Message } from '../controls/message.tsx';

export function repairTitle(repair: Repair): string {
  switch (repair.kind) {
    case 'text':
      return `Use \`${repair.text}\``;
    case 'type':
      return `Make the column \`${repair.type}\``;
    case 'nullable':
      return 'Allow null';
  }
}

/** They leave the focus where it is, so that the user can go on typing. */
export function RepairButtons({ repairs, onRepair }: { repairs: readonly Repair[]; onRepair: (one: Repair) => void }) {
  return repairs.map((repair, at) => (
    <button
      key={at}
      type="button"
      className="link-button repair"
      title={at === 0 ? 'Alt+Enter' : undefined}
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => onRepair(repair)}
    >
      <Message text={repairTitle(repair)} />
    </button>
  ));
}
