// The recording. Each search and page has a key of its own, so that adding one rewrites no other.
export const api = globalThis.browser ?? globalThis.chrome;

export async function add(entry) {
  const id = `entry ${crypto.randomUUID()}`;
  await api.storage.local.set({ [id]: { id, time: new Date().toISOString(), ...entry } });
  return id;
}

export async function find(id) {
  return id && (await api.storage.local.get(id))[id];
}

// An entry that the student has deleted stays deleted.
export async function change(id, changes) {
  const entry = await find(id);
  if (entry) await api.storage.local.set({ [id]: { ...entry, ...changes(entry) } });
}

export async function entries() {
  const stored = Object.values(await api.storage.local.get());
  return stored.filter((entry) => entry?.id).sort((one, other) => one.time.localeCompare(other.time));
}

// A search takes its pages with it.
export async function remove(ids) {
  const gone = (await entries()).filter((entry) => ids.includes(entry.id) || ids.includes(entry.search));
  await api.storage.local.remove(gone.map((entry) => entry.id));
}
