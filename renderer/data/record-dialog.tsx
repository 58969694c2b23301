import { useEffect, useRef, useState, type SubmitEvent } from 'react';
import type { SavedTest } from '../../main/studio/inspect/recorded-tests.ts';
import { fileNameFault, TEST_SUFFIX } from '../../model/job-tests/test-name.ts';
import { counted } from '../../model/values/counted.ts';
import { messageOf } from '../../model/values/error-message.ts';
import { Message } from '../controls/message.tsx';
import { showModally } from '../dialog/show-modally.ts';
import { isUnsaved, nameOf, type OpenJob } from '../state/open-job.ts';
import { RecordFields } from './record-fields.tsx';
import { recordTest, showRecorder, testableLinks, useRecorder, type RecordForm } from './recording.ts';
import './record-dialog.css';

type Progress =
  | { readonly step: 'asking' | 'recording' | 'exists' }
  | { readonly step: 'refused'; readonly reason: string }
  | { readonly step: 'saved'; readonly test: Extract<SavedTest, { saved: true }> };

const close = () => showRecorder(undefined);

/** `link` is the one in view, which is chosen at first. Without one, the links into writers are. */
export function RecordDialog({ open, link }: { open: OpenJob; link: string | undefined }) {
  const { file } = useRecorder();
  return file === open.file && <Dialog open={open} shown={link} />;
}

function Dialog({ open, shown }: { open: OpenJob; shown: string | undefined }) {
  const links = testableLinks(open);
  const [form, setForm] = useState<RecordForm>(() => ({
    name: nameOf(open.file),
    title: 'gives the recorded rows',
    rows: '20',
    links: links
      .filter(({ link, isOutput }) => (shown === undefined ? isOutput : link === shown))
      .map(({ link }) => link),
  }));
  const [progress, setProgress] = useState<Progress>({ step: 'asking' });
  const recording = useRef<AbortController>(undefined);
  useEffect(() => () => recording.current?.abort(), []);
  const fileName = form.name + TEST_SUFFIX;

  async function record(replace: boolean): Promise<Progress> {
    const fault = fileNameFault(form.name) ?? (form.links.length === 0 ? 'Choose at least one link.' : undefined);
    if (fault !== undefined) return { step: 'refused', reason: fault };
    const { signal } = (recording.current = new AbortController());
    setProgress({ step: 'recording' });
    const test = await recordTest(open, form, { replace, signal });
    return test?.saved ? { step: 'saved', test } : { step: test ? 'exists' : 'asking' };
  }
  function start(replace: boolean): void {
    record(replace).then(setProgress, (error: unknown) => setProgress({ step: 'refused', reason: messageOf(error) }));
  }
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    start(false);
  }
  function change(fields: Partial<RecordForm>): void {
    setForm({ ...form, ...fields });
    setProgress({ step: 'asking' });
  }

  return (
    <dialog className="dialog record-dialog" aria-label="Record a test" ref={showModally} onClose={close}>
      {progress.step === 'saved' ? (
        <Saved fileName={fileName} test={progress.test} isJobUnsaved={isUnsaved(open)} />
      ) : (
        <form onSubmit={submit}>
          <h2>Record a test</h2>
          <p className="muted">
            The test holds the first rows of each source, and the rows that the job makes of just those. It is saved
            beside the job, so mind who may see that data.
          </p>
          <RecordFields form={form} links={links} change={change} isBusy={progress.step === 'recording'} />
          {progress.step === 'refused' && <Line tone="error" text={progress.reason} />}
          {progress.step === 'exists' && (
            <Line
              tone="warning"
              text={`\`${fileName}\` exists. Choose another name, or replace it with all its tests.`}
            />
          )}
          {progress.step === 'recording' && <Line tone="running" text="Recording…" />}
          <footer>
            <button type="button" className="button" onClick={close}>
              Cancel
            </button>
            {progress.step === 'exists' ? (
              // Not a submit button, so that a second Enter replaces nothing.
              <button key="replace" type="button" className="button" onClick={() => start(true)}>
                Replace
              </button>
            ) : (
              <button className="button primary" disabled={progress.step === 'recording'}>
                Record
              </button>
            )}
          </footer>
        </form>
      )}
    </dialog>
  );
}

function Saved(props: { fileName: string; test: Extract<SavedTest, { saved: true }>; isJobUnsaved: boolean }) {
  const { fileName, test, isJobUnsaved } = props;
  return (
    <form method="dialog">
      <h2>Saved {fileName}</h2>
      <ul className="recorded-links">
        {test.counts.map(({ link, rows }) => (
          <li key={link}>
            <code className="clip">{link}</code>
            <span className="muted">{counted(rows, 'row')}</span>
          </li>
        ))}
      </ul>
      {test.warnings.map((text) => (
        <Line key={text} tone="warning" text={text} />
      ))}
      {test.failure ? (
        <>
          <Line
            tone="warning"
            text="The test does not pass: another run gave other rows. Mend the job, or edit the test."
          />
          <pre tabIndex={0}>{test.failure.join('\n')}</pre>
        </>
      ) : (
        <Line tone="succeeded" text="It passes on one partition and on several. Run it with `millrace test`." />
      )}
      {isJobUnsaved && <Line tone="hint" text="It was recorded with your unsaved edits, so save the job too." />}
      <footer>
        <button className="button primary" autoFocus>
          Close
        </button>
      </footer>
    </form>
  );
}

function Line({ tone, text }: { tone: 'error' | 'warning' | 'hint' | 'running' | 'succeeded'; text: string }) {
  return (
    <p className="field-problem" data-tone={tone} role={tone === 'error' || tone === 'warning' ? 'alert' : 'status'}>
      <Message text={text} />
    </p>
  );
}
