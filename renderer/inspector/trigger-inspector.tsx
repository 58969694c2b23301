import { Zap } from 'lucide-react';
import { formatPath } from '../../model/diagnostic.ts';
import { subjobOf } from '../../model/edits/links.ts';
import { setTriggerCondition, setTriggerOutcome } from '../../model/edits/triggers.ts';
import type { Job, Trigger } from '../../model/job.ts';
import { triggerProblems } from '../canvas/flow-elements.ts';
import { Message } from '../controls/message.tsx';
import { ExpressionField } from '../expression/expression-field.tsx';
import { FieldProblems } from '../forms/field-problems.tsx';
import { editJob } from '../state/editing.ts';
import type { OpenJob } from '../state/open-job.ts';

const KINDS: readonly { on: Trigger['on']; words: string }[] = [
  { on: 'ok', words: 'has succeeded' },
  { on: 'error', words: 'has failed' },
  { on: 'if', words: 'has succeeded, and a condition holds' },
  { on: 'body', words: 'runs its body' },
];

const CONDITION_HELP = 'It can read `context`, `counts.LINK`, `totals.LINK`, `errors.NODE` and `run`.';

export function TriggerInspector({ open, job, index }: { open: OpenJob; job: Job; index: number }) {
  const trigger = job.triggers?.[index];
  if (trigger === undefined) return null;
  const hasBody = [...subjobOf(job, trigger.from)].some((node) => open.outline.nodes[node]?.opens === 'body');
  const kinds = KINDS.filter(({ on }) => on !== 'body' || hasBody || trigger.on === 'body');
  const path = ['triggers', index, 'condition'];
  return (
    <>
      <header>
        <span className="component-icon" data-tone="trigger">
          <Zap />
        </span>
        <h2 className="title">Trigger</h2>
      </header>
      <div className="inspector-body">
        <label className="field">
          <span className="message">
            Start the subjob of <code>{trigger.to}</code> when that of <code>{trigger.from}</code>
          </span>
          <select
            className="input"
            value={trigger.on}
            onChange={({ target }) =>
              editJob((now) => setTriggerOutcome(now, index, kinds[target.selectedIndex]?.on ?? 'ok'))
            }
          >
            {kinds.map(({ on, words }) => (
              <option key={on} value={on}>
                {words}
              </option>
            ))}
          </select>
        </label>
        {trigger.on === 'if' && (
          <div className="field">
            <span>Condition</span>
            <ExpressionField
              key={index}
              {...{ node: '', path, label: 'Condition', value: trigger.condition ?? '' }}
              onText={(text) => editJob((now) => setTriggerCondition(now, index, text), { gesture: formatPath(path) })}
            />
            <p className="muted">
              <Message text={CONDITION_HELP} />
            </p>
          </div>
        )}
        <FieldProblems problems={triggerProblems(open.outline.diagnostics, index)} />
      </div>
    </>
  );
}
