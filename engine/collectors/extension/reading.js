// Runs inside a page, so it can use nothing from outside itself.
export async function readPage(isResults, wait) {
  // Many sites fill the page in after it has loaded.
  await new Promise((done) => setTimeout(done, wait));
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

  const shown = (selector) => [...document.querySelectorAll(selector)].some((one) => one.checkVisibility());

  function asksForSecrets() {
    // A lesson on forms has a password field too, beside its code.
    if (shown("pre")) return false;
    if (shown("input:is([type=password], [autocomplete~=one-time-code], [autocomplete~=cc-number])")) return true;
    // Many sites ask for the name on a page of its own.
    return shown("input[autocomplete~=username]") && document.body.innerText.length < 1500;
  }

  function isSignedIn() {
    const leaving = /(log|sign)[-_ ]?(out|off)|abmelden|déconne|cerrar sesión|uitloggen|wyloguj|выйти|退出|ログアウト|로그아웃|^(sair|esci)$/i;
    return [...document.querySelectorAll("a, button, form, [role=menuitem]")].some((one) =>
      [one.getAttribute("href") ?? one.getAttribute("action"), one.ariaLabel, one.textContent.trim()].some(
        (text) => text && text.length < 200 && leaving.test(text),
      ),
    );
  }

  // Being signed in says nothing alone: students are signed in to their course, and to Wikipedia.
  function showsOwnMailOrMoney() {
    if (!isSignedIn()) return false;
    const mailControl = /^(inbox|compose|new mail|sent items|posteingang|boîte de réception|bandeja de entrada|caixa de entrada|posta in arrivo|postvak in|входящие|收件箱|受信トレイ)[ (\d)]*$/i;
    const drafts = /^(drafts|spam|junk|sent|entwürfe|brouillons|borradores|rascunhos|bozze|concepten|черновики|草稿箱|下書き)/i;
    const text = document.body.innerText;
    const lines = text.split(/[\n\t]/).map((line) => line.trim());
    const controls = [...document.querySelectorAll("a, button, [role=treeitem]")].map((one) => one.textContent.trim());
    const labels = [...lines, ...controls].filter((label) => label.length < 30);
    if (labels.some((label) => mailControl.test(label)) && labels.some((label) => drafts.test(label))) return true;
    const hasAmount = /\p{Sc} ?\d[\d,.]*[.,]\d\d\b|\d[.,]\d\d\s?(\p{Sc}|[A-Z]{3}\b|kr|zł)/u.test(text);
    const account = /\b(balance|saldo|solde|kontostand|sort code|account number|iban)\b|баланс|余额|残高|[*•…x.]{3} ?\d{4}\b/i;
    return hasAmount && account.test(text) && !shown("pre, math, mjx-container");
  }

  // A bank says what it is, for search engines or because the law makes it.
  function isABank() {
    const data = [...document.querySelectorAll("script[type='application/ld+json']")].map((one) => one.textContent);
    const footers = [...document.querySelectorAll("footer, [role=contentinfo]")].map((one) => one.textContent);
    const insured = /Member FDIC|insured by (the )?NCUA|Financial Services Compensation Scheme|Prudential Regulation Authority|Einlagensicherung|garantie des dépôts|Garantía de Depósitos/i;
    return data.some((text) => /"@type"\s*:\s*"BankOrCreditUnion"/.test(text)) || footers.some((text) => insured.test(text));
  }

  if (!isResults) {
    if (asksForSecrets() || showsOwnMailOrMoney() || isABank()) return { address: location.href, isPrivate: true };
    const body = document.querySelector("main, [role=main]") ?? document.body;
    return { address: location.href, title: document.title.slice(0, 300), text: textOf(body, 20000) };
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
