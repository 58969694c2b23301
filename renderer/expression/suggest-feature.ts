// Adds completion to Monaco. Monaco lists its services once, when it starts, and completion's own arrives after that.

import {
  ISuggestMemoryService,
  SuggestMemoryService,
} from 'monaco-editor/editor/contrib/suggest/browser/suggestMemory';
import 'monaco-editor/editor/contrib/suggest/browser/suggestController';
import { StandaloneServices } from 'monaco-editor/editor/standalone/browser/standaloneServices';
import 'monaco-editor/features/snippet/register';
import '../text-editor/monaco.ts';

const started = StandaloneServices.initialize({});
if (!started._services.get(ISuggestMemoryService)) {
  started._services.set(ISuggestMemoryService, started.createInstance(SuggestMemoryService));
}
