/** A cache of the `size` values used last. */
export function recent<Value>(
  size: number,
): (key: string, make: () => Value, isCurrent?: (value: Value) => boolean) => Value {
  const values = new Map<string, Value>();
  return (key, make, isCurrent = () => true) => {
    const kept = values.get(key);
    const value = kept !== undefined && isCurrent(kept) ? kept : make();
    values.delete(key);
    values.set(key, value);
    for (const oldest of values.keys()) {
      if (values.size <= size) break;
      values.delete(oldest);
    }
    return value;
  };
}
