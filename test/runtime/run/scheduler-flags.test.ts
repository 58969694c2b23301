import { expect, it } from 'vitest';
import { gatherVariables } from '../../../runtime/run/context-values.ts';
import { parseRunOptions } from '../../../runtime/run/run-options.ts';
import { warn } from '../../support/control-parts.ts';
import { job } from '../../support/job-parts.ts';
import { scratchFolder } from '../../support/scratch-folder.ts';
import { jobText, project } from '../../main/cli/command.ts';

const scratch = scratchFolder();
const context = { word: { type: 'string', value: 'own' } };
const PROD = { Prod: { word: 'prod' } };
const wordOf = (args: string[], environments?) =>
  gatherVariables({ name: 'j', context, environments }, parseRunOptions(args))[0].value;

it.each([
  [['--context=Default'], undefined, 'own'],
  [['--context=Default'], PROD, 'own'],
  [['--context=Default'], { Default: { word: 'named' } }, 'named'],
  [['--context', 'Prod'], PROD, 'prod'],
  [['--context=Default', '--context=Prod'], PROD, 'prod'],
  [['--context=Prod', '--context_param', 'word=a=b'], PROD, 'a=b'],
  [['--context_param=word=1', '--context_param word=two words'], undefined, 'two words'],
  [['--set=word=set', '--context_param=word=param'], undefined, 'set'],
])('%j with the environments %j gives %s', (args, environments, word) => {
  expect(wordOf(args, environments)).toBe(word);
});

it.each([
  [['--context=Test'], 'no environment Test'],
  [['--context=Default', '--env=Prod'], 'a run has one environment'],
  [['--context_param', 'word'], '--context_param must have the form name=value'],
  [['--context_param other=1'], '--context_param gives other, but the job has no such variable'],
])('%j is refused', (args, message) => {
  expect(() => wordOf(args, PROD)).toThrow(message);
});

it('every context file counts, and a later one overrules an earlier', async () => {
  const more = { context: { a: context.word, b: context.word } };
  const telling = job({ tell: warn('`${context.a} ${context.b}`') }, {}, more);
  const files = { 'j.job.json': jobText(telling), 'all.env': 'a=1\nb=1', 'prod.env': 'b=2' };
  const { millrace } = await project(scratch, files);
  const { stderr } = await millrace('run', 'j.job.json', '--context-file=all.env', '--context-file=prod.env');
  expect(stderr).toContain('tell: 1 2');
});

it('`millrace run` passes them on', async () => {
  const more = { context: { ...context, a: context.word, b: context.word }, environments: PROD };
  const telling = job({ tell: warn('`${context.word} ${context.a} ${context.b}`') }, {}, more);
  const { millrace } = await project(scratch, { 'j.job.json': jobText(telling) });
  const { stderr } = await millrace(
    'run',
    'j.job.json',
    '--context=Prod',
    '--context_param a=x=1',
    '--context_param',
    'b=y',
  );
  expect(stderr).toContain('tell: prod x=1 y');
});
