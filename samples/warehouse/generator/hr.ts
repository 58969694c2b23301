import type { Output } from './output.ts';
import type { Random } from './random.ts';
import { letter, name, phrase, untidy } from './words.ts';

const BROKER_JOB_CODE = 314;

/** Writes the employees and returns the ids of the brokers among them: two in seven. */
export function writeEmployees(output: Output, random: Random, count: number): number[] {
  const brokers: number[] = [];
  output.source(1, 'HR.csv', (file) => {
    for (let id = 0; id < count; id++) {
      const isBroker = id % 7 === 0 || id % 7 === 3;
      if (isBroker) brokers.push(id);
      const branch = phrase(random, 2);
      const fields = [
        id,
        random.int(0, Math.floor(count / 10)),
        name(random),
        name(random),
        random.orEmpty(letter(random), 0.3),
        isBroker ? BROKER_JOB_CODE : random.orEmpty(random.int(BROKER_JOB_CODE + 1, 999)),
        id === 0 ? ` ${branch} ` : random.orEmpty(untidy(random, branch)),
        random.orEmpty(`OFFICE${random.digits(4)}`),
        random.orEmpty(`(${random.digits(3)}) 555-${random.digits(4)}`),
      ];
      file.row(fields.join(','));
    }
    return { DimBroker: { HR_BROKERS: brokers.length } };
  });
  return brokers;
}
