// Saves a slide as PNG or SVG in the browser, so the server needs no Chrome.
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

async function converted(svg, format) {
  if (format === "svg") return svg.src;
  await svg.decode();
  const canvas = make("canvas", { width: 1920, height: 1080 });
  canvas.getContext("2d").drawImage(svg, 0, 0, 1920, 1080);
  return canvas.toDataURL();
}

export default component(({ data, parentElement, signal }) => {
  const isSvg = typeof data.image === "string";
  const row = make("div", { className: "m-controls" });
  const preview = isSvg && row.appendChild(make("img", { src: `data:image/svg+xml,${encodeURIComponent(data.image)}`, alt: data.alt }));
  const buttons = ["png", "svg"].map(format => {
    const button = row.appendChild(make("button", { textContent: format.toUpperCase() }));
    button.onclick = async () => {
      try {
        const href = await (isSvg ? converted(preview, format) : Plotly.toImage(structuredClone(data.image), { format, width: 1920, height: 1080 }));
        make("a", { href, download: `${data.name}.${format}` }).click();
      } catch {
        row.append(make("p", { textContent: data.failed, role: "alert" }));
      }
    };
    return button;
  });
  // Plotly arrives with the chart's preview.
  const enable = () => buttons.forEach(button => (button.disabled = !isSvg && !window.Plotly));
  enable();
  watch(document.body, { childList: true, subtree: true }, signal, enable);
  parentElement.querySelector(".m-controls")?.remove();
  parentElement.append(row);
});
