/** Signs of the languages that have no pack. */
export const UNREAD = {
  /** Greek, Cyrillic, Hebrew, Arabic, Indic, Thai, Vietnamese, kana and Hangul, and a few Latin letters. */
  script: /[\u0370-\u0e7f\u1100-\u11ff\u1ea0-\u1eff\u3041-\u30fa\uac00-\ud7afäöüßñåøæèùìòĀ-žơư]/i,
  /** Their frequent words, and those with which they demand and forbid. English, Portuguese and tools lack them. */
  words: `el, los, las, del, y, una, con, hay, ya, la, archivo, carpeta, ejecuta, ejecutar, ejecutes, fue, cuando, siempre,
    pero, ni, debe, deben, puede, prohibido, sin, pruebas, comillas, espacios, le, les, des, du, est, sont, dans, pas,
    avec, pour, une, ne, fichier, et, toujours, utilisez, utiliser, n'utilisez, evitez, plutot, sans, aucun, interdit,
    der, und, ist, nicht, kein, keine, keinen, nach, oder, ein, eine, wird, werden, wurde, gibt, datei, liegt, niemals,
    immer, statt, sind, verwende, verwenden, nutze, bitte, il, nella, della, che, sono, gli, esiste, mai, usare, invece,
    het, een, niet, geen, van, voor, altijd, nooit, gebruik, nie, oraz, zawsze, nigdy, zamiast, bir, icin, asla, yerine,
    yang, tidak, untuk, dengan, jangan, gunakan, och, inte, ikke, khong`,
};
