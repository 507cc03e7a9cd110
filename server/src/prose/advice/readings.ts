import { memoizeText } from "../../base/memo";

/** In characters: several large memory files. */
const CAPACITY = 200_000;

/** Remembers what each text was read as. A keystroke makes all statements anew, and changes the text of one. */
export function byText<Value>(read: (text: string) => Value): (text: string) => Value {
  const boxed = memoizeText(CAPACITY, (text) => ({ value: read(text) }));
  return (text) => boxed(text).value;
}
