// Makes the source files of a brokerage's warehouse, in layouts derived from TPC-DI. All the data is our own.
import { batchDay, BATCHES, dateText, FIRST_DAY } from './calendar.ts';
import { writeCustomerDay } from './customer-day.ts';
import { writeCustomerHistory } from './customer-history.ts';
import { Brokerage } from './customers.ts';
import { writeFinwire } from './finwire.ts';
import { prepareFolder, REPORT, UsageError } from './folder.ts';
import { writeEmployees } from './hr.ts';
import { writeMarket } from './market.ts';
import { AUDIT_HEADER, Output } from './output.ts';
import { Prospects } from './prospects.ts';
import { Random } from './random.ts';
import { writeReferenceFiles } from './reference-files.ts';
import { sizesAt } from './sizes.ts';
import { writeTrades } from './trades.ts';
import { TradingDesk } from './trading-desk.ts';
import { writeWatches } from './watches.ts';

export interface WarehouseOptions {
  /** Any positive number. Each unit is about 1.5 million source rows. */
  scale: number;
  seed: number;
  folder: string;
}

export interface GeneratedWarehouse {
  /** Data lines and XML actions of batches 1, 2 and 3, without BatchDate.txt and the audit files. */
  sourceRows: number[];
  /** The lines of report.txt. */
  report: string[];
}

/** Writes Batch1 to Batch3 into the folder, in place of an earlier run's. The same scale and seed give the same bytes. */
export function generateWarehouse({ scale, seed, folder }: WarehouseOptions): GeneratedWarehouse {
  if (!Number.isFinite(scale) || scale <= 0)
    throw new UsageError(`The scale must be a number above 0, such as 0.02 or 5, not ${scale}.`);
  if (!Number.isSafeInteger(seed)) throw new UsageError(`The seed must be a whole number, such as 1, not ${seed}.`);
  if (folder === '') throw new UsageError('The name of the output folder is empty. Name a folder.');
  prepareFolder(folder);

  const output = new Output(folder);
  writeSources(output, scale, seed);
  writeBatchDates(output);
  output.text('Generator_audit.csv', [AUDIT_HEADER, `Generator,1,,Scale,,${scale.toFixed(5)}`]);

  const sourceRows = BATCHES.map((batch) => output.sourceRows[batch]);
  const report = [
    `Data derived from TPC-DI, at scale ${scale} with seed ${seed}`,
    ...sourceRows.map((rows, index) => `Batch${index + 1}: ${rows} source rows`),
  ];
  output.text(REPORT, report);
  return { sourceRows, report };
}

function writeSources(output: Output, scale: number, seed: number): void {
  const sizes = sizesAt(scale);
  const stream = (name: string): Random => new Random(seed, name);
  writeReferenceFiles(output);
  const brokers = writeEmployees(output, stream('employees'), sizes.employees);
  const securities = writeFinwire(output, stream('finwire'), sizes);
  writeMarket(output, stream('market'), securities);

  const brokerage = new Brokerage(stream('customers'), brokers);
  writeCustomerHistory(output, stream('actions'), brokerage, sizes);
  const prospects = new Prospects(stream('prospects'), brokerage.customers, sizes.prospects);
  prospects.write(output, 1, brokerage.customers);
  for (const batch of BATCHES.slice(1))
    writeCustomerDay(output, stream(`day ${batch}`), batch, brokerage, prospects, sizes);

  writeTrades(output, stream('orders'), new TradingDesk(stream('trades'), brokerage.accounts, securities), sizes);
  writeWatches(output, stream('watches'), brokerage.customers, securities, sizes);
}

function writeBatchDates(output: Output): void {
  for (const batch of BATCHES) {
    const lastDay = dateText(batchDay(batch));
    const firstDay = batch === 1 ? dateText(FIRST_DAY) : lastDay;
    output.text(`Batch${batch}/BatchDate.txt`, [lastDay]);
    output.text(`Batch${batch}_audit.csv`, [
      AUDIT_HEADER,
      `Batch,${batch},${firstDay},FirstDay,,`,
      `Batch,${batch},${lastDay},LastDay,,`,
    ]);
  }
}
