import { describeOnBoth } from './mysql-servers.ts';
import { readingBehaviours } from '../reading.ts';
import { writingBehaviours } from '../writing.ts';

describeOnBoth('a database', ({ freshPlain: fresh }) => {
  readingBehaviours(fresh);
  writingBehaviours(fresh);
});
