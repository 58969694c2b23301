// The nodes that open, commit and close a connection. They add no node: `groupTransactions` gives them their meaning.

import { flowsInto } from '../../conversion.ts';
import { nodeNamed } from '../../item/process.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { databaseOf } from './database.ts';
import { roleOf } from './kinds.ts';
import { passOn } from './outcomes.ts';

export function tDBConnection(step: Step): void {
  step.settings.ignore('AUTO_COMMIT', 'USE_SHARED_CONNECTION', 'SHARE_IDENTITY_SETTING');
  const { target } = databaseOf(step);
  const isWatched = step.conversion.source.connections.some(
    ({ source, connector }) => source === step.node.name && connector.endsWith('_ERROR'),
  );
  if (isWatched) step.add({ component: 'run-sql', description: 'Tries the connection.', ...target, sql: 'select 1' });
}

export function tDBEnding(step: Step): void {
  const { source, draft } = step.conversion;
  const closes = step.settings.flag('CLOSE', true);
  const [input] = step.inputs;
  if (input === undefined) return;
  const from = nodeNamed(source, input.connection.source);
  const isOneRow = roleOf(from) === 'Row' && flowsInto(step.conversion, input.connection.source).length === 0;
  if (closes && !isOneRow && roleOf(step.node) === 'Commit')
    throw new Unconvertible('It closes the connection at its first row, so Talend loses the others. Remove this node.');
  passOn(step);
  draft.links.delete(input.name);
}
