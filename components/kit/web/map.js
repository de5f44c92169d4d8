// The survival map or the strip of answers, as the server drew it for the nearest width. A click tells the server which step it fell on.
export default component(({ data, parentElement, signal, send }) => {
  const map = parentElement.querySelector(".m-map") ?? parentElement.appendChild(document.createElement("div"));
  Object.assign(map, { className: "m-map", role: "img", ariaLabel: data.alt });
  map.style.cursor = "pointer";
  let shown;
  function draw() {
    const stretch = ({ width }) => Math.abs(Math.log((map.clientWidth || 1000) / width));
    const nearest = data.drawings.toSorted((one, other) => stretch(one) - stretch(other))[0];
    if (nearest === shown) return;
    Object.assign(map.dataset, { start: nearest.start, end: nearest.end });
    map.replaceChildren(new DOMParser().parseFromString((shown = nearest).svg, "image/svg+xml").documentElement);
  }
  draw();
  const resizes = new ResizeObserver(() => requestAnimationFrame(draw));
  resizes.observe(map);
  signal.addEventListener("abort", () => resizes.disconnect());
  map.onclick = ({ clientX }) => {
    const { x, width } = map.getBoundingClientRect();
    const step = Math.ceil((((clientX - x) / width - shown.start) / (shown.end - shown.start)) * data.steps);
    if (step > 0) send([{ step, at: Date.now() }]);
  };
});
