import { api, entries } from "./log.js";

const byId = (id) => document.getElementById(id);
const remove = (some) => api.runtime.sendMessage({ removing: some.map((entry) => entry.id) });

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function row(entry) {
  const name = entry.action === "query" ? entry.text : entry.title || entry.url || "A page was opened";
  const [about, kept] = entry.action === "query"
    ? [new Date(entry.time).toLocaleString(), entry.results?.map((one) => `${one.title} ${one.url}\n${one.text}`).join("\n\n")]
    : [`${entry.url ?? "Only its time is kept"} · ${Math.round(entry.seconds)} s`, entry.text];
  const summary = entry.action === "query" ? "The results shown" : "The page's text";
  const details = kept ? element("details", {}, element("summary", {}, summary), element("pre", {}, kept)) : "";
  return element(
    "div", { className: `row ${entry.action}` },
    element("div", {}, element(entry.action === "query" ? "b" : "span", {}, name), element("small", {}, about), details),
    element("button", { ariaLabel: `Delete ${name}`, onclick: () => remove([entry]) }, "Delete"),
  );
}

async function draw() {
  const every = await entries();
  const pages = Map.groupBy(every, (entry) => entry.search);
  const inOrder = (pages.get(undefined) ?? []).reverse().flatMap((search) => [search, ...(pages.get(search.id) ?? [])]);
  byId("list").replaceChildren(...(every.length ? inOrder.map(row) : ["Nothing has been recorded."]));
  byId("save").disabled = byId("clear").disabled = !every.length;
}

async function save() {
  const student = byId("student").value.trim() || undefined;
  await api.storage.local.set({ student: student ?? "" });
  const rows = (await entries()).flatMap(({ time, action, text, url, title, seconds, results = [] }) => [
    { time, action, text, url, title, seconds: seconds && Math.round(seconds * 10) / 10 },
    ...results.map((result) => ({ time, action: "result", ...result })),
  ]);
  const lines = rows.map((one) => `${JSON.stringify({ studytrail: 1, student, ...one })}\n`);
  element("a", { href: URL.createObjectURL(new Blob(lines)), download: "studytrail-searches.jsonl" }).click();
}

byId("save").onclick = save;
byId("clear").onclick = async () => confirm("Delete all that has been recorded?") && remove(await entries());
api.storage.local.get("student").then(({ student }) => (byId("student").value ||= student ?? ""));
api.storage.local.onChanged.addListener((changes) => {
  if (Object.values(changes).some(({ oldValue, newValue }) => oldValue?.id !== newValue?.id)) draw();
});
draw();
