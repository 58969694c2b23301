// How a link's rows get to its node: by a partitioner, or by a collector.

import {
  chooseCollector,
  choosePartitioner,
  keyChoices,
  setCollectKeys,
  setPartitionKeys,
} from '../../model/edits/link-settings.ts';
import type { JobLink } from '../../model/job.ts';
import { ascending } from '../../model/order.ts';
import { COLLECT_METHODS, describeRoute, isKeyed, PARTITION_METHODS, type PartitionMethod } from '../../model/route.ts';
import { COLLECTOR_LOOKS, PARTITIONER_LOOKS } from '../controls/method-looks.ts';
import { editJob } from '../state/editing.ts';
import type { OpenJob } from '../state/open-job.ts';
import { AutoChoice } from './auto-choice.tsx';
import { KeyList } from './key-list.tsx';
import { MethodPicture } from './method-picture.tsx';
import { MethodTiles } from './method-tiles.tsx';

export interface LinkProps {
  readonly open: OpenJob;
  readonly name: string;
  readonly link: JobLink;
}

export function PartitionerSettings({ open, name, link }: LinkProps) {
  const { columns = [], placing } = open.outline.links[name] ?? {};
  const { method = 'auto', keys = [] } = link.partition ?? {};
  const implied =
    method === 'auto' && placing?.route.kind === 'partition' && placing.route.inserted ? placing.route : undefined;
  const obstacleTo = (other: PartitionMethod) => {
    if (!isKeyed(other) || keyChoices(other, columns).length > 0) return undefined;
    return columns.length === 0 ? 'The link’s columns are not known yet.' : 'Modulus needs an int column.';
  };
  return (
    <>
      <section className="list">
        <h3 className="heading">Method</h3>
        <MethodTiles
          label="Method"
          methods={PARTITION_METHODS}
          looks={PARTITIONER_LOOKS}
          chosen={method}
          implied={implied?.method}
          obstacleTo={obstacleTo}
          onChoose={(chosen) => editJob((job) => choosePartitioner(job, open.outline, name, chosen))}
        />
        {implied && <AutoChoice>Auto chose {describeRoute(implied)}.</AutoChoice>}
        <MethodPicture open={open} link={name} caption={PARTITIONER_LOOKS[implied?.method ?? method].does} />
      </section>
      {isKeyed(method) && (
        <section className="list">
          <h3 className="heading">{method === 'modulus' ? 'Key' : 'Keys, in order'}</h3>
          <KeyList
            label="Partition keys"
            keys={ascending(keys)}
            columns={keyChoices(method, columns)}
            least={1}
            most={method === 'modulus' ? 1 : undefined}
            onChange={(changed) =>
              editJob((job) =>
                setPartitionKeys(
                  job,
                  name,
                  changed.map(({ column }) => column),
                ),
              )
            }
          />
        </section>
      )}
    </>
  );
}

export function CollectorSettings({ open, name, link }: LinkProps) {
  const { method = 'auto', keys = [] } = link.collect ?? {};
  return (
    <>
      <section className="list">
        <h3 className="heading">Collector</h3>
        <MethodTiles
          label="Collector"
          methods={COLLECT_METHODS}
          looks={COLLECTOR_LOOKS}
          chosen={method}
          onChoose={(chosen) => editJob((job) => chooseCollector(job, open.outline, name, chosen))}
        />
        <MethodPicture open={open} link={name} caption={COLLECTOR_LOOKS[method].does} />
      </section>
      {method === 'sort-merge' && (
        <section className="list">
          <h3 className="heading">Merge on</h3>
          <KeyList
            label="Merge keys"
            keys={keys}
            columns={open.outline.links[name]?.columns?.map((column) => column.name) ?? []}
            isOrder
            least={1}
            onChange={(changed) => editJob((job) => setCollectKeys(job, name, changed))}
          />
        </section>
      )}
    </>
  );
}
