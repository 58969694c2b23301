import { z } from 'zod';
import { defineComponent } from '../component.ts';
import { controlBehaviour } from './control-node.ts';

const phase = { family: 'control', settings: z.strictObject({}), initial: {}, inputs: [], outputs: [] } as const;

export const beforeJob = defineComponent({
  ...phase,
  name: 'before-job',
  title: 'Before the job',
  description: 'The subjobs that its triggers reach run first. If one fails, the main part of the job does not start.',
  aliases: ['tPrejob', 'Before-job subroutine'],
  icon: 'arrow-right-from-line',
  opens: 'before',
  summary: () => 'runs first',
  resolve: (_settings, surroundings) => controlBehaviour(surroundings, {}, () => ({ comment: 'start before the job' })),
});

export const afterJob = defineComponent({
  ...phase,
  name: 'after-job',
  title: 'After the job',
  description: 'The subjobs that its triggers reach run last, also after a failure, a die or a cancel.',
  aliases: ['tPostjob', 'After-job subroutine', 'Finally'],
  icon: 'arrow-right-to-line',
  opens: 'after',
  summary: () => 'always runs last',
  resolve: (_settings, surroundings) => controlBehaviour(surroundings, {}, () => ({ comment: 'start after the job' })),
});
