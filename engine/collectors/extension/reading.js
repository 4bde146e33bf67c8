// Runs inside a page, so it can use nothing from outside itself.
export async function readPage(isResults) {
  // Many sites fill the page in after it has loaded.
  await new Promise((done) => setTimeout(done, isResults ? 300 : 600));
  const unread = "input, textarea, select, [role=textbox], script, style, noscript, nav, footer, [role=navigation]";

  function textOf(root, most) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    let text = "";
    while (text.length < most && walker.nextNode()) {
      const parent = walker.currentNode.parentElement;
      const piece = walker.currentNode.data.replace(/\s+/g, " ").trim();
      if (piece && !parent.isContentEditable && !parent.closest(unread) && parent.checkVisibility()) text += `${piece} `;
    }
    return text.slice(0, most).trim();
  }

  if (!isResults) {
    const asksForPassword = [...document.querySelectorAll("input[type=password]")].some((field) => field.checkVisibility());
    const body = document.querySelector("main, [role=main]") ?? document.body;
    return { address: location.href, title: document.title.slice(0, 300), text: asksForPassword ? "" : textOf(body, 20000) };
  }
  const headings = "a:has(h2, h3), :is(h2, h3) a, .mw-search-result-heading a, .search-title a, a.docsum-title, .search li > a";
  const results = [...document.querySelectorAll(headings)].filter((link) => !link.closest("header, nav")).map((link) => {
    const title = textOf(link.querySelector("h2, h3") ?? link, 200);
    let block = link;
    while (block.parentElement.querySelectorAll(headings).length === 1 && block.parentElement !== document.body) block = block.parentElement;
    return { url: link.href, title, text: textOf(block, 500).replace(title, "").trim().slice(0, 300) };
  });
  return { address: location.href, results };
}
