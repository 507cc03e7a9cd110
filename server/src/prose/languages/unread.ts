/** Frequent words of languages that have no word lists, and that English, Portuguese and the names of tools lack. */
// prettier-ignore
export const UNREAD_MARKERS: readonly string[] = [
  "el", "los", "las", "del", "y", "una", "con", "hay", "ya", "la", "archivo", "carpeta", "ejecut*", "fue",
  "cuando", "le", "les", "des", "du", "est", "sont", "dans", "pas", "avec", "pour", "une", "ne", "fichier",
  "der", "das ist", "und", "ist", "nicht", "kein*", "nach", "oder", "ein", "eine", "wird", "werden", "wurde", "gibt", "datei", "liegt",
  "il", "nella", "della", "che", "sono", "gli", "esiste", "het", "een", "niet", "geen", "van", "voor",
  "yang", "tidak", "untuk", "dengan", "bir", "icin", "nie", "oraz", "och", "inte", "ikke", "khong",
];
