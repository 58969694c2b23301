import { BoxSelect, Spline, Zap } from 'lucide-react';
import type { ReactNode } from 'react';
import { componentOf } from '../../model/edits/link-lists.ts';
import { setSequential } from '../../model/edits/link-settings.ts';
import type { Job } from '../../model/job.ts';
import { counted } from '../../model/values/counted.ts';
import { ComponentIcon } from '../controls/component-icon.tsx';
import { SeverityIcon } from '../controls/severity-icon.tsx';
import { changeSelection, editJob } from '../state/editing.ts';
import { NOTHING, type OpenJob, type Selection } from '../state/open-job.ts';
import { checkedProblems, problemsOnLink, problemsOnNode, toneOf, type Problem } from '../state/problems.ts';
import { useComponents } from '../state/store.ts';

/** Lists what is selected, and edits what the nodes have in common. */
export function SelectionInspector({ open, job }: { open: OpenJob; job: Job }) {
  const components = useComponents();
  const { selection, outline } = open;
  const { nodes, links, triggers } = selection;
  const problems = checkedProblems(open);
  const transforms = nodes.filter((name) => componentOf(job, components, name)?.family === 'transform');
  const sequential = transforms.filter((name) => job.nodes[name]?.sequential === true);
  const counts = Object.entries({ node: nodes, link: links, trigger: triggers })
    .filter(([, all]) => all.length > 0)
    .map(([noun, all]) => counted(all.length, noun));
  return (
    <>
      <header>
        <span className="component-icon" data-tone="job">
          <BoxSelect />
        </span>
        <h2 className="title clip">{counts.join(', ')} selected</h2>
      </header>
      <div className="inspector-body">
        <ul aria-label="Selected">
          {nodes.map((name) => (
            <Selected
              key={name}
              icon={<ComponentIcon component={componentOf(job, components, name)} />}
              name={name}
              detail={outline.nodes[name]?.summary}
              problems={problemsOnNode(problems, name)}
              alone={{ nodes: [name] }}
            />
          ))}
          {links.map((name) => (
            <Selected
              key={`link ${name}`}
              icon={<Spline />}
              name={name}
              detail={endsOf(job.links?.[name])}
              problems={problemsOnLink(problems, name)}
              alone={{ links: [name] }}
            />
          ))}
          {triggers.map((at) => (
            <Selected
              key={at}
              icon={<Zap />}
              name="Trigger"
              detail={endsOf(job.triggers?.[at])}
              problems={[]}
              alone={{ triggers: [at] }}
            />
          ))}
        </ul>
        {transforms.length > 0 && (
          <div className="field">
            <label className="check">
              <input
                type="checkbox"
                checked={sequential.length === transforms.length}
                ref={(box) => {
                  if (box) box.indeterminate = sequential.length > 0 && sequential.length < transforms.length;
                }}
                onChange={({ target }) =>
                  editJob((now) => transforms.reduce((next, name) => setSequential(next, name, target.checked), now))
                }
              />
              Sequential
            </label>
            <p className="hint">For {transforms.join(', ')}.</p>
          </div>
        )}
      </div>
    </>
  );
}

function endsOf(ends: { from: string; to: string } | undefined): string | undefined {
  return ends && `${ends.from} → ${ends.to}`;
}

interface SelectedProps {
  readonly icon: ReactNode;
  readonly name: string;
  readonly detail: string | undefined;
  readonly problems: readonly Problem[];
  readonly alone: Partial<Selection>;
}

function Selected({ icon, name, detail, problems: [problem], alone }: SelectedProps) {
  return (
    <li>
      <button
        className="side-row"
        title={problem?.message ?? 'Select only this'}
        onClick={() => changeSelection(() => ({ ...NOTHING, ...alone }))}
      >
        {icon}
        <span className="clip">{name}</span>
        <small className="clip">{detail}</small>
        {problem && <SeverityIcon severity={toneOf(problem)} />}
      </button>
    </li>
  );
}
