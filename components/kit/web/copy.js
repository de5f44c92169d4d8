// A button that copies a text. Unless that is to be shown beside it, it appears only where it must be copied by hand.
export default function ({ data, parentElement }) {
  const isLine = data.show;
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const field = make(isLine ? "input" : "textarea", { readOnly: true, value: data.text ?? "", rows: 8, ariaLabel: data.label });
  const [row, button] = [make("div", { className: "m-controls" }), make("button", { textContent: data.label, ariaLive: "polite" })];
  if (!isLine) button.style.fontSize = "0.875rem"; // As Streamlit's buttons beside it.
  field.onfocus = () => field.select();
  button.onclick = async () => {
    if (data.box) field.value = document.querySelector(data.box).value;
    try {
      await navigator.clipboard.writeText(data.text ?? field.value);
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
