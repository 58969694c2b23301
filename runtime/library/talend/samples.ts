import { RowError, showValue } from '../../../model/values/row-error.ts';

const SAMPLES = {
  'first name':
    'Ada,Ben,Clara,David,Elena,Frank,Grace,Henry,Iris,Jack,Kate,Leo,Maria,Noah,Olive,Paul,Rosa,Sam,Tina,Victor',
  'last name':
    'Allen,Baker,Clark,Davis,Evans,Foster,Green,Hall,Irwin,Jones,King,Lewis,Moore,Nelson,Owens,Parker,Reed,Smith',
  street: 'Cedar Lane,Church Street,Elm Street,High Street,Lake Drive,Main Street,Maple Avenue,Mill Road,Park Avenue',
  city: 'Albany,Atlanta,Austin,Boise,Boston,Columbus,Denver,Helena,Lincoln,Madison,Nashville,Phoenix,Richmond,Salem',
  state: 'Arizona,Colorado,Georgia,Idaho,Montana,Nebraska,New York,Ohio,Oregon,Tennessee,Texas,Virginia,Wisconsin',
  'state code': 'AZ,CO,GA,ID,MT,NE,NY,OH,OR,TN,TX,VA,WI',
};

/**
 * In place of `TalendDataGenerator`, with shorter lists of its own. It differs from run to run.
 * @example Talend.sample("city")
 */
export function sample(kind: 'first name' | 'last name' | 'street' | 'city' | 'state' | 'state code'): string {
  if (!Object.hasOwn(SAMPLES, kind)) throw new RowError(`there are no samples of ${showValue(kind)}`);
  const choices = SAMPLES[kind].split(',');
  return choices[Math.floor(Math.random() * choices.length)] ?? '';
}
