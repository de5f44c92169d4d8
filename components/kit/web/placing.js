// The server places a picture or a talk, and the browser moves it from there. `picture.py` describes that.
// `mounted` outlives the component, and its `place` is where the user is. `show` goes to the server's.
function followServer(mounted, placed, { isBuilt, signal, report, show }) {
  if (placed.key !== mounted.placed?.key) {
    // A session that takes over after a lost connection has not heard of the moves made meanwhile.
    if (mounted.hasReconnected && isBuilt && placed.session !== mounted.placed.session) report();
    else show((mounted.place = placed.place));
    Object.assign(mounted, { placed, hasReconnected: false });
  }
  onReconnection(signal, () => (mounted.hasReconnected = true));
}
