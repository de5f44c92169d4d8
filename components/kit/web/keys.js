// Reports Escape and, where the server has to move the turn, the arrow keys and a clicker's Page Up and Page Down.
const MOVES = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 };
const state = { recent: [] };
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
    if (event.key === "Escape") report({ leave: true });
    if (!data.moves || !MOVES[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    report({ by: MOVES[event.key] });
  }, options);
  focus(); // Inside a frame, keys arrive only once it has the focus.
});
