/** Frequent words of languages that have no word lists, and that English and Portuguese lack. */
// prettier-ignore
export const UNREAD_MARKERS: readonly string[] = [
  "el", "los", "las", "del", "y", "una", "con", "hay", "ya", "en", "la", "es", "archivo", "carpeta", "ejecut*", "fue",
  "cuando", "le", "les", "des", "du", "est", "sont", "dans", "pas", "avec", "pour", "une", "ne", "fichier",
  "der", "das ist", "und", "ist", "nicht", "kein*", "mit", "ein", "eine", "wird", "werden", "wurde", "gibt", "datei", "liegt",
  "il", "di", "della", "che", "sono", "gli", "esiste", "het", "een", "niet", "geen", "van", "voor",
  "yang", "tidak", "untuk", "dengan", "bir", "ve", "nie", "jest", "och", "inte", "ikke", "khong",
];
