/** Computes a value on first use. */
export function lazy<Value>(compute: () => Value): () => Value {
  let box: { value: Value } | undefined;
  return () => (box ??= { value: compute() }).value;
}

/** Remembers the result for each key, for as long as the returned function lives. */
export function memoize<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  return remembering(new Map<Key, Value>(), compute);
}

/**
 * Remembers the result for each immutable object, for as long as that object lives.
 * This is how a layer attaches what it derives to a document or a snapshot from a lower layer.
 */
export function derived<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  return remembering(new WeakMap<Key, Value>(), compute);
}

/** One key for several texts, none of which may hold a NUL. */
export const keyOfTexts = (texts: readonly string[]): string => texts.join("\0");

/** Remembers the result for each list of texts. */
export function memoizeTexts<Value>(compute: (...texts: string[]) => Value): (...texts: string[]) => Value {
  const [byKey, forNone] = [memoize((key: string) => compute(...key.split("\0"))), lazy(compute)];
  return (...texts) => (texts.length === 0 ? forNone() : byKey(keyOfTexts(texts)));
}

interface Store<Key, Value> {
  has(key: Key): boolean;
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

function remembering<Key, Value>(store: Store<Key, Value>, compute: (key: Key) => Value): (key: Key) => Value {
  return (key) => {
    const known = store.get(key);
    if (known !== undefined || store.has(key)) return known as Value;
    const value = compute(key);
    store.set(key, value);
    return value;
  };
}

/** Towards a generation's end, a new text counts as much as one that is found this many times. */
const HITS_A_MISS = 8;

/**
 * Remembers the results for recently used texts, up to about twice `capacity` characters of them.
 * Two generations make that bound cheap: when the young one ends, the old one is dropped whole.
 * Use ends it too, so that lines which have been typed over go long before they could fill it.
 */
export function memoizeText<Value>(capacity: number, compute: (text: string) => Value): (text: string) => Value {
  const generation = () => new Map<string, { readonly key: string; readonly value: Value }>();
  const entryFor = (key: string) => ({ key, value: compute(key) });
  let young = generation();
  let old = generation();
  let age = 0;
  return (text) => {
    const recent = young.get(text);
    age += recent ? text.length : text.length * HITS_A_MISS;
    if (recent) return recent.value;
    const entry = old.get(text) ?? entryFor(detach(text));
    if (age > capacity * HITS_A_MISS) [old, young, age] = [young, generation(), 0];
    young.set(entry.key, entry);
    return entry.value;
  };
}

/** Gives one object for equal texts, for as long as something else keeps it alive. */
export function interning<Value extends object>(compute: (text: string) => Value): (text: string) => Value {
  const living = new Map<string, WeakRef<Value>>();
  const registry = new FinalizationRegistry((text: string) => living.get(text)?.deref() ?? living.delete(text));
  return (text) => {
    const known = living.get(text)?.deref();
    if (known) return known;
    const value = compute(text);
    living.set(text, new WeakRef(value));
    registry.register(value, text);
    return value;
  };
}

/** V8 keeps a whole string alive for as long as a slice of it lives, so a cache must store copies. */
export const detach = (text: string): string => ` ${text}`.slice(1);
