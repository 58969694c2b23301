import type { Counting, Shortfall } from '../../model/lesson-outcome.ts';
import type { Words } from './words-en.ts';

const rows = (count: number) => `${count.toLocaleString('de')} ${count === 1 ? 'Zeile' : 'Zeilen'}`;
const partitions = (count: number) => `${count} ${count === 1 ? 'Partition' : 'Partitionen'}`;

export const GERMAN: Words = {
  lessons: 'Lektionen',
  languageLabel: 'Sprache',
  of: (some, all) => `${some} von ${all}`,
  listTitle: 'Lektionen zur Partitionierung',
  listIntroduction:
    'Ein paralleler Job verteilt seine Zeilen auf Partitionen, und jede arbeitet für sich. Das geht schnell, und es kann unbemerkt schiefgehen. Sag voraus, was ein kleiner Job tut, sieh dir seine Zeilen an und bring ihn in Ordnung. Das übrige Studio und seine Meldungen sind auf Englisch.',
  shipped: 'Von Millrace',
  own: 'In diesem Projekt',
  brokenTitle: 'Lektionen, die sich nicht öffnen lassen',
  exportResults: 'Meine Ergebnisse exportieren',
  takeLesson: 'Zu den Lektionen',
  openLesson: 'Lektion öffnen',
  begun: 'Begonnen',
  solved: 'Gelöst',
  backTo: (project) => `Zurück zu ${project}`,
  allLessons: 'Alle Lektionen',
  place: (at, all) => `Lektion ${at} von ${all}`,
  partitions,
  rows,
  inputs: 'Die Eingabe des Jobs',
  setting: 'Der Job',
  predict: 'Vorhersagen',
  observe: 'Verstehen',
  act: 'Du bist dran',
  runPrediction: 'Ausführen',
  running: 'Läuft …',
  warningsHidden: 'Warnungen siehst du erst nach deiner Antwort.',
  right: 'Deine Vorhersage stimmt.',
  wrong: 'Es kam anders.',
  youSaid: 'Dein Tipp:',
  itWas: 'Tatsächlich:',
  showRows: 'Partitionen zeigen',
  compare: 'Mit einer Partition vergleichen',
  result: (count) => `Ergebnis: ${rows(count)}`,
  arrivals: 'Die Zeilen in Partition 0',
  aborted: 'Die Meldung des Jobs',
  hint: 'Hinweis',
  applySolution: 'Eine Lösung einsetzen',
  check: 'Ausführen und prüfen',
  notYet: 'Noch nicht.',
  passed: 'Gelöst.',
  next: 'Nächste Lektion',
  cancel: 'Abbrechen',
  reset: 'Zurücksetzen',
  resetQuestion: 'Diese Lektion neu beginnen?',
  resetMessage: 'Deine Änderungen am Job werden verworfen. Deine bisherigen Ergebnisse bleiben erhalten.',
  trustQuestion: 'Vertraust du diesem Projekt?',
  trustMessage: (folder) =>
    `Diese Lektion stammt aus \`${folder}\`. Ihr Job ist ein Programm und darf auf diesem Rechner alles, was du darfst. Führe ihn nur aus, wenn du weißt, von wem das Projekt kommt.`,
  trust: 'Vertrauen und ausführen',
  shortfall,
};

const UNDO = 'Mach das rückgängig oder setz die Lektion zurück.';

function shortfall(found: Shortfall): string {
  switch (found.kind) {
    case 'partitions':
      return `Diese Lektion läuft mit ${partitions(found.count)}. Stell das in der oberen Leiste wieder ein.`;
    case 'node-removed':
      return `Der Knoten \`${found.node}\` fehlt, die Lektion braucht ihn aber. ${UNDO}`;
    case 'node-changed':
      return `Du hast den Knoten \`${found.node}\` geändert, hier geht es aber um die Links. ${UNDO}`;
    case 'node-added':
      return `Versuch es ohne den neuen Knoten \`${found.node}\`: Hier geht es um die Links.`;
    case 'rewired':
      return `Der Link \`${found.link}\` verbindet die Knoten anders als in der Lektion. ${UNDO}`;
    case 'job-changed':
      return `Die Variablen oder Trigger des Jobs wurden geändert. ${UNDO}`;
    case 'data-changed':
      return `\`${found.file}\` wurde geändert, der Job soll aber mit den vorgegebenen Daten stimmen. Setz die Lektion zurück.`;
    case 'invalid':
      return `Der Job enthält einen Fehler und kann nicht laufen. ${found.message}`;
    case 'aborted':
      return 'Der Job bricht ab.';
    case 'lucky':
      return `Die Zeilen stimmen, aber nur durch Zufall: Mit anderen Daten oder mehr Partitionen kann es schiefgehen. ${found.message}`;
    case 'idle':
      return `Die Zeilen stimmen, aber \`${found.link}\` schickt sie alle in eine Partition. Lass auch die anderen arbeiten.`;
    case 'missing-or-extra':
      return differenceOf(found.missing, found.extra);
    case 'out-of-order':
      return 'Alle Zeilen sind da, aber nicht in der richtigen Reihenfolge.';
    case 'not-aborted':
      return 'Der Job läuft immer noch durch.';
    case 'still-right':
      return 'Das Ergebnis stimmt immer noch.';
    case 'count':
      return `${countOf(found.condition, found.found)} Ziel: ${boundsOf(found.condition)}.`;
    case 'misplaced': {
      const { link, partition, column, values } = found.condition;
      const held = found.found.length === 0 ? 'keine Zeilen' : `\`${column}\` ${found.found.join(', ')}`;
      return `Auf \`${link}\` bekommt Partition ${partition} ${held}. Ziel: ${values.join(', ')}.`;
    }
  }
}

function differenceOf(missing: number, extra: number): string {
  const faults = [
    missing > 0 && `Im Ergebnis ${missing === 1 ? 'fehlt' : 'fehlen'} ${rows(missing)}.`,
    extra > 0 &&
      `${rows(extra)} ${extra === 1 ? 'gehört' : 'gehören'} nicht ${missing > 0 ? 'hinein' : 'ins Ergebnis'}.`,
  ];
  return faults.filter(Boolean).join(' ');
}

function countOf(condition: Counting, count: number): string {
  const link = `\`${condition.link}\``;
  if (condition.check === 'nulls') return `Auf ${link} ist \`${condition.column}\` in ${rows(count)} leer.`;
  if (condition.check === 'rows') return `${link} liefert ${rows(count)}.`;
  return `Die vollste Partition von ${link} bekommt ${rows(count)}.`;
}

function boundsOf({ is, atLeast, atMost }: Counting): string {
  const bounds = Object.entries({ genau: is, mindestens: atLeast, höchstens: atMost });
  return bounds.flatMap(([words, bound]) => (bound === undefined ? [] : [`${words} ${bound}`])).join(' und ');
}
