// Small Talend projects, as files by their paths.

import { connect, fileNode, item, node, rowsNode, schema, tag } from '../item.ts';

export const placed = (xml, x, y) => xml.replace('posX="0" posY="0"', `posX="${x}" posY="${y}"`);

export const writing = (file, line = '1') =>
  item(
    rowsNode('tFixedFlowInput_1', ['id String'], [line]),
    fileNode('tFileOutputDelimited_1', ['id String'], file),
    connect('tFixedFlowInput_1', 'tFileOutputDelimited_1', 'row1'),
  );

export const calling = (name, id = '') =>
  item(node('tRunJob_1', { PROCESS: name, 'PROCESS:PROCESS_TYPE_PROCESS': id }));

export const unknown = (settings = {}) =>
  item(
    node('tSAPInput_1', settings, schema(['id String'])),
    fileNode('tFileOutputDelimited_1', ['id String'], '/srv/out/sap.csv'),
    connect('tSAPInput_1', 'tFileOutputDelimited_1', 'row1'),
  );

export const properties = ({ type = 'ProcessItem', deleted = false, ...attributes }) =>
  tag(
    'xmi:XMI',
    {},
    tag('TalendProperties:Property', attributes),
    tag('TalendProperties:ItemState', { deleted }),
    tag(`TalendProperties:${type}`),
  );
