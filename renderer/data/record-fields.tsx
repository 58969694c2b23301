import { TEST_SUFFIX } from '../../model/job-tests/test-name.ts';
import type { RecordForm } from './recording.ts';

interface Props {
  readonly form: RecordForm;
  readonly links: readonly { readonly link: string; readonly to: string }[];
  readonly change: (fields: Partial<RecordForm>) => void;
  readonly isBusy: boolean;
}

export function RecordFields({ form, links, change, isBusy }: Props) {
  const field = (name: 'name' | 'title' | 'rows') => ({
    className: 'input',
    required: true,
    disabled: isBusy,
    value: form[name],
    onChange: (event: { target: { value: string } }) => change({ [name]: event.target.value }),
  });
  const toggle = (toggled: string) =>
    change({ links: links.map(({ link }) => link).filter((link) => form.links.includes(link) !== (link === toggled)) });
  return (
    <>
      <label>
        Name of the test
        <input {...field('title')} pattern=".*\S.*" />
      </label>
      <div className="fields">
        <label>
          File
          <span className="suffixed">
            <input {...field('name')} spellCheck={false} maxLength={200} />
            <span className="muted">{TEST_SUFFIX}</span>
          </span>
        </label>
        <label>
          Rows per source
          <input {...field('rows')} type="number" min={1} max={1000} />
        </label>
      </div>
      <fieldset disabled={isBusy}>
        <legend>Expect the rows on</legend>
        <div className="recorded-links">
          {links.map(({ link, to }) => (
            <label key={link}>
              <input type="checkbox" checked={form.links.includes(link)} onChange={() => toggle(link)} />
              <code className="clip">{link}</code>
              <span className="muted clip">into {to}</span>
            </label>
          ))}
        </div>
      </fieldset>
    </>
  );
}
