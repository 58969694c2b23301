import { cp, mkdtemp } from 'node:fs/promises';
import path from 'node:path';
import { samplesFolder } from '../../main/app-paths.ts';
import { PROGRAM } from '../main/cli/command.ts';
import { runNode } from './run-job.ts';

/** A sample without the output of any earlier run, and the way to run it. */
export async function sampleCopy(parent: string, name: string) {
  const folder = await mkdtemp(path.join(parent, `${name}-`));
  const output = path.join(samplesFolder, name, 'out');
  await cp(path.join(samplesFolder, name), folder, { recursive: true, filter: (source) => source !== output });
  return {
    folder,
    run: (...args: string[]) => runNode([PROGRAM, 'run', `${name}.job.json`, '--strict', ...args], folder),
  };
}

/** What customers-by-city loads. */
export const LOCATED_CUSTOMERS = [
  '1|Harbour Books|Hamburg|Hamburg|Germany|2019-03-14|1250.00',
  '2|Wheel, Axle & Co|Lyon|Auvergne-Rhône-Alpes|France|2020-07-01|310.45',
  '3|Café Zentral|Wien|Vienna|Austria|2018-11-23|0.00',
  '4|Northlight Studio|Bergen|Vestland|Norway|2021-01-09|87.10',
  '5|Blue Tile Works|Porto|Norte|Portugal|2022-05-30|4120.99',
  '6|Granary Foods|Hamburg|Hamburg|Germany|2017-09-18|-45.50',
  '8|Vistula Cycles|Kraków|Lesser Poland|Poland|2020-10-12|960.25',
  '10|Canal Street Dyes|Gent|Flanders|Belgium|2016-06-27|733.33',
  '11|Two Rivers Silk|Lyon|Auvergne-Rhône-Alpes|France|2023-08-19|1999.90',
].map((row) => row.split('|'));

export const UNKNOWN_CITIES = 'id,name,city\n7,Paper Kite Press,Atlantis\n9,Old Mill Bakery,\n12,Fjord Nets,Bregen\n';
