// In Talend a `set` holds for all that later uses the connection. Here each subjob has a session of its own.

import type { ScriptStatement } from '../../../../model/values/sql-statements.ts';
import { planOf } from '../../control/plan.ts';
import type { TalendNode } from '../../item/process.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { connectionNameOf, isWriter, roleOf } from './kinds.ts';
import { sharedNameOf } from './shared-connections.ts';

const LASTS = /^(?:set\s+(?!global\b|names\b|sql_safe_updates\b|client_encoding\b)|pragma\s+foreign_keys\s*=)/i;
const FOREIGN_KEYS = /^(?:set|pragma)\s+(?:session\s+|@@)?foreign_key(?:s|_checks)\s*=/i;
/** Which is how a session starts. */
const CHECKS_KEYS = /^set\b.*=\s*(?:1|on|true)$/is;

export function refuseLastingSettings(step: Step, holder: TalendNode, script: readonly ScriptStatement[]): void {
  const { node, conversion } = step;
  const restores = CHECKS_KEYS.test(script.findLast(({ code }) => FOREIGN_KEYS.test(code))?.code ?? '');
  if (holder === node || !script.some(({ code }) => LASTS.test(code) && !(restores && FOREIGN_KEYS.test(code)))) return;
  const { nodes } = planOf(conversion.source);
  const follower = nodes
    .slice(nodes.indexOf(node) + 1)
    .find((other) =>
      other.component === 'tRunJob'
        ? sharedNameOf(holder) !== undefined
        : connectionNameOf(other) === holder.name && (isWriter(other) || roleOf(other) === 'Input'),
    );
  if (follower)
    throw new Unconvertible(
      `It sets something for the connection, which here would not hold for \`${follower.name}\`. Put it in one run-sql with the statements that need it.`,
    );
}
