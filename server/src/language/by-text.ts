import { memoizeText } from "../base/memo";

/** In characters: several large memory files. */
const CAPACITY = 500_000;

/** All readers share one cache, so that a text is stored once. Each has its own position in `results`. */
const recordOf = memoizeText(CAPACITY, (text) => ({ text, results: [] as unknown[] }));
let readers = 0;

/** Remembers what each text was read as. A keystroke makes all statements anew, and changes the text of one. */
export function byText<Value>(read: (text: string) => Value): (text: string) => Value {
  const position = readers++;
  return (text) => {
    const record = recordOf(text);
    if (!(position in record.results)) record.results[position] = read(record.text);
    return record.results[position] as Value;
  };
}
