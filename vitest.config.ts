import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

/** These mock modules, or set the environment before they load any. All others share a worker and its warm compiler. */
const FRESH = [
  'test/main/{desktop,studio}/**/*.test.ts',
  'test/renderer/lessons.browser.test.ts',
  'test/runtime/files/replace-file.test.ts',
];

/** The longest walks through the studio, which TEST_SHORT leaves out. */
const LONGEST =
  'accessibility,as-of,data-and-runs,lessons,map-editor,nothing-lost,partitioning,record-test,sources,studio,talend-sample,window';
const TOURS = process.env.TEST_SHORT ? [`test/renderer/**/{${LONGEST}}.browser.test.ts`] : [];

const timeouts = { testTimeout: 60_000, hookTimeout: 120_000, setupFiles: ['test/support/warm-bundler.ts'] };

export default defineConfig({
  test: {
    globalSetup: ['test/support/isolate-user.ts'],
    reporters: ['default', './test/support/skip-reporter.ts'],
    // Tests mostly wait for processes of their own, so even two cores can take two at once.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    projects: [
      {
        test: {
          ...timeouts,
          name: 'shared',
          include: ['test/**/*.test.ts'],
          exclude: [...FRESH, ...TOURS],
          isolate: false,
          unstubEnvs: true,
        },
      },
      { test: { ...timeouts, name: 'fresh', include: FRESH, exclude: TOURS } },
    ],
  },
});
