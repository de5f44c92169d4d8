// A read-only field with a button that copies it.
export default function ({ data, parentElement }) {
  const field = Object.assign(document.createElement("input"), { readOnly: true, value: data.text });
  const button = Object.assign(document.createElement("button"), { textContent: data.label });
  field.setAttribute("aria-label", data.label);
  field.onfocus = () => field.select();
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(data.text);
    } catch {
      // The clipboard API needs HTTPS, and a room's network address has none.
      field.select();
      if (!document.execCommand("copy")) return;
    }
    button.textContent = `✓ ${data.done}`;
  };
  const row = Object.assign(document.createElement("div"), { className: "m-controls" });
  row.append(field, button);
  parentElement.querySelector(".m-controls")?.remove();
  parentElement.append(row);
}
