import { connect, fileNode, node, schema } from '../../item.ts';

const ERRORS = ['errorCode', 'errorMessage'];

/** A node whose rows go to `NAME.out`, and with `rejects` whose rejects go to `NAME.bad`. */
export function saved(name, settings, columns, { rejects = false } = {}) {
  const sink = (ending, all, connector) => {
    const writer = `tFileOutputDelimited_${(written += 1)}`;
    return [
      fileNode(writer, all, `${name}.${ending}`),
      connect(name, writer, `${ending}${name.split('_')[1]}_${name.length}`, connector),
    ];
  };
  return [
    node(name, settings, schema(columns), schema([...columns, ...ERRORS], 'REJECT')),
    ...sink('out', columns, 'FLOW'),
    ...(rejects ? sink('bad', [...columns, ...ERRORS], 'REJECT') : []),
  ];
}
let written = 100;
