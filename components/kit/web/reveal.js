// On a phone the result is above the text box, so bring it into view when new text has been read.
let shown = null;

export default function ({ data }) {
  if (data.stamp === shown) return;
  shown = data.stamp;
  if (matchMedia("(max-width: 640px)").matches) {
    document.querySelector(":--main")?.scrollTo({ top: 0, behavior: "smooth" });
  }
}
