// The canvas as plain SVG: shapes and text, with no style sheet and nothing that it would have to load.

import { componentOf } from '../../model/edits/link-lists.ts';
import type { Note } from '../../model/job.ts';
import { describeOrder } from '../../model/order.ts';
import type { LinkPlacing } from '../../model/outline.ts';
import { describeRoute } from '../../model/route.ts';
import { areasOf } from '../canvas/areas.ts';
import { around, boundsOf, boxOfNote, type Box } from '../canvas/boxes.ts';
import type { Drawn } from '../canvas/drawn.ts';
import { labelShifts } from '../canvas/label-shifts.ts';
import { HEADER_HEIGHT, NODE_WIDTH, type PortShape } from '../canvas/shapes.ts';
import { isTrigger, routeOf, type Wire } from '../canvas/wires.ts';
import { ComponentIcon } from '../controls/component-icon.tsx';
import { FONT_FAMILY, measureAt, type Colours } from './picture-style.ts';
import { clipped, drawable, wrapped } from './picture-text.ts';

interface Props {
  readonly now: Drawn;
  readonly colour: Colours;
}

const MARGIN = 28;
const TONES = { read: 'good', transform: 'violet', write: 'accent', control: 'warning' };
const ROLES: Record<Wire['role'], { tone: string; dashes?: string }> = {
  main: { tone: 'wire' },
  lookup: { tone: 'violet', dashes: '7 4' },
  reject: { tone: 'error', dashes: '1 4' },
  ok: { tone: 'good', dashes: '10 3 2 3' },
  error: { tone: 'error', dashes: '10 3 2 3' },
  if: { tone: 'warning', dashes: '10 3 2 3' },
  body: { tone: 'accent', dashes: '10 3 2 3' },
};

export function Picture({ now, colour, title }: Props & { title: string }) {
  const { job, open, shapes, places, wires } = now;
  const areas = areasOf({ job, outline: open.outline, places, shapes });
  const shifts = labelShifts(wires);
  const labels = wires.map((wire) => labelOf(wire, open.outline.links[wire.id]?.placing, shifts.get(wire.id)));
  const nodes = Object.keys(shapes).flatMap((name) => boundsOf([name], places, shapes) ?? []);
  const whole = around([...areas, ...nodes, ...labels.map(({ box }) => box), ...(job.notes ?? []).map(boxOfNote)]);
  const [x, y] = [Math.floor(whole?.x ?? 0) - MARGIN, Math.floor(whole?.y ?? 0) - MARGIN];
  const [width, height] = [Math.ceil(whole?.width ?? 0) + 2 * MARGIN, Math.ceil(whole?.height ?? 0) + 2 * MARGIN];
  return (
    <svg
      {...{ width, height }}
      viewBox={`${x} ${y} ${width} ${height}`}
      fontFamily={FONT_FAMILY}
      fontSize={13}
      fill={colour('text')}
    >
      <title>{drawable(title)}</title>
      <rect {...{ x, y, width, height }} fill={colour('canvas')} />
      {areas.map(({ kind, title: words, indent, ...box }, at) => (
        <g key={at}>
          <rect
            {...box}
            rx={14}
            fill={colour('accent')}
            fillOpacity={kind === 'body' ? 0 : 0.06}
            stroke={colour('accent')}
            strokeOpacity={kind === 'body' ? 0.55 : 0.16}
            strokeDasharray={kind === 'body' ? '5 4' : undefined}
          />
          <text x={box.x + indent} y={box.y + 24} fill={colour(kind === 'body' ? 'accent' : 'muted')}>
            {clipped(words, box.width - indent - 6, measureAt(13))}
          </text>
        </g>
      ))}
      {job.notes?.map((note, at) => (
        <NoteShape key={at} note={note} colour={colour} />
      ))}
      {wires.map((wire) => (
        <WireShape key={wire.id} wire={wire} colour={colour} />
      ))}
      {Object.keys(shapes).map((name) => (
        <NodeShape key={name} name={name} now={now} colour={colour} />
      ))}
      {labels.map(({ wire, lines, box }) => (
        <g key={wire.id} textAnchor="middle" fontSize={11.5}>
          <rect {...box} rx={7} fill={colour('raised')} stroke={colour('line-strong')} />
          {lines.map((line, at) => (
            <text
              key={at}
              x={box.x + box.width / 2}
              y={box.y + 15 + at * 15}
              fontWeight={at === 0 ? 600 : undefined}
              fill={colour(at > 0 ? 'muted' : wire.role === 'main' ? 'text' : ROLES[wire.role].tone)}
            >
              {line}
            </text>
          ))}
        </g>
      ))}
    </svg>
  );
}

