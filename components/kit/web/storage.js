// Keeps the user's text in this tab's own storage, so that a reload loses nothing.
const KEY = "mostrador";
const handled = { save: null, ask: null };

export default function ({ data, setTriggerValue }) {
  document.documentElement.lang = data.language;
  if (data.ask && data.ask !== handled.ask) {
    handled.ask = data.ask;
    let token = "";
    try {
      token = sessionStorage.getItem(KEY) ?? "";
    } catch {
      // Storage is blocked, as in some embedded frames: report that there is nothing.
    }
    setTriggerValue("report", { token });
  } else if (data.save !== null && data.save !== handled.save) {
    handled.save = data.save;
    try {
      sessionStorage.removeItem(KEY); // If the new text does not fit, a reload must not bring back the old.
      if (data.save) sessionStorage.setItem(KEY, data.save);
    } catch {
      if (data.save) setTriggerValue("report", { full: true });
    }
  }
}
