// Components are separate modules, and Streamlit may remount one at any time. What must outlast that is kept here.
function pageState(name, initial) {
  const states = (window[Symbol.for("mostrador")] ??= new Map());
  if (!states.has(name)) states.set(name, initial());
  return states.get(name);
}

// Streamlit calls a component again for each change of its data, and cleans up only when it is removed.
// So `draw` gets a `signal` that ends its listeners at either. It may return what else to do on removal.
// What it passes to `send` goes with every message to the server, so no lost connection or quick click can drop it.
function component(draw) {
  const lives = new WeakMap();
  return ({ data, parentElement, setStateValue }) => {
    lives.get(parentElement)?.abort();
    const life = new AbortController();
    lives.set(parentElement, life);
    const send = value => setStateValue("sent", value);
    const onRemoval = draw({ data, parentElement, signal: life.signal, send });
    return () => {
      life.abort();
      onRemoval?.();
    };
  };
}

function watch(element, options, signal, changed) {
  const observer = new MutationObserver(changed);
  observer.observe(element, options);
  signal.addEventListener("abort", () => observer.disconnect());
}

function onReconnection(signal, reconnected) {
  const app = document.querySelector(":--app");
  watch(app, { attributeFilter: ["data-test-connection-state"] }, signal, () => app.matches(":--connected") && setTimeout(reconnected));
}

// A dialog that opens with no connection cannot be ours. It is Streamlit's, which is in English and locks the page.
function closeOfflineDialogs(signal) {
  let known = document.querySelector(":--dialog");
  watch(document.body, { childList: true }, signal, () => {
    const dialog = [...document.querySelectorAll(":--dialog")].at(-1);
    if (document.querySelector(":--connected")) known = dialog;
    else if (dialog !== known) dialog?.querySelector(":--close-button").click();
  });
}

// A change of page sends none of the old page's widgets, and can overtake the message with what was just typed.
// So after an edit, a link waits for longer than the server takes to notice a message.
function holdLinksAfterEdits(signal) {
  const edit = pageState("edit", () => ({ isRecent: false }));
  const options = { signal, capture: true };
  addEventListener("input", () => (edit.isRecent = true), options);
  addEventListener("click", event => {
    const link = event.target.closest(":--page-link, :--inner-link");
    if (!link || !edit.isRecent || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    edit.isRecent = false;
    setTimeout(() => link.click(), 300);
  }, options);
}

// The key that Python gave the widget which holds this element.
function widgetKey(element) {
  return element.closest(":--element")?.className.match(/st-key-(\S+)/)?.[1];
}

// Streamlit keeps the parameters that embed the app to itself.
function replaceQuery(query) {
  const embedding = [...new URLSearchParams(location.search)].filter(([name]) => name.startsWith("embed"));
  history.replaceState({}, "", `?${new URLSearchParams([...embedding, ...Object.entries(query)])}`);
}

// Streamlit adds a step to Back for each change of the address. Back is for pages, and Undo for the rest.
pageState("back", () => {
  const push = history.pushState.bind(history);
  history.pushState = (state, title, url) =>
    new URL(url, location).pathname === location.pathname ? history.replaceState(state, title, url) : push(state, title, url);
});
