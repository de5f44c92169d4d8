// The QR code, with a button that fills the screen with it.
export default function ({ data, parentElement }) {
  if (parentElement.querySelector(".m-qr img")?.src === data.source) return;
  const image = Object.assign(document.createElement("img"), { src: data.source, alt: data.alt });
  const button = Object.assign(document.createElement("button"), { textContent: data.label });
  // A dialog covers the page even in a frame that is not allowed the whole screen.
  const large = document.createElement("dialog");
  large.append(image.cloneNode());
  large.onclick = () => large.close();
  large.onclose = () => document.fullscreenElement && document.exitFullscreen();
  button.onclick = async () => {
    await document.documentElement.requestFullscreen?.().catch(() => {});
    large.showModal();
  };
  const box = Object.assign(document.createElement("div"), { className: "m-qr m-controls" });
  box.append(image, button, large);
  parentElement.querySelector(".m-qr")?.remove();
  parentElement.append(box);
}
