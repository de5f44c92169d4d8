// One counter as a bar: a block for each message, the pile that is left off, and the pins of the followed facts.

const THINNEST_PX = 4;

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function pin(number, status) {
  return element("span", `m-pin m-${status}`, String(number));
}

// A frame as the engine sends it, with names for its parts. `kept` and `off` are the numbers of its chat's messages.
export function frameAt(data, product, step) {
  if (product.repeats) product = data.products.own;
  const [[first, toQuestion, toAnswer], layers, summary, runs, leftOff, memory, retrieval, pins, headline, line, cached] = JSON.parse(product.frames[step - 1]);
  const end = runs.reduce((at, length) => at + Math.abs(length), first);
  const [question, answer] = [end + toQuestion, toAnswer === null ? -1 : end + toAnswer];
  const flags = new Uint8Array(end - first);
  runs.reduce((at, length) => (length > 0 && flags.fill(1, at, at + length), at + Math.abs(length)), 0);
  const isKept = message => flags[message - first] === 1;
  const numbers = (data.numbers ??= Int32Array.from(data.messages.keys())).subarray(first, end);
  const [kept, off] = [numbers.filter(isKept), numbers.filter(message => !isKept(message))];
  const total = layers.reduce((sum, tokens) => sum + tokens);
  const said = { headline: product.said[headline], line: product.said[line] };
  return { layers, total, summary, leftOff, brought: { memory, retrieval }, pins, cached, first, question, end, answer, isKept, kept, off, ...said };
}

function tokensOf(data, messages) {
  return messages.reduce((sum, message) => sum + data.messages[message][0], 0);
}

// Thin messages merge in groups of a power of two, so that a group stays the same from one turn to the next.
function merged(data, messages, pixelsPerToken) {
  const thinness = (THINNEST_PX * messages.length) / (tokensOf(data, messages) * pixelsPerToken);
  const size = 2 ** Math.max(Math.ceil(Math.log2(thinness)), 0);
  const blocks = [];
  let block;
  messages.forEach(message => {
    const group = Math.floor(message / size);
    if (block?.group !== group) {
      block = { key: `${size}:${group}`, group, tokens: 0, from: message, user: size === 1 && data.messages[message][2] };
      blocks.push(block);
    }
    block.tokens += data.messages[message][0];
    block.to = message;
  });
  return blocks;
}

// The blocks of one layer. They add up to its tokens: what no message accounts for is a block of its own.
function layerBlocks(data, frame, index, pixelsPerToken) {
  const layer = data.layers[index];
  const summary = layer === "history" ? frame.summary : 0;
  const tokens = frame.layers[index] - summary;
  const layerOf = message => (message === frame.question && data.messages[message][2] ? "question" : data.layers[data.messages[message][1]]);
  const blocks = merged(data, frame.kept.filter(message => layerOf(message) === layer), pixelsPerToken);
  for (const [item, size] of frame.brought[layer] ?? []) blocks.push({ key: `${layer}:${item}`, tokens: size });
  const counted = blocks.reduce((sum, block) => sum + block.tokens, 0);
  if (counted < tokens && !(layer === "question" && blocks.length)) blocks.push({ key: layer, tokens: tokens - counted });
  else for (const block of blocks) block.tokens *= tokens / counted;
  blocks.unshift({ key: "summary", tokens: summary, paint: "summary" });
  return blocks.map(block => ({ paint: layer, layer, ...block })).filter(block => block.tokens > 0);
}

