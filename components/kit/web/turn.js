// Keeps the picture's turn, the server's and the address in step.

export default function ({ data, setTriggerValue }) {
  const shared = ((window.mostradorPictures ??= {})[data.key] ??= { slots: {} });

  // Streamlit would add a step to Back for each turn, so the address is rewritten here.
  const writeAddress = turn => {
    const address = new URL(location.href);
    for (const unit of ["turn", "request"]) if (unit !== data.unit || turn === data.last) address.searchParams.delete(unit);
    if (turn < data.last) address.searchParams.set(data.unit, turn);
    if (!data.fixed && address.href !== location.href) history.replaceState(history.state, "", address);
  };
  shared.report = turn => {
    if (data.fixed) return;
    writeAddress(turn);
    setTriggerValue("report", { turn, unit: data.unit, stamp: (window.mostradorTurnStamp = Date.now()) });
  };

  // The server repeats the stamp of the last move that it heard. Until that is the latest, its turn is behind ours.
  const sameChat = shared.picture?.last === data.last && shared.picture.main.isConnected;
  const behind = !data.fixed && sameChat && (shared.picture.isMoving || data.heard < (window.mostradorTurnStamp ?? 0));
  const isNews = !data.fixed || shared.serverTurn !== data.turn;
  shared.serverTurn = behind ? shared.picture.turn : data.turn;
  if (!behind) {
    writeAddress(data.turn);
    if (isNews && shared.picture && shared.picture.turn !== data.turn) shared.picture.show(data.turn);
  }

}
