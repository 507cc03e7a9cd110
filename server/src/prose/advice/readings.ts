import { memoizeText } from "../../base/memo";

/** In characters: several large memory files. */
const CAPACITY = 200_000;

/** Remembers what each text was read as. A keystroke makes all statements anew, and changes the text of one. */
export const byText = <Value>(read: (text: string) => Value): ((text: string) => Value) => memoizeText(CAPACITY, read);
