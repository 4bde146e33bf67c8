// Which addresses are searches, and what is safe to keep of the rest. The engine reads the same sites.json.
export async function loadAddresses() {
  const sites = await (await fetch(new URL("sites.json", import.meta.url))).json();
  const matches = (pattern, text, end = "$") => new RegExp(`^(?:${pattern})${end}`, "i").test(text);
  const parsed = (address) => (/^https?:/.test(address) && URL.canParse(address) ? new URL(address) : null);

  function searchWords(address) {
    const url = parsed(address);
    const site = url && sites.searches.find(
      ([host, path]) => matches(host, url.hostname.replace(/^(www|m)\./, "")) && matches(path, url.pathname, ""),
    );
    return site?.[2].split(" ").map((name) => url.searchParams.get(name)?.trim()).find(Boolean) ?? "";
  }

  // Only whole parts of an address count, so that worldbank.org is no bank. The page itself tells the rest.
  function isPrivate({ hostname, pathname }) {
    if (sites.privateDomains.some((domain) => `.${hostname}`.endsWith(`.${domain}`))) return true;
    if (matches(sites.privatePath, pathname)) return true;
    const subdomains = hostname.split(".").slice(0, -2).map((label) => label.replace(/\d+$/, ""));
    return subdomains.some((label) => sites.privateSubdomains.includes(label)) && !matches(sites.publicPath, pathname);
  }

  // Webmail puts its owner's address, or the folder, in the title.
  const isMailTitle = (title) => new RegExp(sites.privateTitle, "i").test(title);

  // Without credentials, fragment or tracking. Empty for what is never kept.
  function keepable(address) {
    const url = parsed(address);
    if (!url || isPrivate(url)) return "";
    const kept = [...url.searchParams].filter(([name, value]) => sites.namesAPage.includes(name) && value.length <= 80);
    return url.origin + url.pathname.split(";")[0] + (kept.length ? `?${new URLSearchParams(kept)}` : "");
  }

  // Where a search engine's own link leads.
  function target(address) {
    const given = parsed(address)?.searchParams ?? new URLSearchParams();
    try {
      const bing = given.get("u")?.startsWith("a1") && atob(given.get("u").slice(2).replace(/-/g, "+").replace(/_/g, "/"));
      return [bing, given.get("url"), given.get("q"), given.get("uddg")].find(parsed) ?? address;
    } catch {
      return address;
    }
  }

  return { searchWords, keepable, isMailTitle, target };
}
