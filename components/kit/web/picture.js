// Puts the moving picture on a page, and tells the server where the user leaves it. `picture.py` describes that.
// It follows the picture's own script, and `placing.js`.
export default component(({ data: { key, placed, frames, options }, parentElement, signal, send }) => {
  const mounted = pageState(key, () => ({ slots: {} }));
  const source = JSON.stringify(options) + frames;
  const isBuilt = source === mounted.source;

  mounted.settled = turn => send({ key: placed.key, place: (mounted.place = turn) });
  const show = turn => {
    mounted.picture?.stop();
    if (isBuilt) mounted.picture.show(turn);
  };
  followServer(mounted, placed, { isBuilt, signal, show, report: () => mounted.settled(mounted.picture.turn) });

  const attach = () => {
    const { picture, slots } = mounted;
    const place = (parent, part) => part?.parentElement === parent || parent?.append(part); // A move would lose the focus.
    place(parentElement, options.apart ? picture.main : (mounted.whole ??= picture.whole()));
    if (options.apart) place(slots.headline, picture.headline), place(slots.chat, picture.chatPart);
    picture.measure();
    // A click elsewhere, such as on Share or on another page, is about the turn that the user sees.
    addEventListener("pointerdown", ({ target }) => target.closest(".m-picture") || picture.settle(), { signal, capture: true });
  };

  const build = unpacked => {
    if (signal.aborted) return;
    const old = mounted.picture;
    old?.settle();
    old?.close();
    for (const part of [mounted.whole, old?.main, old?.headline, old?.chatPart]) part?.remove();
    const picture = new Picture(unpacked, options, mounted.place, turn => mounted.settled(turn));
    Object.assign(mounted, { source, picture, whole: null });
    attach();
  };

  if (isBuilt) attach();
  else unpack(frames).then(build);
  return () => mounted.picture?.settle();
});
