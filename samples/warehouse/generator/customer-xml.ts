// The text of CustomerMgmt.xml. A field that is undefined is left out; an empty one is written empty.
import { timestampText } from './calendar.ts';
import type { Details, Phone, Terms } from './customers.ts';

export const XML_START = [
  '<?xml version="1.0" encoding="UTF-8"?>',
  '<TPCDI:Actions xmlns:TPCDI="http://www.tpc.org/tpc-di">',
];
export const XML_END = '</TPCDI:Actions>';

export interface Action {
  type: 'NEW' | 'ADDACCT' | 'UPDCUST' | 'UPDACCT' | 'CLOSEACCT' | 'INACT';
  customerId: number;
  details?: Partial<Details>;
  accounts?: readonly (Partial<Terms> & { id: number })[];
}

type Fields = Record<string, string | undefined>;

export function actionXml(time: number, { type, customerId, details = {}, accounts = [] }: Action): string {
  // Where nothing is there to keep, absent means the same as empty. Every third customer's NULLs are absent.
  const omitEmpty = (type === 'NEW' || type === 'ADDACCT') && customerId % 3 === 0;
  const present = (fields: Fields): [string, string][] =>
    Object.entries(fields).flatMap(([name, value]): [string, string][] =>
      value === undefined || (omitEmpty && value === '') ? [] : [[name, escaped(value)]],
    );
  const leaves = (fields: Fields): string[] => present(fields).map(([name, text]) => leaf(name, text));

  const customer = element(
    'Customer',
    present({
      C_ID: String(customerId),
      C_TAX_ID: details.taxId,
      C_GNDR: details.gender,
      C_TIER: details.tier,
      C_DOB: details.birthDate,
    }),
    [
      ...group(
        'Name',
        leaves({ C_L_NAME: details.lastName, C_F_NAME: details.firstName, C_M_NAME: details.middleInitial }),
      ),
      ...group(
        'Address',
        leaves({
          C_ADLINE1: details.line1,
          C_ADLINE2: details.line2,
          C_ZIPCODE: details.postalCode,
          C_CITY: details.city,
          C_STATE_PROV: details.state,
          C_CTRY: details.country,
        }),
      ),
      ...group('ContactInfo', [
        ...leaves({ C_PRIM_EMAIL: details.email1, C_ALT_EMAIL: details.email2 }),
        ...[details.phone1, details.phone2, details.phone3].flatMap((phone, index) =>
          phone ? group(`C_PHONE_${index + 1}`, phoneLeaves(phone)) : [],
        ),
      ]),
      ...group('TaxInfo', leaves({ C_LCL_TX_ID: details.localTax, C_NAT_TX_ID: details.nationalTax })),
      ...accounts.flatMap(({ id, taxStatus, broker, name }) =>
        element(
          'Account',
          present({ CA_ID: String(id), CA_TAX_ST: taxStatus }),
          leaves({ CA_B_ID: broker, CA_NAME: name }),
        ),
      ),
    ],
  );
  return indented(
    element('TPCDI:Action', present({ ActionType: type, ActionTS: timestampText(time, 'T') }), customer),
  ).join('\r\n');
}

function phoneLeaves([country, area, local, extension]: Phone): string[] {
  return [leaf('C_CTRY_CODE', country), leaf('C_AREA_CODE', area), leaf('C_LOCAL', local), leaf('C_EXT', extension)];
}

function leaf(name: string, text: string): string {
  return text === '' ? `<${name}/>` : `<${name}>${text}</${name}>`;
}

function group(name: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : element(name, [], lines);
}

function element(name: string, attributes: readonly [string, string][], lines: readonly string[]): string[] {
  const start = name + attributes.map(([key, value]) => ` ${key}="${value}"`).join('');
  return lines.length === 0 ? [`<${start}/>`] : [`<${start}>`, ...indented(lines), `</${name}>`];
}

function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `\t${line}`);
}

function escaped(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;').replaceAll("'", '&apos;');
}
