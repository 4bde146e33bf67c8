// Follows each tab from a page of results to the pages opened from it. Nothing else is looked at.
import { loadAddresses } from "./addresses.js";
import { add, api, change, find, remove } from "./log.js";
import { readPage } from "./reading.js";

const MINUTE = 60_000;
const STOP_AFTER = 30 * MINUTE;
const AWAY_SECONDS = 300;
// Mail and sign-in forms are often drawn well after the page has loaded, so a page is looked at again.
const WAITS = { results: [300], page: [600, 3000] };
const addresses = loadAddresses();
let queue = Promise.resolve();

// Events take turns. The browser ends this script between them, so what it knows of tabs is kept in storage.
function inTurn(work) {
  return (...details) => {
    queue = queue.then(async () => {
      const { session = { tabs: {} } } = await api.storage.session.get("session");
      const { recording, lastUsed } = await api.storage.local.get(["recording", "lastUsed"]);
      if (!recording) return;
      if (Date.now() - lastUsed > STOP_AFTER) return setRecording(false, true);
      await work(session, ...details);
      await timeWhatIsInFront(session);
      await api.storage.session.set({ session });
    }).catch(console.error);
  };
}

async function setRecording(recording, stoppedByIdle = false) {
  await api.storage.session.clear();
  await api.storage.local.set({ recording, stoppedByIdle, lastUsed: Date.now() });
  await showState();
}

async function showState() {
  const { recording } = await api.storage.local.get("recording");
  await api.action.setBadgeText({ text: recording ? "REC" : "" });
  await api.action.setBadgeBackgroundColor({ color: "#c62828" });
  await (recording ? api.alarms.create("tick", { periodInMinutes: 0.5 }) : api.alarms.clear("tick"));
}

async function timeWhatIsInFront(session) {
  const now = Date.now();
  if (session.front) {
    // More than two ticks means that the computer slept.
    const seconds = Math.min(now - session.since, MINUTE) / 1000;
    await change(session.front, (page) => ({ seconds: page.seconds + seconds }));
  }
  const window = await api.windows.getLastFocused({ populate: true }).catch(() => null);
  const tab = window?.focused && window.tabs.find((one) => one.active);
  const use = await api.idle.queryState(AWAY_SECONDS);
  const isHere = use === "active" || (use === "idle" && tab?.audible && session.tabs[tab.id]?.now?.page);
  if (isHere) await api.storage.local.set({ lastUsed: now });
  session.front = isHere && tab ? session.tabs[tab.id]?.now?.page : undefined;
  session.since = now;
}

// A tab's `now` is { search } on results, { page, address } on a page opened from them, and otherwise nothing.
// A page's address goes into the recording only once the page has been seen not to be private.
async function arrive(session, { tabId, frameId, url, transitionType, transitionQualifiers = [] }, inPlace = false) {
  if (frameId !== 0 || url === "about:blank") return;
  const { searchWords, keepable } = await addresses;
  const tab = (session.tabs[tabId] ??= { pages: {} });
  const [from, words, address] = [tab.now, searchWords(url), keepable(url)];
  const how = new Set([transitionType, ...transitionQualifiers]);
  tab.now = undefined;
  if (words) {
    // Paging, reloading and going back all show the same search again.
    const earlier = await find(tab.search ?? session.search);
    const isSame = earlier?.text === words && Date.now() - Date.parse(earlier.time) < STOP_AFTER;
    session.search = tab.search = isSame ? earlier.id : await add({ action: "query", text: words });
    tab.now = { search: tab.search };
  } else if (from?.page && !inPlace && how.has("client_redirect") && Date.now() - from.at < 3000 && !from.isRead) {
    if (address) tab.now = { ...from, address };
    else await remove([from.page]);
  } else if (tab.pages[address] && (inPlace || how.has("reload") || how.has("forward_back"))) {
    tab.now = { page: tab.pages[address], address };
  } else if (address && how.has("link") && !how.has("forward_back") && !how.has("from_address_bar") && (await find(from?.search))) {
    tab.now = { page: await add({ action: "click", seconds: 0, search: from.search }), address, at: Date.now() };
  }
  if (tab.now?.page) tab.pages[address] = tab.now.page;
  if (inPlace) look(session, { tabId, frameId });
}

function look(session, { tabId, frameId }) {
  const now = frameId === 0 && session.tabs[tabId]?.now;
  if (!now) return;
  for (const wait of now.page ? WAITS.page : WAITS.results) {
    // Not waited for, so that a slow page holds up no other event.
    api.scripting
      .executeScript({ target: { tabId }, func: readPage, args: [!now.page, wait], injectImmediately: true })
      .then(([{ result }]) => result && inTurn(now.page ? keepPage : keepResults)(tabId, now, result))
      .catch(() => inTurn(keepUnreadable)(now));
  }
}

async function keepPage(session, tabId, now, { address, title, text, isPrivate }) {
  const { keepable, isMailTitle } = await addresses;
  // The tab may have moved on to something that is not being recorded.
  if (keepable(address) !== now.address) return;
  if (session.tabs[tabId]?.now?.page === now.page) session.tabs[tabId].now.isRead = true;
  if (isPrivate || isMailTitle(title)) {
    const entry = await find(now.page);
    await change(entry?.search, ({ results }) => ({ results: results?.filter((one) => one.url !== now.address) }));
    await remove([now.page]);
  } else {
    await change(now.page, (entry) => (entry.text ? {} : { url: now.address, title, text }));
  }
}

// Some browsers let no script into a PDF.
async function keepUnreadable(session, { page, address }) {
  if (page && /[./]pdf\b/i.test(address)) await change(page, () => ({ url: address }));
}

async function keepResults(session, tabId, { search }, { address, results }) {
  const { searchWords, keepable, target } = await addresses;
  const shown = results.map((one) => ({ ...one, url: keepable(target(one.url)) })).filter((one) => one.url && one.title);
  await change(search, (entry) => (entry.text === searchWords(address) && !entry.results?.length ? { results: shown.slice(0, 10) } : {}));
}

function branch(session, { sourceTabId, tabId }) {
  const now = session.tabs[sourceTabId]?.now;
  if (now?.search) session.tabs[tabId] = { now, pages: {} };
}

const tick = inTurn(() => {});
api.webNavigation.onCommitted.addListener(inTurn(arrive));
api.webNavigation.onHistoryStateUpdated.addListener(inTurn((session, details) => arrive(session, details, true)));
api.webNavigation.onCreatedNavigationTarget.addListener(inTurn(branch));
api.webNavigation.onDOMContentLoaded.addListener(inTurn(look));
api.webNavigation.onCompleted.addListener(inTurn(look));
api.tabs.onRemoved.addListener(inTurn((session, tabId) => delete session.tabs[tabId]));
for (const event of [api.tabs.onActivated, api.windows.onFocusChanged, api.idle.onStateChanged, api.alarms.onAlarm]) {
  event.addListener(tick);
}
for (const event of [api.runtime.onStartup, api.runtime.onInstalled]) {
  event.addListener(() => {
    tick();
    queue = queue.then(showState);
  });
}
api.runtime.onMessage.addListener(({ recording, removing }) => {
  tick();
  queue = queue.then(() => (removing ? remove(removing) : setRecording(recording))).catch(console.error);
});
