import { Plus, Workflow } from 'lucide-react';
import { describeJob } from '../../model/edits/sections.ts';
import { addVariable } from '../../model/edits/variables.ts';
import type { Job } from '../../model/job.ts';
import { Message } from '../controls/message.tsx';
import { editJob } from '../state/editing.ts';
import { nameOf, type OpenJob } from '../state/open-job.ts';
import { ParallelSettings } from './parallel-settings.tsx';
import { VariableCard } from './variable-card.tsx';

export function JobInspector({ open, job }: { open: OpenJob; job: Job }) {
  const variables = Object.entries(job.context ?? {});
  return (
    <>
      <header>
        <span className="component-icon" data-tone="job">
          <Workflow />
        </span>
        <h2 className="title clip">{nameOf(open.file)}</h2>
      </header>
      <div className="inspector-body">
        <div className="field">
          <label htmlFor="job-description">Description</label>
          <textarea
            id="job-description"
            className="input"
            placeholder="What the job does"
            value={job.description ?? ''}
            onChange={({ target }) => editJob((now) => describeJob(now, target.value), { gesture: 'description' })}
          />
        </div>
        <section className="list" aria-label="Context variables">
          <h3 className="heading">Context variables</h3>
          <p className="hint">
            <Message text="Values that can change from run to run. Write `${name}` in a path, a URL or a table, `:name` in SQL and `context.name` in an expression." />
          </p>
          {variables.map(([name, variable], at) => (
            <VariableCard
              key={at}
              name={name}
              variable={variable}
              taken={variables.map(([other]) => other)}
              problems={open.outline.diagnostics.filter(({ path }) => path?.[0] === 'context' && path[1] === name)}
            />
          ))}
          <div>
            <button className="text-button" onClick={() => editJob(addVariable)}>
              <Plus /> Add variable
            </button>
          </div>
        </section>
        <ParallelSettings job={job} />
      </div>
    </>
  );
}
