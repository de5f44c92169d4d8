// A button that copies a text. One line is shown beside it. Several are shown only where they must be copied by hand.
export default function ({ data, parentElement }) {
  const isLine = !data.text.includes("\n");
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const field = make(isLine ? "input" : "textarea", { readOnly: true, value: data.text, rows: 8, ariaLabel: data.label });
  const [row, button] = [make("div", { className: "m-controls" }), make("button", { textContent: data.label, ariaLive: "polite" })];
  if (!isLine) button.style.fontSize = "0.875rem"; // As Streamlit's buttons beside it.
  field.onfocus = () => field.select();
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(data.text);
    } catch {
      // The clipboard API needs HTTPS, and a room's network address has none.
      if (!isLine) row.append(field);
      field.select();
      if (!document.execCommand("copy")) return;
      if (!isLine) field.remove();
      button.focus();
    }
    button.textContent = `✓ ${data.done}`;
    setTimeout(() => (button.textContent = data.label), 3000);
  };
  row.append(...(isLine ? [field, button] : [button]));
  parentElement.querySelector(".m-controls")?.remove();
  parentElement.append(row);
}
