import type { OpenJob } from '../state/open-job.ts';

export default function MapEditor({ node }: { open: OpenJob; node: string }) {
  return <main aria-label={node} />;
}
