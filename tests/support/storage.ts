/** A stand-in for localStorage that holds `room` characters. */
export function fakeStorage(items = {}, room = Number.POSITIVE_INFINITY) {
  const methods = {
    getItem: (key) => storage[key] ?? null,
    removeItem: (key) => Reflect.deleteProperty(storage, key),
    setItem(key, value) {
      if (Object.values({ ...storage, [key]: value }).join("").length > room) throw new Error("full");
      storage[key] = value;
    },
  };
  const storage = Object.assign(Object.create(methods), items);
  return storage;
}
