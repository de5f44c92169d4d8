// Draws a slide with the Plotly that the page has already loaded, so the server needs no Chrome.
export default function ({ data, parentElement }) {
  const row = Object.assign(document.createElement("div"), { className: "m-controls" });
  for (const format of ["png", "svg"]) {
    const button = Object.assign(document.createElement("button"), { textContent: format.toUpperCase() });
    button.onclick = async () => {
      try {
        const figure = structuredClone(data.figure);
        const href = await window.Plotly.toImage(figure, { format, width: 1920, height: 1080 });
        Object.assign(document.createElement("a"), { href, download: `${data.name}.${format}` }).click();
      } catch {
        row.append(Object.assign(document.createElement("p"), { textContent: data.failed, role: "alert" }));
      }
    };
    row.append(button);
  }
  parentElement.querySelector(".m-controls")?.remove();
  parentElement.append(row);
}
