import { X } from 'lucide-react';
import { settingsOf, type JobNode } from '../../model/job.ts';
import { changeSetting } from '../forms/form-edits.ts';
import { useForm } from '../forms/form.ts';

/** A key that the component does not know has no field, so this is the way to be rid of it. */
export function StraySettings({ node }: { node: JobNode }) {
  const { node: name, component } = useForm();
  if (component === undefined) return null;
  return Object.keys(settingsOf(node))
    .filter((key) => !Object.hasOwn(component.settings.properties ?? {}, key))
    .map((key) => (
      <div key={key}>
        <button className="text-button" onClick={() => changeSetting(name, [key], undefined)}>
          <X /> Remove the unknown setting <code>{key}</code>
        </button>
      </div>
    ));
}
