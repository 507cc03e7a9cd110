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
