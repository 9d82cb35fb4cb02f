/** Remembers what was worked out from an object, such as a model, for as long as that object is kept. */
export function remembered<Source extends object, Value>(
  build: (source: Source) => Value,
): (source: Source) => Value {
  const built = new WeakMap<Source, Value>();
  return (source) => {
    const value = built.get(source) ?? build(source);
    built.set(source, value);
    return value;
  };
}
