// Puts a talk on a page, and tells the server where the user goes in it. It follows the talk's own script, and `placing.js`.
export default component(({ data: { key, placed, talk: packed, options }, parentElement, signal, send }) => {
  const mounted = pageState(key, () => ({}));
  const source = JSON.stringify(options) + packed;
  const isBuilt = source === mounted.source;

  mounted.moved = place => send({ key: placed.key, place: (mounted.place = place) });
  const show = place => isBuilt && (mounted.talk.stop(), mounted.talk.show(place));
  followServer(mounted, placed, { isBuilt, signal, show, report: () => mounted.moved(mounted.talk.place) });

  const attach = () => {
    if (mounted.talk.root.parentElement !== parentElement) parentElement.append(mounted.talk.root);
    if (options.keys) mounted.talk.hearKeys(signal);
  };
  // Leaving is the Escape key's job, which `keys.js` reports.
  const onleave = options.look === "m-presented" && (() => dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" })));
  const build = data => {
    if (signal.aborted) return;
    mounted.talk?.close();
    mounted.talk?.root.remove();
    Object.assign(mounted, { source, talk: new Talk(data, mounted.place, { onmove: place => mounted.moved(place), onleave, look: options.look }) });
    attach();
  };

  if (isBuilt) attach();
  else unpack(packed).then(build);
  return () => (mounted.talk?.stop(), mounted.talk?.picture?.settle());
});
