// The parts of a slide's picture, as elements. `slides.py` says what each holds. It follows the picture's scripts.

function styled(node, properties) {
  for (const [name, value] of Object.entries(properties)) if (value !== "") node.style.setProperty(name, value);
  return node;
}

const share = value => `${100 * value}%`;

function swatches(key) {
  return element("div", "m-swatches", ...key.map(([fill, name]) => element("span", "", styled(element("i"), { background: fill }), name)));
}

function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

// Each takes the part and the `Talk` that shows it.
const PARTS = {
  Row({ parts, weights, has_arrows }, talk) {
    const cells = parts.map((part, index) => styled(drawPart(part, talk), { "--weight": weights[index] ?? 1 }));
    const between = cells.flatMap((cell, index) => (index && has_arrows ? [element("span", "m-arrow", "→"), cell] : [cell]));
    return element("div", "m-across", ...between);
  },

  Column: ({ parts }, talk) => element("div", "m-down", ...parts.map(part => drawPart(part, talk))),

  Card({ title, items, color, look, inside }, talk) {
    const drawn = items.map(item => {
      const words = Object.assign(element("span", "", item.text), { dir: "auto" });
      const text = element("div", "", item.pin ? pin(item.pin, item.look === "on" ? "verbatim" : "gone") : "", words);
      const side = item.color === talk.data.colors.reply ? "m-answered" : "";
      return styled(element("div", `m-item m-is-${item.look} ${side}`, element("strong", "", item.label), text), { "--color": item.color });
    });
    const card = element("div", `m-card m-is-${look}`, element("strong", "", title), ...(inside ? [drawPart(inside, talk)] : []), ...drawn);
    return styled(card, { "--color": color });
  },

  Bars({ rows, height, key, caption }) {
    const drawn = rows.flatMap(({ spans, alt, label, value, window, pins }) => {
      const blocks = spans.map((span, order) => {
        const name = element("span", "", span.name);
        const block = element("div", `m-span ${span.fill ? "" : "m-absent"} ${span.is_stripe ? "m-stripe" : ""}`, name);
        block.dataset.room = span.room;
        return styled(block, { left: share(span.x), width: share(span.width), background: span.fill, color: span.ink, "--order": order });
      });
      const end = Math.max(...spans.map(span => span.x + span.width));
      const frame = window ? [styled(element("div", "m-window"), { left: share(window[0]), width: share(window[1] - window[0]) })] : [];
      const marks = pins.map(({ number, x, is_gone }) => styled(pin(number, is_gone ? "gone" : "verbatim"), { left: share(x) }));
      const track = element("div", "m-strip", ...blocks, ...frame, styled(element("span", "m-value", value), { left: share(end) }), ...marks);
      track.setAttribute("role", "img");
      track.setAttribute("aria-label", alt);
      return [element("span", "m-row-name", label), track];
    });
    const grid = styled(element("div", `m-strips ${rows.some(row => row.label) ? "m-named" : ""}`, ...drawn), { "--height": height });
    return element("div", "m-bars", element("strong", "", caption), grid, swatches(key));
  },

  Wired({ cards, ends, bars }, talk) {
    const wires = cards.map(({ color }, index) => {
      const [from, to] = [(index + 0.5) / cards.length, ends[index] ?? (index + 0.5) / cards.length];
      return svgElement("path", { d: `M${from} 0C${from} .6 ${to} .4 ${to} 1`, stroke: color, class: ends[index] === null ? "m-absent" : "" });
    });
    const sheet = svgElement("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": true }, ...wires);
    return element("div", `m-wired ${cards.length > 1 ? "m-several" : ""}`, PARTS.Row({ parts: cards, weights: [] }, talk), sheet, PARTS.Bars(bars));
  },

  Pieces({ texts, scale }, { data: { pieceColors } }) {
    const pieces = texts.map((text, index) => styled(element("span", "", text), { "--color": pieceColors[index % pieceColors.length] }));
    return styled(element("div", "m-cut-text", ...pieces), { "--scale": scale });
  },

  Squares({ runs, columns, caption, key }) {
    const squares = runs.flatMap(([count, fill]) => Array.from({ length: count }, () => styled(element("i", fill ? "" : "m-unused"), { background: fill })));
    const grid = styled(element("div", "m-squares", ...squares), { "--columns": columns });
    grid.setAttribute("aria-hidden", true);
    return element("div", "m-bars", grid, element("div", "m-under", swatches(key), caption));
  },

  Guess({ turns, answer, is_revealed }, talk) {
    const { guess } = talk;
    const buttons = turns.map(turn => {
      const state = is_revealed ? (turn < answer ? "m-still-on" : "m-fallen") : "";
      const button = element("button", `${state} ${is_revealed && turn === guess ? "m-guessed" : ""}`, String(turn));
      button.dataset.guess = turn;
      return button;
    });
    const verdict = !is_revealed ? "guess" : guess ? (guess === answer ? "right" : "wrong") : "answer";
    const said = element("strong", "", talk.say(verdict, { guess, answer }));
    said.setAttribute("aria-live", "polite");
    return element("div", "m-guess", said, element("div", "", ...buttons));
  },

  Code({ url, title, caption, image }) {
    const code = Object.assign(element("img"), { src: image, alt: title });
    return element("div", "m-code", element("strong", "", title), Object.assign(element("a", "", code), { href: url, target: "_blank", rel: "noreferrer" }), caption);
  },

  Drawn({ drawings, alt }) {
    const sheets = drawings.map(({ svg }) => new DOMParser().parseFromString(svg, "image/svg+xml").documentElement);
    return Object.assign(element("div", "m-drawn", ...sheets), { role: "img", ariaLabel: alt });
  },
};

function drawPart(part, talk) {
  return PARTS[part.kind](part, talk);
}

// Makes an element like another, keeping what they share, so that the style sheet's transitions show what changed.
function morph(old, next) {
  if (old.nodeName !== next.nodeName) return old.replaceWith(next);
  if (old.nodeType === Node.TEXT_NODE) return (old.data = next.data);
  for (const name of old.getAttributeNames()) if (!next.hasAttribute(name)) old.removeAttribute(name);
  for (const name of next.getAttributeNames()) old.setAttribute(name, next.getAttribute(name));
  const [had, wanted] = [[...old.childNodes], [...next.childNodes]];
  wanted.forEach((child, index) => (had[index] ? morph(had[index], child) : old.append(child)));
  for (const extra of had.slice(wanted.length)) extra.remove();
}