// Where everything lies, in tokens from the window's left edge. The pile lies below zero.
function layOut(data, frame, scale, pixelsPerToken) {
  let x = 0;
  const blocks = data.layers.flatMap((_, index) => layerBlocks(data, frame, index, pixelsPerToken));
  const taken = new Set();
  for (const block of blocks) {
    [block.x, block.width, x] = [x, block.tokens, x + block.tokens];
    if (taken.has(block.key)) block.key += ` ${block.layer}`; // A merged group can have messages of two layers.
    taken.add(block.key);
  }

  // The pile adds up to the record's figure. Less than its messages means that stubs of them stay, and more that the
  // system prompt is in it too.
  const { off, leftOff } = frame;
  const offTokens = tokensOf(data, off);
  const share = leftOff < offTokens ? leftOff / offTokens : 1;
  const bend = leftOff > data.pile * scale ? data.pileToScale * scale : Infinity;
  const squeeze = Math.min(((data.pile - data.pileToScale) * scale) / (leftOff - bend), 1);
  const drawnAt = depth => -(depth > bend ? bend + (depth - bend) * squeeze : depth);
  let [depth, near] = [0, off.length];
  while (near > 0 && depth < bend) depth += data.messages[off[--near]][0] * share;
  const far = merged(data, off.subarray(0, near), pixelsPerToken * squeeze);
  for (const block of far) if (block.to > block.from) block.key += " far";
  const system = leftOff > offTokens ? [{ key: "system off", tokens: leftOff - offTokens }] : [];
  depth = leftOff;
  for (const block of [...system, ...far, ...merged(data, off.subarray(near), pixelsPerToken)]) {
    const left = drawnAt(depth);
    depth -= block.tokens * share;
    const key = taken.has(block.key) ? `${block.key} off ${block.from}` : block.key;
    taken.add(key);
    blocks.push({ ...block, key, off: true, x: left, width: drawnAt(depth) - left });
  }
  return { blocks, bend };
}

// Pins that would overlap are stacked, so that they stay on their blocks. What a stack cannot hold moves aside.
function spread(pins, step, mostInStack, width) {
  const stacks = [];
  for (const each of pins.sort((one, other) => one.x - other.x || one.number - other.number)) {
    const last = stacks.at(-1);
    if (last && last.length < mostInStack && each.x - last.at(-1).x < step) last.push(each);
    else stacks.push([each]);
  }
  let left = step / 2;
  for (const stack of stacks) {
    stack.forEach((each, row) => Object.assign(each, { x: Math.max(each.x, left), y: (row - (stack.length - 1) / 2) * step }));
    left = stack.at(-1).x + step;
  }
  let right = width - step / 2;
  for (const stack of stacks.reverse()) {
    for (const each of stack) each.x = Math.min(each.x, right);
    right = stack[0].x - step;
  }
}

export class Bar {
  // A `lead` bar has every pin, and any other only that of its line. A product that repeats the lead says so instead.
  constructor(data, product, lead) {
    const { repeats } = product;
    Object.assign(this, { data, product, lead, rects: new Map(), pins: new Map(), blocks: [], height: 0 });
    this.svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    this.window = element("div", "m-window");
    this.over = element("div", "m-over");
    this.bend = element("div", "m-bend");
    this.cached = element("div", "m-cached");
    this.labels = element("div", "m-labels");
    const parts = repeats ? [data.words.repeats] : [this.window, this.svg, this.over, this.bend, this.cached, this.labels];
    this.root = element("div", `m-bar ${repeats ? "m-repeats" : ""}`, ...parts);
    this.root.role = "img";
  }

  // `scale` is the tokens that the bar's full width stands for, not counting the pile.
  draw(frame, scale, width, em) {
    const { data } = this;
    const listed = data.layers.map((layer, index) => [layer, frame.layers[index]]);
    const shown = listed.filter(([layer, tokens]) => tokens || data.alwaysShown.includes(layer));
    this.root.ariaLabel = `${this.product.name}: ${shown.map(([layer, tokens]) => `${data.accessibleNames[layer]} ${tokens}`).join(", ")}`;
    if (this.product.repeats) return;

    const pile = data.hasPile ? (data.pile + 0.015) * scale : 0;
    const percent = tokens => (100 * tokens) / (pile + scale);
    const put = (node, x, size) => Object.assign(node.style, { left: `${percent(pile + x)}%`, width: `${percent(size)}%` });
    const { blocks, bend } = layOut(data, frame, scale, width / (pile + scale));
    for (const block of blocks) if (block.off) block.x -= 0.012 * scale;
    Object.assign(this, { blocks, windowStart: percent(pile) });

    put(this.window, 0, Math.min(this.product.window, scale));
    this.window.classList.toggle("m-open", this.product.window > scale);
    put(this.over, this.product.window, Math.max(frame.total - this.product.window, 0));
    put(this.cached, 0, frame.cached);
    this.bend.hidden = bend === Infinity;
    if (!this.bend.hidden) this.bend.style.left = `${percent(pile - bend - 0.012 * scale)}%`;
    this.drawBlocks(block => [percent(pile + block.x), percent(block.width)], width);
    const pixels = tokens => (percent(tokens) * width) / 100;
    this.drawLabels(put, pixels, pile, em);
    this.drawPins(frame, block => pixels(pile + block.x + block.width / 2), width, em);
  }

