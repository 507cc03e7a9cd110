/** Frequent words of languages that have no word lists, and that English, Portuguese and the names of tools lack. */
// prettier-ignore
export const UNREAD_MARKERS: readonly string[] = [
  "el", "los", "las", "del", "y", "una", "con", "hay", "ya", "la", "archivo", "carpeta", "ejecut*", "fue",
  "cuando", "le", "les", "des", "du", "est", "sont", "dans", "pas", "avec", "pour", "une", "ne", "fichier",
  "der", "das ist", "und", "ist", "nicht", "kein*", "nach", "oder", "ein", "eine", "wird", "werden", "wurde", "gibt", "datei", "liegt",
  "il", "nella", "della", "che", "sono", "gli", "esiste", "het", "een", "niet", "geen", "van", "voor",
  "yang", "tidak", "untuk", "dengan", "bir", "icin", "nie", "oraz", "och", "inte", "ikke", "khong",
];

/** Signs of a rule in a language that has no word list. Half understanding one is worse than not reading it. */
export const UNREAD_RULES = {
  /** Greek, Cyrillic, Hebrew, Arabic, Indic, Thai, Vietnamese, kana and Hangul, and a few Latin letters. */
  script: /[\u0370-\u0e7f\u1100-\u11ff\u1ea0-\u1eff\u3041-\u30fa\uac00-\ud7af¿¡ñß]/,
  /** How Spanish, French, German, Italian, Dutch, Polish, Turkish and Indonesian demand, forbid and contrast. */
  words: `siempre, pero, ni, debe, deben, puede, prohibido, evita, sin, pruebas, comillas, espacios, et, toujours,
    utilisez, utiliser, n'utilisez, evitez, plutot, sans, aucun, interdit, niemals, immer, fur, statt, keine, sind, oder,
    verwende, verwenden, nutze, bitte, verboten, mai, usare, invece, altijd, nooit, gebruik, zawsze, nigdy, zamiast, icin,
    asla, yerine, jangan, gunakan`,
};
