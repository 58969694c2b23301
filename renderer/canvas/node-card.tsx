import { Handle, Position, type NodeProps } from '@xyflow/react';
import { Fragment, memo } from 'react';
import { ComponentIcon } from '../controls/component-icon.tsx';
import { SeverityIcon, worstSeverity } from '../controls/severity-icon.tsx';
import { useComponents } from '../state/store.ts';
import { useCanvas } from './canvas-store.ts';
import { TRIGGER_HANDLE } from './element-ids.ts';
import type { CardNode } from './flow-elements.ts';
import { InlineName } from './inline-name.tsx';
import type { NodeShape } from './shapes.ts';
import './node-card.css';

export function NodeCard({ id, data }: NodeProps<CardNode>) {
  return <Card id={id} data={data} />;
}

/** A node that is only moved is not drawn again. */
const Card = memo(function Card({ id, data }: Pick<CardNode, 'id' | 'data'>) {
  const { shape, summary, problems, hasFailed } = data;
  const component = useComponents().find(({ name }) => name === data.component);
  const isRenaming = useCanvas(({ editing }) => editing?.node === id);
  const severity = worstSeverity(problems);
  return (
    <div
      className="node-card"
      data-component={data.component}
      data-failed={hasFailed}
      data-labelled={shape.labelsPorts}
    >
      <header>
        <ComponentIcon component={component} />
        {isRenaming ? (
          <InlineName kind="node" name={id} />
        ) : (
          <strong className="clip" title={id}>
            {id}
          </strong>
        )}
        <span className="clip" title={summary}>
          {summary}
        </span>
      </header>
      {severity && (
        <span className="problem-badge" data-tone={severity} title={problems.map(({ message }) => message).join('\n')}>
          <SeverityIcon severity={severity} />
        </span>
      )}
      <Ports shape={shape} side="inputs" />
      <Ports shape={shape} side="outputs" />
      <Handle
        id={TRIGGER_HANDLE}
        type="target"
        position={Position.Top}
        className="trigger-handle"
        title="Start after another subjob"
      />
      <Handle
        id={TRIGGER_HANDLE}
        type="source"
        position={Position.Bottom}
        className="trigger-handle"
        title="Start another subjob after this one"
      />
    </div>
  );
});

const SIDES = {
  inputs: { type: 'target', position: Position.Left },
  outputs: { type: 'source', position: Position.Right },
} as const;

function Ports({ shape, side }: { shape: NodeShape; side: keyof typeof SIDES }) {
  return shape[side].map(({ name, role, y }, at) => (
    <Fragment key={at}>
      <Handle id={name} {...SIDES[side]} data-role={role} title={name} style={{ top: y }} />
      {shape.labelsPorts && (
        <span className={`port-label clip ${side}`} style={{ top: y }}>
          {name}
        </span>
      )}
    </Fragment>
  ));
}