  drawBlocks(geometry, width) {
    const leaving = new Map(this.rects);
    for (const block of this.blocks) leaving.delete(block.key);
    for (const key of leaving.keys()) this.rects.delete(key);
    const spare = [...leaving.values()];
    for (const block of this.blocks) {
      // Where blocks jump, a new one takes the element of one that left. A long chat would otherwise discard thousands.
      let rect = this.rects.get(block.key) ?? (this.root.closest(".m-jump") && spare.pop());
      if (!rect) {
        rect = this.svg.appendChild(document.createElementNS(this.svg.namespaceURI, "rect"));
        rect.setAttribute("height", "100%");
      }
      this.rects.set(block.key, rect);
      const [x, size] = geometry(block);
      rect.setAttribute("x", `${x}%`);
      rect.setAttribute("width", `${Math.max(size - 100 / width, size / 2, 100 / width)}%`); // A pixel parts two blocks.
      rect.setAttribute("class", block.off ? "m-off-block" : block.user && block.layer === "history" ? "m-user" : "");
      rect.style.fill = block.off ? "" : this.data.colors[block.paint][0];
      rect.block = block;
    }
    for (const rect of spare) rect.remove();
  }

  // A layer is named where it has room. The chat's own messages are not, as their names would cover the pins.
  drawLabels(put, pixels, pile, em) {
    const runs = new Map();
    for (const block of this.blocks.filter(block => !block.off && block.paint !== "history")) {
      const run = runs.get(block.paint) ?? { x: block.x };
      runs.set(block.paint, { x: run.x, width: block.x + block.width - run.x });
    }
    for (const label of this.labels.children) label.room = 0;
    for (const [paint, run] of runs) {
      const known = [...this.labels.children].find(label => label.paint === paint);
      const label = known ?? this.labels.appendChild(element("span", "", this.data.names[paint]));
      Object.assign(label.style, { color: this.data.colors[paint][1] });
      put(label, run.x, run.width);
      const size = (label.textContent.length * 0.5 + 0.3) * em;
      Object.assign(label, { paint, size, room: pixels(run.width), middle: pixels(pile + run.x + run.width / 2) });
    }
  }

  drawPins(frame, middle, width, em) {
    const holds = (block, on, index) =>
      on === "message" ? block.from <= index && index <= block.to && !block.off === frame.isKept(index) : block.key === `${on}:${index}`;
    const placed = [];
    for (const [number, status, on, index] of frame.pins.filter(([number]) => this.lead || number === frame.line[0])) {
      const block = this.blocks.find(block => holds(block, on, index)) ?? this.blocks.find(block => !block.off && block.paint === on);
      if (block) placed.push({ number, status, block, x: middle(block) });
    }
    const step = 1.35 * em;
    spread(placed, step, Math.max(Math.floor(this.height / step), 1), width);
    for (const label of this.labels.children) {
      const covered = placed.some(each => Math.abs(each.x - label.middle) < (label.size + step) / 2);
      label.hidden = covered || label.room < label.size;
    }
    for (const [number, node] of this.pins) node.hidden = !placed.some(each => each.number === number);
    for (const { number, status, x, y } of placed) {
      if (!this.pins.has(number)) this.pins.set(number, this.root.appendChild(pin(number, status)));
      Object.assign(this.pins.get(number), { className: `m-pin m-${status}`, title: this.data.facts[number - 1], hidden: false });
      Object.assign(this.pins.get(number).style, { left: `${(100 * x) / width}%`, marginTop: `${y}px` });
    }
  }

  mark(message) {
    for (const rect of this.rects.values()) {
      rect.classList.toggle("m-marked", rect.block.from <= message && message <= rect.block.to);
    }
  }
}
