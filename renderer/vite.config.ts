import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { markdownPages } from './manual/markdown-plugin.ts';

export default defineConfig({
  root: import.meta.dirname,
  // The page's address holds the token, so only relative addresses carry it.
  base: './',
  plugins: [react(), markdownPages],
  logLevel: 'warn',
  worker: { format: 'es' },
  build: {
    outDir: '../dist/renderer',
    emptyOutDir: true,
    cssTarget: ['chrome123', 'firefox120', 'safari17.5'],
    license: { fileName: 'licences.md' },
    reportCompressedSize: false,
    // Monaco is one large chunk, which is read from disk when it is first needed.
    chunkSizeWarningLimit: 5000,
    // Libraries carry directives for React's compiler and servers, which mean nothing here.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
});
