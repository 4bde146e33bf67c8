// A double click does a thing once, and a click straight after typing acts on what was typed.
const QUIET_MS = 450;
const PATIENCE_MS = 20_000;
const ACTIONS = ".stButton button, .stFormSubmitButton button, .stDownloadButton button, a.trail-download";

export default function () {
  if (window.studytrailClicks) return;
  window.studytrailClicks = true;
  let typedAt = 0;
  let isUnsent = false;
  let isWaiting = false;

  // A grid's cell, and a field outside a form, reach the server only some time after they lose the focus.
  const isSentLate = (field) => !field.closest("[data-testid=stForm], [data-testid=stSelectbox], [data-testid=stMultiSelect]");
  const onInput = ({ target }) => (isUnsent ||= target.matches("textarea, input[type=text], input[type=number]") && isSentLate(target));
  const onBlur = () => {
    if (isUnsent) typedAt = Date.now();
    isUnsent = false;
  };
  const isRunning = () => !document.querySelector("[data-test-script-state=notRunning]");

  async function clickOnceSent(action) {
    const { textContent: label } = action;
    const started = Date.now();
    isWaiting = true;
    while (Date.now() - typedAt < QUIET_MS || (isRunning() && Date.now() - started < PATIENCE_MS)) {
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
    isWaiting = false;
    // The page may have been drawn again meanwhile.
    const alike = [...document.querySelectorAll(ACTIONS)].filter((one) => one.textContent === label);
    (action.isConnected ? action : alike.length === 1 ? alike[0] : null)?.click();
  }

  function onClick(event) {
    const action = event.target.closest?.(ACTIONS);
    if (!action || !event.isTrusted) return;
    // By a second click the page may show the next row's button in the same place.
    const isRepeat = event.detail > 1 || isWaiting;
    const isEarly = Date.now() - typedAt < QUIET_MS;
    if (!isRepeat && !isEarly) return;
    event.preventDefault();
    event.stopPropagation();
    if (!isRepeat) clickOnceSent(action);
  }

  document.addEventListener("input", onInput, true);
  document.addEventListener("focusout", onBlur, true);
  document.addEventListener("pointerdown", (event) => event.target.closest?.(ACTIONS) && onBlur(), true);
  document.addEventListener("click", onClick, true);
}