/** A picture has no tooltips, so the partitioning and the sort that the user set are spelt out. */
function labelOf(wire: Wire, placing: LinkPlacing | undefined, shift = 0): { wire: Wire; lines: string[]; box: Box } {
  const { route, sort } = placing ?? {};
  const marks = [
    ...(route && route.kind !== 'direct' && !route.inserted ? [describeRoute(route)] : []),
    ...(sort && !sort.inserted ? [`sort on ${describeOrder(sort.keys)}`] : []),
  ].map((words) => clipped(words.replaceAll('`', ''), 130, measureAt(11.5)));
  const width = Math.max(measureAt(11.5, 600)(wire.label), ...marks.map(measureAt(11.5))) + 18;
  const height = 22 + marks.length * 15;
  const { x, y } = routeOf(wire);
  return { wire, lines: [wire.label, ...marks], box: { x: x - width / 2, y: y + shift - height / 2, width, height } };
}

function WireShape({ wire, colour }: { wire: Wire; colour: Colours }) {
  const { tone, dashes } = ROLES[wire.role];
  return (
    <g>
      <path
        d={routeOf(wire).path}
        fill="none"
        stroke={colour(tone)}
        strokeWidth={1.5}
        strokeLinecap="round"
        strokeDasharray={dashes}
      />
      {isTrigger(wire.role) && <path d={`M${wire.to.x} ${wire.to.y}l-5 -9h10z`} fill={colour(tone)} />}
    </g>
  );
}

function NoteShape({ note, colour }: { note: Note; colour: Colours }) {
  const box = boxOfNote(note);
  const lines = wrapped(note.text, box.width - 24, measureAt(13)).slice(0, Math.max(1, (box.height - 9) / 19));
  return (
    <g>
      <rect {...box} rx={8} fill={colour('note')} stroke={colour('note-line')} />
      {lines.map((line, at) => (
        <text key={at} x={box.x + 12} y={box.y + 23 + at * 19}>
          {line}
        </text>
      ))}
    </g>
  );
}

function NodeShape({ now: { job, open, components, shapes, places }, name, colour }: Props & { name: string }) {
  const [shape, at] = [shapes[name], places[name]];
  if (shape === undefined || at === undefined) return null;
  const component = componentOf(job, components, name);
  const tone = component && TONES[component.family];
  const summary = open.outline.nodes[name]?.summary || (component?.title ?? job.nodes[name]?.component ?? '');
  const port = (isInput: boolean) => (one: PortShape, index: number) => (
    <g key={index}>
      <circle cx={isInput ? 0 : NODE_WIDTH} cy={one.y} r={5} fill={colour(ROLES[one.role].tone)} />
      {shape.labelsPorts && (
        <text
          x={isInput ? 12 : NODE_WIDTH - 12}
          y={one.y + 4}
          textAnchor={isInput ? 'start' : 'end'}
          fontSize={11}
          fill={colour('muted')}
        >
          {clipped(one.name, isInput ? 50 : 100, measureAt(11))}
        </text>
      )}
    </g>
  );
  return (
    <g transform={`translate(${at.x} ${at.y})`}>
      <rect width={NODE_WIDTH} height={shape.height} rx={10} fill={colour('raised')} stroke={colour('line-strong')} />
      {shape.labelsPorts && <path d={`M0 ${HEADER_HEIGHT}h${NODE_WIDTH}`} stroke={colour('line')} />}
      <rect x={10} y={11.5} width={29} height={29} rx={8} fill={colour(tone ? `${tone}-soft` : 'line')} />
      <g transform="translate(17 18.5) scale(0.625)" color={colour(tone ?? 'muted')}>
        <ComponentIcon component={component} />
      </g>
      <text x={48} y={23} fontWeight={600}>
        {clipped(name, NODE_WIDTH - 56, measureAt(13, 600))}
      </text>
      <text x={48} y={39} fontSize={12} fill={colour('muted')}>
        {clipped(summary, NODE_WIDTH - 56, measureAt(12))}
      </text>
      {shape.inputs.map(port(true))}
      {shape.outputs.map(port(false))}
    </g>
  );
}
