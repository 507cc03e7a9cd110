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

/**
 * Remembers the results for recently used texts, up to about twice `capacity` characters of them.
 * Two generations make that bound cheap: when the young one fills, the old one is dropped whole.
 */
export function memoizeText<Value extends object>(
  capacity: number,
  compute: (text: string) => Value,
): (text: string) => Value {
  let young = new Map<string, Value>();
  let old = new Map<string, Value>();
  let size = 0;
  return (text) => {
    const recent = young.get(text);
    if (recent) return recent;
    const key = detach(text);
    const value = old.get(key) ?? compute(key);
    if (size > capacity) [old, young, size] = [young, new Map<string, Value>(), 0];
    young.set(key, value);
    size += key.length;
    return value;
  };
}

/** V8 keeps a whole string alive for as long as a slice of it lives, so a cache must store copies. */
export const detach = (text: string): string => ` ${text}`.slice(1);
