import type { RunRecord } from '../../model/run-record.ts';
import { change, duration } from './figures.ts';

export function StageTimes({ record, earlier }: { record: RunRecord; earlier?: RunRecord }) {
  const share = (ms: number) => `${(100 * ms) / Math.max(1, record.elapsedMs)}%`;
  if (record.stages.length === 0) return <p className="muted">No stage has started.</p>;
  return (
    <table className="figure-table stage-times" aria-label="Time per stage">
      <thead>
        <tr>
          <th scope="col" title="A stage is named after what drives it. Plan lists its nodes.">
            Stage
          </th>
          <th scope="col" title="Without its waits for other stages, summed over partitions">
            At work
          </th>
          {earlier && <th scope="col">Earlier</th>}
          {earlier && <th scope="col">Change</th>}
          <th scope="col">Start to end</th>
          <th scope="col" className="timeline">
            When
          </th>
        </tr>
      </thead>
      <tbody>
        {record.stages.map(({ name, startMs, elapsedMs, busyMs }) => {
          const then = earlier?.stages.find((stage) => stage.name === name);
          return (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>{duration(busyMs)}</td>
              {earlier && <td className="earlier">{then ? duration(then.busyMs) : '–'}</td>}
              {earlier && <td>{then ? change(busyMs, then.busyMs, duration) : '–'}</td>}
              <td>{duration(elapsedMs)}</td>
              <td className="timeline">
                <span
                  role="img"
                  aria-label={`From ${duration(startMs)} on`}
                  style={{ marginLeft: share(startMs), width: share(elapsedMs) }}
                />
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
