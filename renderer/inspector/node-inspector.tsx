import { componentOf } from '../../model/edits/link-lists.ts';
import { nameFault } from '../../model/edits/names.ts';
import type { Job } from '../../model/job.ts';
import type { SettingSchema } from '../../model/setting-schemas.ts';
import { openSelected } from '../canvas/opening.ts';
import { ComponentIcon } from '../controls/component-icon.tsx';
import { DraftInput } from '../controls/draft-input.tsx';
import { Message } from '../controls/message.tsx';
import { FormContext, formOf } from '../forms/form.ts';
import { Hint } from '../forms/hint.tsx';
import { Setting } from '../forms/setting.tsx';
import { ComponentLinks } from '../manual/component-links.tsx';
import { hasMapEditor } from '../map-editor/opening.ts';
import { TrustButton } from '../palette/unloaded.tsx';
import { ProblemCard } from '../problems/problem-card.tsx';
import { calledFile } from '../state/called-job.ts';
import { nameNode } from '../state/editing.ts';
import type { OpenJob } from '../state/open-job.ts';
import { isError, problemsOnNode } from '../state/problems.ts';
import { useComponents } from '../state/store.ts';
import { MapSummary } from './map-summary.tsx';
import { SequentialSwitch } from './sequential-switch.tsx';
import { StraySettings } from './stray-settings.tsx';

const DESCRIPTION: SettingSchema = { type: 'string', title: 'Description', unset: 'What this node is for' };

const HOW_TO_TRIGGER = 'To draw a trigger, drag from the middle of this node’s lower edge to a node of another subjob.';

export function NodeInspector({ open, job, name }: { open: OpenJob; job: Job; name: string }) {
  const components = useComponents();
  const component = componentOf(job, components, name);
  const node = job.nodes[name];
  if (node === undefined) return null;
  const schema: SettingSchema = {
    ...component?.settings,
    type: 'object',
    properties: { ...component?.settings.properties, description: DESCRIPTION },
  };
  return (
    <>
      <header>
        <ComponentIcon component={component} />
        <DraftInput
          className="input title"
          aria-label="Node name"
          value={name}
          faultOf={(draft) => nameFault(draft, Object.keys(job.nodes))}
          onCommit={(to) => nameNode(name, to)}
        />
      </header>
      <div className="inspector-body">
        {component && (
          <p className="muted">
            <strong>{component.title}.</strong> <Message text={component.description} />
            <ComponentLinks component={component.name} />
          </p>
        )}
        {component?.opens && !job.triggers?.some(({ from }) => from === name) && <Hint text={HOW_TO_TRIGGER} />}
        <TrustButton component={node.component} />
        {calledFile(open, name) !== undefined && (
          <button className="button primary open-editor" onClick={openSelected}>
            Open the job
          </button>
        )}
        {problemsOnNode(open.outline.diagnostics, name).map(
          (problem, at) => !isError(problem) && <ProblemCard key={at} file={open.file} problem={problem} />,
        )}
        <FormContext value={formOf(job, open, components, name)}>
          {hasMapEditor(open, name) ? (
            <>
              <MapSummary node={node} />
              <Setting
                schema={DESCRIPTION}
                path={['description']}
                value={node.description}
                label="Description"
                isRequired={false}
              />
            </>
          ) : (
            <Setting schema={schema} path={[]} value={node} label={name} isRequired />
          )}
          <StraySettings node={node} />
        </FormContext>
        {component?.family === 'transform' && (
          <SequentialSwitch
            name={name}
            node={node}
            checked={open.checkedText === open.text ? open.outline.nodes[name] : undefined}
          />
        )}
      </div>
    </>
  );
}
