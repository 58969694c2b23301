import { Tabs } from 'radix-ui';
import { worstSeverity } from '../controls/severity-icon.tsx';
import { useGenerated } from '../state/generated.ts';
import type { OpenJob } from '../state/open-job.ts';
import { showBottomTab, useStudio, type BottomTab } from '../state/store.ts';
import { ProblemList } from './problem-list.tsx';
import { RunLog } from './run-log.tsx';
import './bottom.css';

const TABS: readonly BottomTab[] = ['problems', 'run', 'plan'];

export function BottomPanel({ open }: { open: OpenJob }) {
  const tab = useStudio(({ bottomTab }) => bottomTab);
  const { diagnostics } = open.outline;
  return (
    <Tabs.Root
      className="bottom-panel"
      value={tab}
      onValueChange={(value) => showBottomTab(TABS.find((other) => other === value) ?? tab)}
    >
      <Tabs.List aria-label="Results">
        <Tabs.Trigger value="problems">
          Problems
          {diagnostics.length > 0 && (
            <span className="pill" data-tone={worstSeverity(diagnostics)}>
              {diagnostics.length}
            </span>
          )}
        </Tabs.Trigger>
        <Tabs.Trigger value="run">Run</Tabs.Trigger>
        <Tabs.Trigger value="plan">Plan</Tabs.Trigger>
      </Tabs.List>
      <Tabs.Content value="problems">
        <ProblemList open={open} />
      </Tabs.Content>
      <Tabs.Content value="run">
        <RunLog open={open} />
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
