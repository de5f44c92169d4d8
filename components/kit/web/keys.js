// Reports arrow keys and a clicker's Page Up and Page Down, and the width that type should be sized for.
// The keys in `data.skip` are left to the picture, which moves the turn without the server.
const MOVES = {
  ArrowRight: { along: 1 },
  PageDown: { along: 1 },
  ArrowLeft: { along: -1 },
  PageUp: { along: -1 },
  ArrowDown: { within: 1 },
  ArrowUp: { within: -1 },
  Escape: { leave: true },
};
const state = { width: null, recent: [] };
const RECENT_MS = 3000;

export default component(({ data, signal, send }) => {
  const options = { signal, capture: true };

  // Streamlit merges quick messages into the last one, so each one repeats the events just before it.
  const report = event => {
    const recent = state.recent.filter(({ at }) => performance.now() - at < RECENT_MS);
    const at = Math.max(performance.now(), (recent.at(-1)?.at ?? 0) + 0.1);
    send((state.recent = [...recent, { ...event, at }]));
  };

  addEventListener("keydown", event => {
    const typing = event.target.closest?.("input:not([type=range]), textarea, [role=dialog], [role=listbox], [role=tablist]");
    // A slider with the focus keeps the arrows. It leaves the other keys, so a clicker works after a drag.
    const sliding = event.target.type === "range" && event.key.startsWith("Arrow");
    if (sliding || data.skip.includes(event.key)) return;
    if (!MOVES[event.key] || typing || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    report(MOVES[event.key]);
  }, options);

  if (data.measure) {
    const measure = () => {
      if (Math.abs(innerWidth - state.width) < 100) return;
      state.width = innerWidth;
      report({ width: innerWidth });
    };
    addEventListener("resize", measure, options);
    measure();
    focus(); // Inside a frame, keys arrive only once it has the focus.
  }
});
