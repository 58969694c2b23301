import { inLanguage, type Language, type LessonText } from '../../model/lesson.ts';
import { useLessons } from './lesson-store.ts';
import { GERMAN } from './words-de.ts';
import { ENGLISH, type Words } from './words-en.ts';

const WORDS: Record<Language, Words> = { en: ENGLISH, de: GERMAN };

export function currentWords(): Words {
  return WORDS[useLessons.getState().language];
}

/** The words around the lessons, and `say` for a lesson's own. */
export function useWords(): Words & { language: Language; say: (text: LessonText) => string } {
  const language = useLessons((now) => now.language);
  return { ...WORDS[language], language, say: (text) => inLanguage(text, language) };
}
