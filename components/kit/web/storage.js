// Keeps the history, and typing that the server has not had yet, in this tab's own storage.
const HISTORY = "mostrador-history";
const TYPING = "mostrador-typing";
const tab = pageState("tab", () => ({ session: null, typing: JSON.parse(load(TYPING) || "{}") }));

function load(key) {
  try {
    return sessionStorage.getItem(key) ?? "";
  } catch {
    return ""; // Storage is blocked, as in some embedded frames.
  }
}

function store(key, text) {
  try {
    sessionStorage.removeItem(key); // If the new text does not fit, a reload must not bring back the old.
    sessionStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

function forgetTyping(isSent) {
  tab.typing = Object.fromEntries(Object.entries(tab.typing).filter(([box, typed]) => !isSent(box, typed)));
  store(TYPING, JSON.stringify(tab.typing));
}

// What was typed in the boxes of an earlier session, which this one cannot hear.
function stranded() {
  const earlier = Object.entries(tab.typing).filter(([, typed]) => typed.session !== tab.session);
  return Object.fromEntries(earlier.map(([box, typed]) => [box, typed.text]));
}

export default component(({ data, signal, send }) => {
  // Each message is numbered, and the server says which was the last that it took.
  const handOver = (more = {}) => {
    tab.handed = stranded();
    send({ session: tab.session, number: ++tab.sent, history: tab.answered ? "" : load(HISTORY), typing: tab.handed, ...more });
  };

  if (data.session !== tab.session) {
    Object.assign(tab, { session: data.session, sent: 0, answered: 0, saved: null, handed: null });
    if (data.ask || load(HISTORY) || Object.keys(stranded()).length) handOver();
  }
  tab.answered = data.answered;
  if (tab.answered === tab.sent) {
    if (tab.handed) {
      forgetTyping((box, typed) => tab.handed[box] === typed.text);
      tab.handed = null;
      send(null); // Or the history would go with every click.
    }
    if (data.save !== null && data.save !== tab.saved) {
      tab.saved = data.save;
      forgetTyping((box, typed) => typed.left);
      if (!store(HISTORY, data.save) && data.save) handOver({ full: true });
    }
  }

  // A box sends its text when the user leaves it. Until the history shows that it arrived, the text is kept here.
  const keepTyping = ({ type, target, key, ctrlKey, metaKey }) => {
    const [, box, session] = (target.matches("textarea, :--line") && widgetKey(target)?.match(/(.+)--(\w+)-\d+$/)) || [];
    const leaves = type === "focusout" || (key === "Enter" && (ctrlKey || metaKey || target.matches(":--line")));
    if (box && type === "input") tab.typing[box] = { text: target.value, session };
    else if (leaves && tab.typing[box]) tab.typing[box].left = true;
    else return;
    store(TYPING, JSON.stringify(tab.typing));
    if (session !== tab.session) handOver();
  };
  for (const type of ["input", "focusout", "keydown"]) document.addEventListener(type, keepTyping, { signal, capture: true });
});
