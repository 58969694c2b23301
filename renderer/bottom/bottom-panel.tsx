import { Tabs } from 'radix-ui';
import { CompareTab } from '../compare/compare-tab.tsx';
import { worstSeverity } from '../controls/severity-icon.tsx';
import { DataTab } from '../data/data-tab.tsx';
import { DebugTab } from '../debug/debug-tab.tsx';
import { PartitionsTab } from '../partitions/partitions-tab.tsx';
import { ProblemList } from '../problems/problem-list.tsx';
import { RunTab } from '../run/run-tab.tsx';
import { useGenerated } from '../state/generated.ts';
import type { OpenJob } from '../state/open-job.ts';
import { problemsOf } from '../state/problems.ts';
import { showBottomTab, useStudio, type BottomTab } from '../state/store.ts';
import { InquiryTools } from './inquiry-tools.tsx';
import './bottom.css';

const TABS: readonly BottomTab[] = ['problems', 'data', 'partitions', 'compare', 'run', 'debug', 'plan'];

export function BottomPanel({ open }: { open: OpenJob }) {
  const tab = useStudio(({ bottomTab }) => bottomTab);
  const diagnostics = problemsOf(open);
  return (
    <Tabs.Root
      className="bottom-panel"
      value={tab}
      onValueChange={(value) => showBottomTab(TABS.find((other) => other === value) ?? tab)}
    >
      <div className="tab-bar">
        <Tabs.List aria-label="Results">
          <Tabs.Trigger value="problems">
            Problems
            {diagnostics.length > 0 && (
              <span className="pill" data-tone={worstSeverity(diagnostics)}>
                {diagnostics.length}
              </span>
            )}
          </Tabs.Trigger>
          <Tabs.Trigger value="data">Data</Tabs.Trigger>
          <Tabs.Trigger value="partitions">Partitions</Tabs.Trigger>
          <Tabs.Trigger value="compare">Compare</Tabs.Trigger>
          <Tabs.Trigger value="run">Run</Tabs.Trigger>
          <Tabs.Trigger value="debug">Debug</Tabs.Trigger>
          <Tabs.Trigger value="plan">Plan</Tabs.Trigger>
        </Tabs.List>
        {tab === 'partitions' && <InquiryTools open={open} kind="lanes" />}
        {tab === 'compare' && <InquiryTools open={open} kind="comparison" />}
      </div>
      <Tabs.Content value="problems">
        <ProblemList open={open} />
      </Tabs.Content>
      <Tabs.Content value="data">
        <DataTab open={open} />
      </Tabs.Content>
      <Tabs.Content value="partitions">
        <PartitionsTab open={open} />
      </Tabs.Content>
      <Tabs.Content value="compare">
        <CompareTab open={open} />
      </Tabs.Content>
      <Tabs.Content value="run">
        <RunTab open={open} />
      </Tabs.Content>
      <Tabs.Content value="debug">
        <DebugTab open={open} />
      </Tabs.Content>
      <Tabs.Content value="plan">
        <Plan key={open.file} open={open} />
      </Tabs.Content>
    </Tabs.Root>
  );
}

function Plan({ open }: { open: OpenJob }) {
  const plan = useGenerated('plan', open);
  return 'reason' in plan ? <p className="empty">{plan.reason}</p> : <pre className="plan">{plan.text}</pre>;
}
