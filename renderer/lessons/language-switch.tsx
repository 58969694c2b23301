import { LANGUAGES, type Language } from '../../model/lesson.ts';
import { attempt } from '../state/dialog.ts';
import { chooseLanguage } from './opening.ts';
import { useWords } from './words.ts';

const NAMES: Record<Language, string> = { en: 'English', de: 'Deutsch' };

export function LanguageSwitch() {
  const { language, languageLabel } = useWords();
  return (
    <div className="language-switch" role="group" aria-label={languageLabel}>
      {LANGUAGES.map((one) => (
        <button
          key={one}
          lang={one}
          aria-label={`${one.toUpperCase()}, ${NAMES[one]}`}
          title={NAMES[one]}
          aria-pressed={one === language}
          onClick={() => attempt(() => chooseLanguage(one))}
        >
          {one.toUpperCase()}
        </button>
      ))}
    </div>
  );
}
