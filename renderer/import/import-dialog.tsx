import { showModally } from '../dialog/show-modally.ts';
import { ImportForm } from './import-form.tsx';
import { ImportReportView } from './import-report.tsx';
import { closeImport, useImporting } from './importing.ts';
import './import.css';

export function ImportDialog() {
  const { isOpen, last } = useImporting();
  if (!isOpen) return null;
  return (
    <dialog className="dialog import-dialog" aria-label="Import from Talend" ref={showModally} onClose={closeImport}>
      {last ? <ImportReportView finished={last} /> : <ImportForm />}
    </dialog>
  );
}
