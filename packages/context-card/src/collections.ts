interface Store<Key, Value> {
  has(key: Key): boolean;
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** The value under `key`, which is computed and stored the first time. */
export function getOrInsert<Key, Value>(
  map: Store<Key, Value>,
  key: Key,
  compute: () => NoInfer<Value>,
): Value {
  if (!map.has(key)) map.set(key, compute());
  return map.get(key) as Value;
}

/** The first item for each key. */
export function distinctBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  const seen = new Set<string>();
  return items.filter((item) => !seen.has(keyOf(item)) && seen.add(keyOf(item)));
}
