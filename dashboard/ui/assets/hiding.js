// Keeps Hide names in a cookie, and turns it on in this browser's other tabs. It never turns it off in them.
const YEAR = 365 * 24 * 3600;

export default function ({ data: { hidden, cookie }, setTriggerValue }) {
  const write = (seconds) => (document.cookie = `${cookie}=1; path=/; max-age=${seconds}; SameSite=Lax`);
  const follow = () => document.cookie.split("; ").includes(`${cookie}=1`) && setTriggerValue("hide", true);
  const tab = (window.studytrailHiding ??= { channel: new BroadcastChannel(cookie) });
  const wasHidden = tab.hidden;
  tab.hidden = hidden;
  tab.listening?.abort();
  tab.listening = new AbortController();
  const listen = (target, event, act) => target.addEventListener(event, act, { capture: true, signal: tab.listening.signal });

  if (hidden) {
    write(YEAR);
    if (!wasHidden) tab.channel.postMessage("hide");
    // Another tab may have turned it off, and a link opened from this one must still hide names.
    listen(window, "pointerdown", () => write(YEAR));
    listen(window, "keydown", () => write(YEAR));
  } else {
    if (wasHidden) write(0);
    listen(tab.channel, "message", () => setTriggerValue("hide", true));
    // Back can bring a page out of the browser's cache as it was.
    listen(window, "pageshow", follow);
  }
}
